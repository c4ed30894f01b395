import type { GridBlock } from '@shared/editing/block'
import type { LevelClip } from '@shared/editing/clip'
import { getBoundsRegion, intersectRegions, translateShape, type Size, type RowSpan } from '@shared/level/geometry'
import { getTileGrid, toGridCoordinates, type LayerGrid } from '@shared/editing/grid'
import type { TileLayer } from '@shared/level/art'
import { Cell } from '@shared/level/cells'
import type { Entity } from '@shared/level/entities'
import type { Point, Region } from '@shared/level/level'
import { formatSize, type GridScale } from '@shared/level/tile-units'
import { drawClipArt, drawLayerTile } from '@renderer/canvas/art/layers'
import { setDevicePixelUnits } from '@renderer/canvas/device-pixels'
import { getAccentColour, drawLabel } from '@renderer/canvas/draw'
import { drawCells } from '@renderer/canvas/sprites/cells'
import { getEntitySprite } from '@renderer/canvas/sprites/entities'
import type { PaintFrame } from '@renderer/canvas/painter'
import { getScene } from '@renderer/canvas/scene/scene'
import type { Shape } from '@shared/level/shapes'
import { drawShape } from '@renderer/canvas/sprites/shapes'

const PREVIEW_OPACITY = 0.72
/** Visible grid positions above which a preview is reduced to its outline. */
const MAX_PREVIEW_TILES = 5000

/** Calls `draw` with the part of `size` inside `viewRegion`, in device pixels and at `PREVIEW_OPACITY`. */
function drawTranslucent(
  frame: PaintFrame,
  size: Size,
  viewRegion: Region,
  draw: (clippedRegion: Region) => void,
): void {
  const clippedRegion = intersectRegions(viewRegion, getBoundsRegion(size))
  if (!clippedRegion || clippedRegion.width * clippedRegion.height > MAX_PREVIEW_TILES || frame.density < 2) return
  frame.context.save()
  setDevicePixelUnits(frame)
  frame.context.globalAlpha = PREVIEW_OPACITY
  draw(clippedRegion)
  frame.context.restore()
}

export function drawCellPreview(frame: PaintFrame, block: GridBlock, position: Point): void {
  const { context, density, isDark } = frame
  drawTranslucent(frame, block, translateShape(frame.visibleRegion, -position.x, -position.y), (clippedRegion) => {
    context.translate(Math.round(position.x * density), Math.round(position.y * density))
    drawCells(context, block, clippedRegion, density, isDark, Cell.empty)
  })
}

/** `position` is in the grid coordinates of `layer`. */
export function drawTilePreview(frame: PaintFrame, layer: TileLayer, block: GridBlock, position: Point): void {
  const { context, level, density } = frame
  const tileImages = getScene(frame).tileImages.getTintedCache(layer.tint)
  drawTranslucent(
    frame,
    block,
    translateShape(toGridCoordinates(getTileGrid(level, layer), frame.visibleRegion), -position.x, -position.y),
    (clippedRegion) => {
      context.imageSmoothingEnabled = false
      for (let y = clippedRegion.y; y < clippedRegion.y + clippedRegion.height; y++)
        for (let x = clippedRegion.x; x < clippedRegion.x + clippedRegion.width; x++) {
          const tile = block.values[y * block.width + x]
          if (tile)
            drawLayerTile(
              context,
              tileImages,
              layer,
              tile,
              position.x + x,
              position.y + y,
              density / level.art.pixelsPerCell,
            )
        }
    },
  )
}

export function drawArtPreview(frame: PaintFrame, clip: LevelClip, position: Point): void {
  const { context, density } = frame
  drawTranslucent(frame, clip, translateShape(frame.visibleRegion, -position.x, -position.y), (clippedRegion) => {
    context.translate(Math.round(position.x * density), Math.round(position.y * density))
    drawClipArt(context, clip, clippedRegion, density, PREVIEW_OPACITY)
  })
}

export function drawEntityPreview({ context, density, isDark }: PaintFrame, entity: Entity): void {
  context.globalAlpha = PREVIEW_OPACITY
  context.drawImage(getEntitySprite(entity, Math.ceil(density), isDark), entity.x, entity.y, 1, 1)
  context.globalAlpha = 1
}

export function drawShapePreview({ context, density, isDark, visibleRegion }: PaintFrame, shape: Shape): void {
  context.save()
  context.globalAlpha = PREVIEW_OPACITY
  drawShape(context, shape, density, isDark, visibleRegion)
  context.restore()
}

/** Draws `size`, formatted in tiles, below `region`. `size` is in cells of `scale`. */
export function drawSizeLabel(
  frame: PaintFrame,
  region: Region,
  size: Size = region,
  scale: GridScale = frame.level,
): void {
  const labelPosition = { x: region.x + region.width / 2, y: region.y + region.height }
  drawLabel(frame, formatSize(size, scale), labelPosition, { anchor: { x: 0.5, y: -0.3 } })
}

/** Tints the visible `spans` of `grid`. */
export function drawSpanPreview(
  { context, visibleRegion, isDark }: PaintFrame,
  grid: LayerGrid,
  spans: readonly RowSpan[],
): void {
  const viewRegion = toGridCoordinates(grid, visibleRegion)
  const visibleSpans = spans.filter(({ y }) => y >= viewRegion.y && y < viewRegion.y + viewRegion.height)
  if (visibleSpans.length > MAX_PREVIEW_TILES) return
  const { x: left, y: top, width, height } = grid.tileBounds
  context.beginPath()
  for (const { x, y, length } of visibleSpans) context.rect(left + x * width, top + y * height, length * width, height)
  context.fillStyle = `${getAccentColour(isDark)}48`
  context.fill()
}
