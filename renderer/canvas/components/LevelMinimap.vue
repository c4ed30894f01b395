<script setup lang="ts">
import { refDebounced } from '@vueuse/core'
import { computed } from 'vue'
import { getBoundsRegion, intersectRegions } from '@shared/level/geometry'
import { ENTITY_KINDS } from '@shared/level/entities'
import { clamp } from '@shared/numbers'
import { getAccentColour } from '../draw'
import { fillEllipse, type Context2D } from '../sprites/primitives'
import { ARROW_STEPS, getScreenPoint } from '../navigation'
import { getScene } from '../scene/scene'
import { useCanvas } from '../canvas-store'
import { useDocuments } from '@renderer/project/document-store'
import { useViewport } from '../viewport-store'
import ReactiveCanvas from './ReactiveCanvas.vue'

/**
 * In CSS pixels. `minLength` is a minimum and the others are maxima. `area` lets a long level be wider than a square
 * one.
 */
const SIZE_LIMITS = { width: 300, height: 150, area: 17_000, minLength: 12, cell: 3 }
/** The maximum size of the minimap, as fractions of the viewport's. */
const MAX_VIEWPORT_FRACTION = { width: 0.45, height: 0.25, area: 0.04 }
const REDRAW_INTERVAL_MS = 200
/** The minimap is hidden once this fraction of the level is visible. */
const MAX_VISIBLE_FRACTION = 0.9
const MARKER_RADIUS = 2
/** An arrow key pans by this fraction of the viewport. */
const KEY_PAN_FRACTION = 0.25

const canvas = useCanvas()
const viewport = useViewport()
const documents = useDocuments()
const revision = refDebounced(
  computed(() => documents.revision),
  REDRAW_INTERVAL_MS,
  { maxWait: REDRAW_INTERVAL_MS },
)
const bounds = computed(() => getBoundsRegion(canvas.level ?? { width: 1, height: 1 }))
const size = computed(() => {
  const { width, height } = bounds.value
  const scale = Math.min(
    SIZE_LIMITS.cell,
    Math.min(SIZE_LIMITS.width, MAX_VIEWPORT_FRACTION.width * viewport.width) / width,
    Math.min(SIZE_LIMITS.height, MAX_VIEWPORT_FRACTION.height * viewport.height) / height,
    Math.sqrt(
      Math.min(SIZE_LIMITS.area, MAX_VIEWPORT_FRACTION.area * viewport.width * viewport.height) / (width * height),
    ),
  )
  return {
    width: Math.max(Math.round(width * scale), SIZE_LIMITS.minLength),
    height: Math.max(Math.round(height * scale), SIZE_LIMITS.minLength),
  }
})
const visibleRegion = computed(() => intersectRegions(viewport.visible, bounds.value))
const isNeeded = computed(
  () =>
    !visibleRegion.value ||
    visibleRegion.value.width * visibleRegion.value.height <
      MAX_VISIBLE_FRACTION * bounds.value.width * bounds.value.height,
)
const viewportStyle = computed(() => {
  const { x = 0, y = 0, width = 0, height = 0 } = visibleRegion.value ?? {}
  const [scaleX, scaleY] = [size.value.width / bounds.value.width, size.value.height / bounds.value.height]
  const [left, top] = [Math.round(x * scaleX), Math.round(y * scaleY)]
  return {
    transform: `translate(${left}px, ${top}px)`,
    width: `${Math.round(width * scaleX)}px`,
    height: `${Math.round(height * scaleY)}px`,
  }
})

function drawMinimap(context: Context2D): void {
  const { document, isDark } = canvas
  if (!document) return
  void revision.value
  const { level } = document
  const { width, height } = context.canvas
  context.resetTransform()
  context.imageSmoothingEnabled = width < level.width
  context.drawImage(getScene({ document, isDark }).overview.image, 0, 0, width, height)
  for (const { kind, x, y } of level.entities) {
    if (kind !== 'start' && kind !== 'goal') continue
    const position = [((x + 0.5) * width) / level.width, ((y + 0.5) * height) / level.height] as const
    const colour = kind === 'start' ? getAccentColour(isDark) : ENTITY_KINDS[kind].colour
    fillEllipse(context, colour, ...position, MARKER_RADIUS * viewport.pixelRatio)
  }
}

function centreOnPointer(event: PointerEvent): void {
  if (event.buttons !== 1) return
  const element = event.currentTarget as HTMLElement
  element.setPointerCapture(event.pointerId)
  const { x, y } = getScreenPoint(event, element)
  const toFraction = (offset: number, length: number) => clamp(offset / length, 0, 1)
  const { width, height } = bounds.value
  viewport.centreOn({ x: toFraction(x, size.value.width) * width, y: toFraction(y, size.value.height) * height })
}

function handleKeyDown(event: KeyboardEvent): void {
  const step = ARROW_STEPS[event.key]
  if (!step) return
  event.preventDefault()
  viewport.panBy(step[0] * viewport.width * KEY_PAN_FRACTION, step[1] * viewport.height * KEY_PAN_FRACTION)
}
</script>

<template>
  <div
    v-if="canvas.showMinimap && !canvas.isEntityHidden && isNeeded"
    class="minimap"
    role="application"
    aria-label="Minimap"
    tabindex="0"
    @mousedown.prevent
    @pointerdown="centreOnPointer"
    @pointermove="centreOnPointer"
    @keydown="handleKeyDown"
  >
    <ReactiveCanvas :width="size.width" :height="size.height" :draw="drawMinimap" />
    <div class="window" :style="viewportStyle" />
  </div>
</template>

<style scoped>
.minimap {
  position: absolute;
  right: 14px;
  bottom: 14px;
  border-radius: 2px;
  box-shadow:
    0 0 0 3px var(--raised),
    0 0 0 4px var(--border-strong);
  contain: layout;
  cursor: pointer;
  touch-action: none;
}
.window {
  position: absolute;
  top: 0;
  left: 0;
  min-width: 4px;
  min-height: 4px;
  border: 1.5px solid var(--accent);
  border-radius: 2px;
  background: var(--accent-soft);
}
</style>
