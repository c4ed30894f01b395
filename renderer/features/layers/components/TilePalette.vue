<script setup lang="ts">
import { useElementSize, useScroll } from '@vueuse/core'
import { computed, shallowRef, useTemplateRef } from 'vue'
import { readBlock, type GridBlock } from '@shared/editing/block'
import { getRegionBetween } from '@shared/level/geometry'
import { TILE_ID_MASK, type Tileset } from '@shared/level/art'
import type { Point } from '@shared/level/level'
import { clamp } from '@shared/numbers'
import { fillBox, fillPath, type Context2D } from '@renderer/canvas/sprites/primitives'
import { ARROW_STEPS, getScreenPoint } from '@renderer/canvas/navigation'
import { useTilesets } from '../tileset-store'
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import ReactiveCanvas from '@renderer/canvas/components/ReactiveCanvas.vue'
import { createTileRenderer } from './tile-renderer'

/** In CSS pixels. */
const TILE_PIXELS = { min: 16, max: 44 }
const MAX_HEIGHT = 250
const SCROLLBAR_WIDTH = 10
const COLLECTION_COLUMNS = 6
const SELECTION_FILL = '#6b7cff48'

const props = defineProps<{ tileset: Tileset }>()
const tilesets = useTilesets()
const toolbox = useToolbox()
const frame = useTemplateRef('frame')
const { width: availableWidth } = useElementSize(frame, undefined, { box: 'border-box' })
const scroll = useScroll(frame)

/** The tile ids in row-major display order. */
const sheet = computed((): GridBlock => {
  const { tileset } = props
  const indices = tileset.kind === 'sheet' ? Array(tileset.tileCount).keys() : Object.keys(tileset.pictures)
  const ids = Uint32Array.from([...indices], (index) => tileset.firstTile + Number(index))
  const width = Math.max(tileset.kind === 'sheet' ? tileset.columns : COLLECTION_COLUMNS, 1)
  return { width, height: Math.ceil(ids.length / width), values: ids }
})
const tilePixels = computed(() =>
  clamp(Math.floor((availableWidth.value - SCROLLBAR_WIDTH) / sheet.value.width), TILE_PIXELS.min, TILE_PIXELS.max),
)
const contentSize = computed(() => ({
  width: sheet.value.width * tilePixels.value,
  height: sheet.value.height * tilePixels.value,
}))
/** The size of the scroll viewport. Only tiles within it are drawn. */
const visibleSize = computed(() => ({
  width: Math.min(contentSize.value.width, availableWidth.value),
  height: Math.min(contentSize.value.height, MAX_HEIGHT),
}))
/**
 * The block being selected. It is committed when the drag ends, because committing can add a layer and move this panel.
 */
const draggedBlock = shallowRef<GridBlock | null>(null)
const selectedTileIds = computed(
  () => new Set((draggedBlock.value ?? toolbox.tiles)?.values.map((tile) => tile & TILE_ID_MASK)),
)

/** The colour and thickness of each selection outline. Two colours contrast with any tile in either theme. */
const SELECTION_STROKES = [
  ['#ffffff', 4],
  ['#3b4fe0', 2.5],
] as const

/** Draws a play symbol whose bottom-right corner is at `right`, `bottom`. */
function drawAnimationMark(context: Context2D, right: number, bottom: number): void {
  fillBox(context, '#161b26e6', [right - 9, bottom - 9, 9, 9])
  fillPath(context, '#ffffff', `M${right - 7} ${bottom - 7.5}l5 3l-5 3Z`)
}

