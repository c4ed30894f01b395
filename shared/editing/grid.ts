import type { TileLayer } from '../level/art'
import type { Level, Point, Region } from '../level/level'
import { roundRegionOutward } from '../level/geometry'

/** A common view of the collision cells or of one tile layer. */
export interface LayerGrid {
  width: number
  height: number
  values: Uint8Array | Uint32Array
  /** The bounds of the element at 0, 0, in collision cells. */
  tileBounds: Region
}

export function getCollisionGrid({ width, height, cells }: Level): LayerGrid {
  return { width, height, values: cells, tileBounds: { x: 0, y: 0, width: 1, height: 1 } }
}

export function getTileGrid({ art: { pixelsPerCell } }: Pick<Level, 'art'>, layer: TileLayer): LayerGrid {
  return {
    width: layer.columns,
    height: layer.rows,
    values: layer.tiles,
    tileBounds: {
      x: layer.offsetX / pixelsPerCell,
      y: layer.offsetY / pixelsPerCell,
      width: layer.tileWidth / pixelsPerCell,
      height: layer.tileHeight / pixelsPerCell,
    },
  }
}

/** Returns the collision grid, followed by the grid of each tile layer. */
export function listGrids(level: Level): LayerGrid[] {
  const layers = level.art.layers.filter((layer) => layer.kind === 'tiles')
  return [getCollisionGrid(level), ...layers.map((layer) => getTileGrid(level, layer))]
}

/** Converts a region from grid coordinates to collision cells. */
export function toCellCoordinates({ tileBounds }: LayerGrid, { x, y, width, height }: Region): Region {
  return {
    x: tileBounds.x + x * tileBounds.width,
    y: tileBounds.y + y * tileBounds.height,
    width: width * tileBounds.width,
    height: height * tileBounds.height,
  }
}

/** Converts a region of collision cells to the smallest region in grid coordinates that contains it. */
export function toGridCoordinates({ tileBounds }: LayerGrid, { x, y, width, height }: Region): Region {
  // Prevents a floating-point error from adding a whole row or column.
  const tolerance = 1e-6
  return roundRegionOutward({
    x: (x - tileBounds.x) / tileBounds.width + tolerance,
    y: (y - tileBounds.y) / tileBounds.height + tolerance,
    width: width / tileBounds.width - 2 * tolerance,
    height: height / tileBounds.height - 2 * tolerance,
  })
}

export function toGridPoint({ tileBounds }: LayerGrid, { x, y }: Point): Point {
  return { x: Math.floor((x - tileBounds.x) / tileBounds.width), y: Math.floor((y - tileBounds.y) / tileBounds.height) }
}
