<script setup lang="ts">
import { createCamera } from '@renderer/canvas/camera'
import { IMPORT_DRAFT_KEY } from '../draft'
import { createCellsImage, drawImportPreview, type ImportPreviewView } from '../draw-preview'
import type { PlayerScale } from '../player-scale'
import { dialogRequests } from '@renderer/workbench/notifications'
import { containsPoint, type Point } from '@shared/level/level'
import { useElementSize, useEventListener } from '@vueuse/core'
import { computed, inject, shallowRef, useTemplateRef, watch, watchPostEffect } from 'vue'
import PickedElements from './PickedElements.vue'

const DRAG_THRESHOLD_PIXELS = 4
/** The fraction of the canvas that the map fills at the minimum zoom. */
const FIT_RATIO = 0.96
const SHIFT_STEP_TILES = 10
const KEY_ZOOM_FACTOR = 1.25
const WHEEL_DELTA_PER_DOUBLING = 400
/** In CSS pixels. `reservedWidth` is the popover's width plus its right margin. */
const POPOVER = { offsetX: 40, offsetY: 18, minLeft: 6, reservedWidth: 336 }
/** The maximum zoom, in CSS pixels per tile. */
const MAX_TILE_PIXELS = 96
const ARROW_DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
}

const props = defineProps<{ player: PlayerScale | null }>()
/** The marker that the next click sets. While null, a click lists the elements under the pointer. */
const pendingMarker = defineModel<'start' | 'goal' | null>('pendingMarker', { required: true })
const { guessedMap, builtMap, level, highlightedGroup, placeMarker } = inject(IMPORT_DRAFT_KEY)!
const canvas = useTemplateRef('canvas')
const size = useElementSize(canvas)
/** `cursor` and `pickedPoint` are in map pixels. */
const cursor = shallowRef<Point | null>(null)
const pickedPoint = shallowRef<Point | null>(null)
const cellImage = computed(() => createCellsImage(builtMap.value.level))
let drag: { from: Point; hasMoved: boolean } | null = null

const fitScale = computed(() => {
  const { width, height } = builtMap.value.bounds
  return FIT_RATIO * Math.min(size.width.value / width, size.height.value / height)
})

/** The camera's level coordinates are map pixels. */
const camera = createCamera({
  width: size.width,
  height: size.height,
  initialScale: 1,
  clampScale: (scale) => Math.max(Math.min(scale, MAX_TILE_PIXELS / guessedMap.value.map.tileWidth), fitScale.value),
})

const getScreenPoint = ({ offsetX, offsetY }: MouseEvent): Point => ({ x: offsetX, y: offsetY })
const getMapPoint = (event: MouseEvent): Point => camera.toLevel(getScreenPoint(event))

function getTileCoordinates({ x, y }: Point): Point {
  const { tileWidth, tileHeight } = guessedMap.value.map
  return { x: Math.floor(x / tileWidth), y: Math.floor(y / tileHeight) }
}

function activatePoint(point: Point): void {
  const { bounds } = builtMap.value
  const isInside = containsPoint(bounds, point.x, point.y)
  pickedPoint.value = isInside && !pendingMarker.value && !pickedPoint.value ? point : null
  if (!isInside || !pendingMarker.value) return
  placeMarker(pendingMarker.value, getTileCoordinates(point))
  pendingMarker.value = null
}

/** `anchor` is in map pixels, and keeps its screen position. */
function zoomBy(factor: number, anchor: Point = cursor.value ?? camera.centre.value): void {
  camera.zoomTo(camera.scale.value * factor, camera.toScreen(anchor))
}

function handlePointerDown(event: PointerEvent): void {
  drag = { from: getMapPoint(event), hasMoved: false }
  canvas.value?.setPointerCapture(event.pointerId)
}

function handlePointerMove(event: PointerEvent): void {
  const point = getMapPoint(event)
  if (!drag) {
    if (pendingMarker.value) cursor.value = point
    return
  }
  const from = camera.toScreen(drag.from)
  const [dx, dy] = [from.x - event.offsetX, from.y - event.offsetY]
  drag.hasMoved ||= Math.hypot(dx, dy) > DRAG_THRESHOLD_PIXELS
  if (drag.hasMoved) camera.panBy(dx, dy)
}

function handlePointerUp(event: PointerEvent): void {
  if (drag && !drag.hasMoved && event.button === 0) {
    cursor.value = getMapPoint(event)
    activatePoint(cursor.value)
  }
  drag = null
}

