import { Cell, CELL_POLYGONS } from '../../../level/cells'
import { roundRegionOutward } from '../../../level/geometry'
import type { Point, Region } from '../../../level/level'
import { getConvexHull, splitIntoConvex, type Vertex } from '../../../level/polygon'
import { getShapeBounds, type ShapeGeometry, type ShapeRole } from '../../../level/shapes'
import { roundCells } from '../lattice'
import { clipToStrip, getBoundingBox, getPolygonArea } from '../shapes'
import { AREA_EPSILON, isLineGeometry, toPoints } from './geometry'

/** A region of cells that all have `value`. */
export interface CellPatch extends Region {
  value: number
}

const SLOPE_VALUES_BY_OUTLINE = new Map(
  CELL_POLYGONS.flatMap((polygon, value) => (polygon ? [[getConvexHull(polygon).join(), value] as const] : [])),
)

const isOnGrid = ({ x, y, width, height }: Region) => [x, y, width, height].every(Number.isInteger)

/** Only the top of a one-way shape collides, so its thickness does not matter. */
function matchOneWayCells(geometry: ShapeGeometry): CellPatch[] | null {
  const top = { ...getShapeBounds(geometry), height: 1 }
  const isFlat = !('points' in geometry) || getShapeBounds(geometry).height === 0
  return isFlat && isOnGrid(top) ? [{ ...top, value: Cell.oneWay }] : null
}

/** The value of the cell at `cell` if `part` is its content: 0 if that is nothing, and undefined if no kind has it. */
function findCellValue(part: Point[], cell: Point, role: ShapeRole): number | undefined {
  const area = getPolygonArea(part)
  if (area < AREA_EPSILON) return Cell.empty
  if (area > 1 - AREA_EPSILON) return Cell[role]
  const outline = getConvexHull(part.map(({ x, y }): Vertex => [roundCells(x - cell.x), roundCells(y - cell.y)]))
  return role === 'solid' ? SLOPE_VALUES_BY_OUTLINE.get(outline.join()) : undefined
}

function matchPolygonCells(vertices: readonly Vertex[], role: ShapeRole): CellPatch[] | null {
  if (!vertices.every(([x, y]) => Number.isInteger(x) && Number.isInteger(2 * y))) return null
  const patches: CellPatch[] = []
  for (const piece of splitIntoConvex(vertices).map(toPoints)) {
    const columns = roundRegionOutward(getBoundingBox(piece))
    for (let x = columns.x; x < columns.x + columns.width; x++) {
      const column = clipToStrip(piece, 'x', x)
      const rows = roundRegionOutward(getBoundingBox(column))
      for (let y = rows.y; y < rows.y + rows.height; y++) {
        const value = findCellValue(clipToStrip(column, 'y', y), { x, y }, role)
        if (value === undefined) return null
        const last = patches.at(-1)
        if (last?.value === value && last.x === x && last.y + last.height === y) last.height++
        else if (value !== Cell.empty) patches.push({ x, y, width: 1, height: 1, value })
      }
    }
  }
  return patches
}

/** The plain and slope cells that act exactly as a still shape of `role` does, or null if there are none. */
export function matchCells(geometry: ShapeGeometry, role: ShapeRole): CellPatch[] | null {
  if (role === 'oneWay') return matchOneWayCells(geometry)
  if (isLineGeometry(geometry)) return null
  if ('points' in geometry) return matchPolygonCells(geometry.points, role)
  return isOnGrid(geometry) ? [{ ...geometry, value: Cell[role] }] : null
}
