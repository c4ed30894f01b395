<script setup lang="ts">
import { formatNumber } from '@shared/feel/number-format'
import { roundUpToPreferredNumber } from '@shared/feel/slider-range'
import { useElementSize } from '@vueuse/core'
import { computed, useTemplateRef } from 'vue'
import { getCurveBounds, listTickValues, formatSvgPath, type Curve, type PlotView } from './plot'

const props = defineProps<{
  label: string
  curves: Curve[]
  height: number
  /** Both axes are in tiles, and share one scale. */
  usesTileUnits?: boolean
  /** Keeps the previous scale. Set it during a drag. */
  frozen?: boolean
  hideLegend?: boolean
}>()

// Lengths are in CSS pixels.
const MARGIN = { left: 26, right: 8, top: 8, bottom: 17 }
const INITIAL_WIDTH = 296
const MIN_PLOT_WIDTH = 40
const MAX_TILE_PIXELS = 60
const MIN_TICK_SPACING = { tileX: 18, x: 34, y: 16 }
/** No tick is drawn this close to the right and top edges, where its label would be clipped. */
const TICK_INSET = { right: 5, top: 4 }
/** The fraction of the plot that the curves fill after a rescale. */
const FILL_RATIO = 0.82
/** The previous scale is replaced once it is at most this fraction of the target scale. */
const MIN_SCALE_RATIO = 0.72

const { width } = useElementSize(useTemplateRef<HTMLElement>('root'), { width: INITIAL_WIDTH, height: 0 })
const plotSize = computed(() => ({
  x: Math.max(MIN_PLOT_WIDTH, width.value - MARGIN.left - MARGIN.right),
  y: props.height - MARGIN.top - MARGIN.bottom,
}))

/**
 * Pixels per unit on each axis. With `usesTileUnits`, the previous scale is kept while the curves fit, so that tuning
 * changes the curves and not the grid.
 */
const scale = computed((previous?: { x: number; y: number; bottom: number }) => {
  if (previous && props.frozen) return previous
  const { right, top, bottom } = getCurveBounds(props.curves)
  const [x, y] = [plotSize.value.x / right, plotSize.value.y / (top - bottom)]
  if (!props.usesTileUnits) return { x, y, bottom }
  const maxScale = Math.min(x, y)
  const targetScale = Math.min(maxScale * FILL_RATIO, MAX_TILE_PIXELS)
  if (previous && previous.x <= maxScale && previous.x > targetScale * MIN_SCALE_RATIO) return previous
  return { x: targetScale, y: targetScale, bottom: 0 }
})

const view = computed((): PlotView => {
  const { x: scaleX, y: scaleY, bottom } = scale.value
  const originY = MARGIN.top + plotSize.value.y + bottom * scaleY
  return {
    right: width.value,
    toScreen: ({ x, y }) => ({ x: MARGIN.left + x * scaleX, y: originY - y * scaleY }),
    toValue: ({ x, y }) => ({ x: (x - MARGIN.left) / scaleX, y: (originY - y) / scaleY }),
  }
})

const grid = computed(() => {
  const { toScreen, toValue } = view.value
  const maxValue = toValue({ x: width.value - TICK_INSET.right, y: TICK_INSET.top })
  const getTickStep = (minSpacing: number, pixelsPerUnit: number) =>
    Math.max(props.usesTileUnits ? 1 : 0, roundUpToPreferredNumber(minSpacing / pixelsPerUnit))
  const createTicks = (axis: 'x' | 'y', minValue: number, minSpacing: number) =>
    listTickValues(minValue, maxValue[axis], getTickStep(minSpacing, scale.value[axis])).map((value) => ({
      text: formatNumber(value, 3),
      position: Math.round(toScreen({ x: value, y: value })[axis]) + 0.5,
    }))
  const columns = createTicks('x', 0, props.usesTileUnits ? MIN_TICK_SPACING.tileX : MIN_TICK_SPACING.x)
  const rows = createTicks('y', scale.value.bottom, MIN_TICK_SPACING.y)
  const axisY = props.height - MARGIN.bottom
  const lines = [
    ...columns.map(({ position }) => `M${position} 0V${axisY}`),
    ...rows.map(({ position }) => `M${MARGIN.left} ${position}H${width.value}`),
  ].join('')
  return {
    columns,
    rows,
    lines,
    zeroLine: `M${MARGIN.left} ${Math.round(toScreen({ x: 0, y: 0 }).y) + 0.5}H${width.value}`,
  }
})
</script>

<template>
  <figure ref="root">
    <svg :height="height" role="group" :aria-label="label">
      <path class="grid" :d="grid.lines" />
      <path class="zero" :d="grid.zeroLine" />
      <text v-for="{ position, text } in grid.columns" :key="`x${text}`" :x="position" :y="height - 5">{{ text }}</text>
      <text
        v-for="{ position, text } in grid.rows"
        :key="`y${text}`"
        class="side"
        :x="MARGIN.left - 5"
        :y="position + 3"
      >
        {{ text }}
      </text>
      <path
        v-for="(curve, index) in curves"
        :key="index"
        class="curve"
        :class="curve.style"
        :color="curve.colour"
        :d="formatSvgPath(curve, view)"
      />
      <slot :view="view" />
    </svg>
    <figcaption v-if="!hideLegend" class="row muted">
      <template v-for="(curve, index) in curves" :key="index">
        <span v-if="curve.label" class="row key">
          <svg width="14" height="8" aria-hidden="true">
            <path
              class="curve"
              :class="curve.style"
              :color="curve.colour"
              :d="curve.style === 'dots' ? 'M3 4h0M10 4h0' : 'M1 4h12'"
            />
          </svg>
          <span class="truncate">{{ curve.label }}</span>
        </span>
      </template>
    </figcaption>
  </figure>
</template>

<style scoped>
figure {
  min-width: 0;
  margin: 0;
}
figure > svg {
  display: block;
  width: 100%;
  border-radius: var(--radius);
  background: var(--bg);
}
.grid {
  stroke: var(--border);
}
.zero {
  stroke: var(--muted);
}
text {
  fill: var(--muted);
  font-size: 9.5px;
  text-anchor: middle;
}
.side {
  text-anchor: end;
}
.curve {
  fill: none;
  stroke: currentColor;
  stroke-width: 1.6;
  stroke-linecap: round;
  stroke-linejoin: round;
}
.filled {
  fill: currentColor;
  fill-opacity: 0.12;
  stroke-width: 2.2;
}
.dashed {
  stroke-dasharray: 3 4;
}
.dots {
  stroke-width: 3.5;
}
figcaption {
  flex-wrap: wrap;
  gap: 0 10px;
  margin-top: 4px;
  font-size: 11px;
}
.key {
  gap: 4px;
  max-width: 100%;
}
</style>