function handleKeyDown(event: KeyboardEvent): void {
  const { tileWidth, tileHeight } = guessedMap.value.map
  const point = cursor.value ?? camera.centre.value
  const direction = ARROW_DIRECTIONS[event.key]
  const stepTiles = event.shiftKey ? SHIFT_STEP_TILES : 1
  if (direction)
    cursor.value = {
      x: point.x + direction.x * stepTiles * tileWidth,
      y: point.y + direction.y * stepTiles * tileHeight,
    }
  else if (event.key === 'Enter' || event.key === ' ') activatePoint(point)
  else if ('+=-'.includes(event.key)) zoomBy(event.key === '-' ? 1 / KEY_ZOOM_FACTOR : KEY_ZOOM_FACTOR)
  else return
  event.preventDefault()
}

/** Positions the popover next to `pickedPoint`, within the canvas. */
const popoverStyle = computed(() => {
  const [width, height] = [size.width.value, size.height.value]
  const { x: left, y: top } = camera.toScreen(pickedPoint.value ?? camera.centre.value)
  const verticalPosition =
    top < height / 2 ? { top: `${top + POPOVER.offsetY}px` } : { bottom: `${height - top + POPOVER.offsetY}px` }
  const clampedLeft = Math.max(POPOVER.minLeft, Math.min(left - POPOVER.offsetX, width - POPOVER.reservedWidth))
  return { left: `${clampedLeft}px`, ...verticalPosition }
})

watch(
  [fitScale, () => guessedMap.value.map.levelSelection?.level],
  ([zoom]) => {
    const { x, y, width, height } = builtMap.value.bounds
    camera.centreOn({ x: x + width / 2, y: y + height / 2 }, zoom)
    pickedPoint.value = cursor.value = null
  },
  { immediate: true },
)

/** Esc clears `pendingMarker` and `pickedPoint`. `preventDefault` stops it from also closing the dialog. */
function cancelOnEscape(event: KeyboardEvent): void {
  if (event.key !== 'Escape' || dialogRequests.length || !(pendingMarker.value || pickedPoint.value)) return
  event.preventDefault()
  pendingMarker.value = pickedPoint.value = null
}

useEventListener('keydown', cancelOnEscape, { capture: true })

watch(pendingMarker, (kind) => {
  if (!kind) return
  pickedPoint.value = null
  canvas.value?.focus()
})

watchPostEffect(() => {
  const context = canvas.value?.getContext('2d')
  const [width, height] = [size.width.value, size.height.value].map((length) => Math.round(length * devicePixelRatio))
  if (!context || !width || !camera.scale.value) return
  Object.assign(context.canvas, { width, height })
  const { lattice } = builtMap.value
  const { tileWidth, tileHeight } = guessedMap.value.map
  const toCellCoordinates = ({ x, y }: Point) => ({
    x: (x - lattice.x) / lattice.cellSize,
    y: (y - lattice.y) / lattice.cellSize,
  })
  const view: ImportPreviewView = {
    ...toCellCoordinates(camera.visible.value),
    density: camera.scale.value * lattice.cellSize * devicePixelRatio,
  }
  const tile = cursor.value && getTileCoordinates(cursor.value)
  const cursorBounds = tile && {
    ...toCellCoordinates({ x: tile.x * tileWidth, y: tile.y * tileHeight }),
    width: tileWidth / lattice.cellSize,
    height: tileHeight / lattice.cellSize,
  }
  drawImportPreview(
    context,
    {
      level: level.value,
      lattice,
      cellsImage: cellImage.value,
      highlightedElements: highlightedGroup.value?.elements ?? [],
      player: props.player,
      cursor: cursorBounds,
    },
    view,
  )
})
</script>

<template>
  <div class="frame">
    <canvas
      ref="canvas"
      tabindex="0"
      role="application"
      aria-label="The map with the guess on it. Arrow keys move a cursor, Enter chooses, plus and minus zoom."
      :class="{ placing: pendingMarker }"
      @pointerdown="handlePointerDown"
      @pointermove="handlePointerMove"
      @pointerup="handlePointerUp"
      @wheel.prevent="zoomBy(2 ** (-$event.deltaY / WHEEL_DELTA_PER_DOUBLING), getMapPoint($event))"
      @keydown="handleKeyDown"
    />
    <PickedElements v-if="pickedPoint" :point="pickedPoint" :style="popoverStyle" />
  </div>
</template>

<style scoped>
.frame {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: 8px;
  background: var(--canvas);
}
canvas {
  position: absolute;
  width: 100%;
  height: 100%;
  cursor: pointer;
}
canvas.placing {
  cursor: crosshair;
}
</style>
