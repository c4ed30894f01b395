import { createUnitBlock, getRepeatedValue, type GridBlock } from '@shared/editing/block'
import { COLLISION_LOCKED_MESSAGE, isEditable, getLayerEditError, showCollision } from '@shared/editing/art'
import type { LevelDocument } from '@shared/editing/document'
import { removeEntities } from '@shared/editing/entities'
import { paintBlock } from '@shared/editing/paint-block'
import type { RowSpan } from '@shared/level/geometry'
import { getCollisionGrid, toGridPoint, getTileGrid, toCellCoordinates, type LayerGrid } from '@shared/editing/grid'
import { isPointInSpans, findConnectedSpans } from '@shared/editing/shapes'
import { InputError } from '@shared/errors'
import type { ArtLayer, TileLayer } from '@shared/level/art'
import { Cell, CELL_POLYGONS, type CellId } from '@shared/level/cells'
import type { Point, Region } from '@shared/level/level'
import { useToolbox } from '../toolbox-store'
import { drawOutline } from '@renderer/canvas/draw'
import { drawCellPreview, drawTilePreview } from './previews'
import type { PaintFrame } from '@renderer/canvas/painter'
import { findOverlappingShapes, removeShapes } from '@shared/editing/shape-edits'

export const ERASING_COLOUR = '#f0616a'

/** The last flood fill of each grid. It is valid for one document `version` and for any point within `spans`. */
const floodCache = new WeakMap<LayerGrid['values'], { version: number; spans: RowSpan[] }>()

/** The active layer and the block to paint on it. Spans and regions are in that layer's grid coordinates. */
export class Brush {
  readonly grid: LayerGrid
  readonly block: GridBlock
  readonly isErasing: boolean
  /** Null when painting collision cells. */
  readonly tileLayer: TileLayer | null
  private readonly layer: ArtLayer | null

  constructor(
    readonly document: LevelDocument,
    { isErasing = false } = {},
  ) {
    this.isErasing = isErasing
    const { layer, cells, tiles } = useToolbox()
    // Painting on an auto-tiled layer paints the collision cells from which its tiles are derived.
    const autoTileBlock =
      layer?.kind === 'tiles' && layer.auto ? createUnitBlock(Cell[layer.auto.cell as CellId] ?? 0) : null
    this.layer = autoTileBlock ? null : layer
    this.tileLayer = this.layer?.kind === 'tiles' ? this.layer : null
    this.grid = this.tileLayer ? getTileGrid(document.level, this.tileLayer) : getCollisionGrid(document.level)
    this.block = (!isErasing && (autoTileBlock ?? (layer ? tiles : cells))) || createUnitBlock(0)
  }

  get isSlope(): boolean {
    const { values } = this.block
    return !this.layer && values.length === 1 && CELL_POLYGONS[values[0]] !== undefined
  }

  getGridPosition(point: Point): Point {
    return toGridPoint(this.grid, point)
  }

  /** Returns the grid region centred on `point` (in cells). A block with several values overrides the brush size. */
  getFootprint(point: Point): Region {
    const size = this.isSlope ? 1 : useToolbox().brushSize
    const { width, height } = this.block.values.length > 1 ? this.block : { width: size, height: size }
    const { tileBounds } = this.grid
    const corner = {
      x: point.x - ((width - 1) / 2) * tileBounds.width,
      y: point.y - ((height - 1) / 2) * tileBounds.height,
    }
    return { ...this.getGridPosition(corner), width, height }
  }

  /**
   * Returns the spans of a flood fill from `gridPosition`. Empty if that position already has the block's only value.
   */
  getFillSpans(gridPosition: Point): RowSpan[] {
    const { grid, block, document } = this
    const isFilled =
      block.values.length === 1 &&
      !this.isErasing &&
      grid.values[gridPosition.y * grid.width + gridPosition.x] === block.values[0]
    if (isFilled) return []
    let floodResult = floodCache.get(grid.values)
    if (floodResult?.version !== document.version || !isPointInSpans(floodResult.spans, gridPosition)) {
      floodResult = { version: document.version, spans: findConnectedSpans(grid, gridPosition) }
      floodCache.set(grid.values, floodResult)
    }
    return floodResult.spans
  }

  paintSpans(spans: RowSpan[], anchor: Point): void {
    const { document, isErasing } = this
    const { collision, entities } = document.level.views
    if (isErasing && !useToolbox().layer && isEditable(entities)) {
      removeEntities(document, (entity) => isPointInSpans(spans, entity))
      if (collision.locked) return
    }
    const blockingReason = this.getBlockingReason()
    if (blockingReason) throw new InputError(blockingReason)
    if (!useToolbox().layer) showCollision(document)
    if (isErasing && !useToolbox().layer && document.level.shapes.length) {
      const regions = spans.map(({ x, y, length }) => ({ x, y, width: length, height: 1 }))
      removeShapes(
        document,
        regions.flatMap((region) => findOverlappingShapes(document.level, region)),
      )
    }
    paintBlock(document, this.grid, spans, this.block, anchor, isErasing)
  }

  /** Draws a preview of painting `gridRegion`. */
  drawPreview(frame: PaintFrame, gridRegion: Region): void {
    if (!this.isErasing && !this.getBlockingReason()) {
      const { x, y, width, height } = gridRegion
      const values = new Uint32Array(width * height).map((_, index) =>
        getRepeatedValue(this.block, gridRegion, x + (index % width), y + Math.floor(index / width)),
      )
      if (this.tileLayer) drawTilePreview(frame, this.tileLayer, { width, height, values }, gridRegion)
      else drawCellPreview(frame, { width, height, values }, gridRegion)
    }
    this.drawGridOutline(frame, gridRegion)
  }

  drawGridOutline(frame: PaintFrame, gridRegion: Region): void {
    drawOutline(frame, toCellCoordinates(this.grid, gridRegion), this.isErasing ? ERASING_COLOUR : undefined)
  }

  private getBlockingReason(): string | null {
    const { layer, tileLayer } = this
    const blockingReason = getLayerEditError(useToolbox().layer)
    if (blockingReason) return blockingReason
    if (!layer) return this.document.level.views.collision.locked ? COLLISION_LOCKED_MESSAGE : null
    if (!tileLayer) return `The layer “${layer.name}” holds free-standing pictures, and has no grid to paint on.`

    return this.isErasing || useToolbox().tiles ? null : 'Choose a tile in the Layers panel first.'
  }
}
