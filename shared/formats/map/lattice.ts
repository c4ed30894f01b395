import { roundRegionOutward } from '../../level/geometry'
import type { Point, Region } from '../../level/level'

/** How far a start, goal or coin that was placed by hand may miss a grid line and still count as on it, in pixels. */
export const MARKER_TOLERANCE_PIXELS = 2
/** Tolerance for coordinates, which files store with a few decimals or in single precision. */
export const COORDINATE_EPSILON = 1e-3
const CELL_PRECISION = 1e9

/** Position of the level's cells on the map. `x, y` (their top-left corner) and `cellSize` are in map pixels. */
export interface CellLattice extends Point {
  cellSize: number
}

/** Removes floating-point error from a length in cells, so that equal coordinates compare as equal. */
export const roundCells = (cells: number): number => Math.round(cells * CELL_PRECISION) / CELL_PRECISION + 0

export function convertPixelsToCells(pixels: number, cellSize: number): number {
  const nearest = Math.round(2 * pixels) / 2
  return roundCells((Math.abs(pixels - nearest) < COORDINATE_EPSILON ? nearest : pixels) / cellSize)
}

export function toCellCoordinates({ x, y, cellSize }: CellLattice, point: Point): Point {
  return { x: convertPixelsToCells(point.x - x, cellSize), y: convertPixelsToCells(point.y - y, cellSize) }
}

export function toCellRegion(lattice: CellLattice, box: Region): Region {
  const { x, y } = toCellCoordinates(lattice, box)
  const end = toCellCoordinates(lattice, { x: box.x + box.width, y: box.y + box.height })
  return { x, y, width: end.x - x, height: end.y - y }
}

/** As `toCellCoordinates`, with each coordinate on the grid line that is within `MARKER_TOLERANCE_PIXELS`, if any. */
export function toMarkerCoordinates(lattice: CellLattice, point: Point): Point {
  const tolerance = Math.min(MARKER_TOLERANCE_PIXELS / lattice.cellSize, 1 / 4) + 1 / CELL_PRECISION
  const alignCoordinate = (cells: number) =>
    Math.abs(cells - Math.round(cells)) <= tolerance ? Math.round(cells) + 0 : cells
  const { x, y } = toCellCoordinates(lattice, point)
  return { x: alignCoordinate(x), y: alignCoordinate(y) }
}

/** Rounds `box` to the nearest cells, at least one. Used for what occupies whole cells, such as a goal. */
export function getNearestCells(box: Region, lattice: CellLattice): Region {
  const roundInterval = (from: number, length: number) => {
    const [start, end] = [Math.round(from / lattice.cellSize), Math.round((from + length) / lattice.cellSize)]
    return end > start ? [start, end - start] : [Math.floor((from + length / 2) / lattice.cellSize), 1]
  }
  const [[x, width], [y, height]] = [
    roundInterval(box.x - lattice.x, box.width),
    roundInterval(box.y - lattice.y, box.height),
  ]
  return { x, y, width, height }
}

/** Returns the cells that `box` overlaps, at least one. */
export function getOverlappedCells(box: Region, lattice: CellLattice): Region {
  const start = toCellCoordinates(lattice, box)
  const end = toCellCoordinates(lattice, { x: box.x + box.width, y: box.y + box.height })
  const { x, y } = roundRegionOutward({ ...start, width: 0, height: 0 })
  return { x, y, width: Math.max(1, Math.ceil(end.x) - x), height: Math.max(1, Math.ceil(end.y) - y) }
}
