<script setup lang="ts">
import type { CSSProperties } from 'vue'
import type { Axis } from '@shared/editing/block'
import type { Point } from '@shared/level/level'
import { UI_FONT } from '../draw'
import type { Context2D } from '../sprites/primitives'
import { useCanvas } from '../canvas-store'
import { usePersistedSetting } from '@renderer/workbench/settings-store'
import { useViewport } from '../viewport-store'
import ReactiveCanvas from './ReactiveCanvas.vue'

// In CSS pixels.
const THICKNESS = 18
const MIN_LABEL_SPACING = 46
const MIN_TICK_SPACING = 6
const TICK_DEPTH = { minor: 3, major: THICKNESS - 4 }
const LABEL_OFFSET = 4
const LABEL_BASELINE = 12

const LABEL_STEPS_TILES = [1, 2, 5, 10, 20, 50, 100, 200, 500]
const MAX_LABEL_STEP_TILES = 1000

const canvas = useCanvas()
const viewport = useViewport()
const usesPixelUnits = usePersistedSetting('canvas.rulerInPixels', false)

function drawRuler(context: Context2D, axis: Axis): void {
  const { visible, scale } = viewport
  const startCell = visible[axis]
  const length = axis === 'x' ? viewport.width : viewport.height
  const cellsPerTile = canvas.level?.cellsPerTile ?? 1
  const stepTiles = LABEL_STEPS_TILES.find((tiles) => tiles * cellsPerTile * scale >= MIN_LABEL_SPACING)
  const labelStep = cellsPerTile * (stepTiles ?? MAX_LABEL_STEP_TILES)
  const tickStep = scale >= MIN_TICK_SPACING ? 1 : labelStep
  const drawTick = (offset: number, depth: number) =>
    axis === 'x'
      ? context.fillRect(offset, THICKNESS - depth, 1, depth)
      : context.fillRect(THICKNESS - depth, offset, depth, 1)
  const firstCell = Math.floor(startCell / labelStep) * labelStep
  const getScreenOffset = (cell: number) => Math.round((cell - startCell) * scale)
  context.fillStyle = canvas.isDark ? '#4a5266' : '#b3bac9'
  for (let cell = firstCell; getScreenOffset(cell) < length; cell += tickStep)
    drawTick(getScreenOffset(cell), cell % labelStep ? TICK_DEPTH.minor : TICK_DEPTH.major)

  const unitsPerCell = usesPixelUnits.value ? canvas.cellPixels : 1 / cellsPerTile
  context.font = `9.5px ${UI_FONT}`
  context.fillStyle = canvas.isDark ? '#929bb0' : '#5d667a'
  context.textAlign = axis === 'x' ? 'left' : 'right'
  if (axis === 'y') context.rotate(-Math.PI / 2)
  for (let cell = firstCell; getScreenOffset(cell) < length; cell += labelStep) {
    const labelX = (axis === 'x' ? 1 : -1) * (getScreenOffset(cell) + LABEL_OFFSET)
    context.fillText(String(Math.round(cell * unitsPerCell)), labelX, LABEL_BASELINE)
  }
}

/** Positions the marker of the hovered column or row. It is a DOM element, so that a pointer move redraws no ruler. */
function getMarkerStyle(axis: Axis, cell: Point): CSSProperties {
  const [offset, thickness] = [`${viewport.toScreen(cell)[axis]}px`, `${Math.max(viewport.scale, 1)}px`]
  return axis === 'x'
    ? { transform: `translateX(${offset})`, width: thickness }
    : { transform: `translateY(${offset})`, height: thickness }
}
const drawTopRuler = (context: Context2D) => drawRuler(context, 'x')
const drawLeftRuler = (context: Context2D) => drawRuler(context, 'y')
</script>

<template>
  <template v-if="canvas.showRuler">
    <ReactiveCanvas class="ruler" :width="viewport.width" :height="THICKNESS" :draw="drawTopRuler" />
    <ReactiveCanvas class="ruler" :width="THICKNESS" :height="viewport.height" :draw="drawLeftRuler" />
    <template v-if="canvas.hoveredCell">
      <div
        v-for="axis in ['x', 'y'] as const"
        :key="axis"
        class="ruler marker"
        :style="getMarkerStyle(axis, canvas.hoveredCell)"
      />
    </template>
    <button
      type="button"
      class="ruler unit muted"
      aria-label="Rulers in pixels"
      :aria-pressed="usesPixelUnits"
      :title="usesPixelUnits ? 'In pixels. Click for tiles.' : 'In tiles. Click for pixels.'"
      @click="usesPixelUnits = !usesPixelUnits"
    >
      {{ usesPixelUnits ? 'px' : '#' }}
    </button>
  </template>
</template>

<style scoped>
.ruler {
  position: absolute;
  top: 0;
  left: 0;
  background: var(--panel);
  will-change: transform;
}
.marker,
.unit {
  width: 18px;
  height: 18px;
}
.marker {
  background: var(--accent-soft);
}
.unit {
  font-size: 10px;
}
.unit:hover {
  color: var(--accent);
}
</style>