function drawPalette(context: Context2D): void {
  const drawTile = createTileRenderer(context)
  const { width, height, values } = sheet.value
  const [left, top, size] = [scroll.x.value, scroll.y.value, tilePixels.value]
  const getTileId = (x: number, y: number) => (x >= 0 && x < width && values[y * width + x]) || 0
  const isSelected = (x: number, y: number) => getTileId(x, y) !== 0 && selectedTileIds.value.has(getTileId(x, y))
  context.translate(-left, -top)
  for (let y = Math.floor(top / size); y < height && y * size < top + visibleSize.value.height; y++)
    for (let x = Math.floor(left / size); x < width && x * size < left + visibleSize.value.width; x++) {
      drawTile(getTileId(x, y), { x: x * size, y: y * size, width: size, height: size })
      if (props.tileset.animations?.[getTileId(x, y) - props.tileset.firstTile])
        drawAnimationMark(context, (x + 1) * size - 3, (y + 1) * size - 3)
      if (!isSelected(x, y)) continue
      context.fillStyle = SELECTION_FILL
      context.fillRect(x * size, y * size, size, size)
      for (const [colour, thickness] of SELECTION_STROKES) {
        context.fillStyle = colour
        for (const [dx, dy] of Object.values(ARROW_STEPS))
          if (!isSelected(x + dx, y + dy))
            context.fillRect(
              x * size + (dx > 0 ? size - thickness : 0),
              y * size + (dy > 0 ? size - thickness : 0),
              dx ? thickness : size,
              dy ? thickness : size,
            )
      }
    }
}

const selectionCorners = shallowRef<[Point, Point]>([
  { x: 0, y: 0 },
  { x: 0, y: 0 },
])

function selectToCell({ x, y }: Point, shouldExtend: boolean): void {
  const { width, height } = sheet.value
  const clampedCell = { x: clamp(x, 0, width - 1), y: clamp(y, 0, height - 1) }
  selectionCorners.value = [shouldExtend ? selectionCorners.value[0] : clampedCell, clampedCell]
  draggedBlock.value = readBlock(sheet.value, getRegionBetween(...selectionCorners.value))
}

function commitSelection(): void {
  if (draggedBlock.value) tilesets.selectTiles(draggedBlock.value)
  draggedBlock.value = null
}

function handlePointer(event: PointerEvent): void {
  const element = event.currentTarget as HTMLElement
  if (event.type === 'pointerdown' && event.button === 0) element.setPointerCapture(event.pointerId)
  if (!element.hasPointerCapture(event.pointerId)) return
  const { x, y } = getScreenPoint(event, element)
  const cell = { x: Math.floor(x / tilePixels.value), y: Math.floor(y / tilePixels.value) }
  const shouldExtend = event.type === 'pointermove' || event.shiftKey
  selectToCell(cell, shouldExtend)
}

function handleKeyDown(event: KeyboardEvent): void {
  const step = ARROW_STEPS[event.key]
  if (!step) return
  event.preventDefault()
  const [, { x, y }] = selectionCorners.value
  selectToCell({ x: x + step[0], y: y + step[1] }, event.shiftKey)
  commitSelection()
  frame.value?.scrollTo(
    x * tilePixels.value - visibleSize.value.width / 2,
    y * tilePixels.value - visibleSize.value.height / 2,
  )
}
</script>

<template>
  <div
    ref="frame"
    class="frame"
    :style="{ maxHeight: `${MAX_HEIGHT}px` }"
    tabindex="0"
    role="application"
    :aria-label="`Tiles of ${tileset.name}`"
    @keydown="handleKeyDown"
  >
    <div
      class="sheet"
      :style="{ width: `${contentSize.width}px`, height: `${contentSize.height}px` }"
      @mousedown.prevent
      @pointerdown="handlePointer"
      @pointermove="handlePointer"
      @lostpointercapture="commitSelection"
    >
      <ReactiveCanvas class="view" v-bind="visibleSize" :draw="drawPalette" />
    </div>
  </div>
</template>

<style scoped>
.frame {
  overflow: auto;
}
.sheet {
  background: repeating-conic-gradient(var(--field) 0 25%, var(--border) 0 50%) 0 0 / 12px 12px;
  cursor: pointer;
  touch-action: none;
}
.view {
  position: sticky;
  top: 0;
  left: 0;
}
</style>
