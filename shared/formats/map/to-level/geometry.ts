import { containsRegion, expandRegion, isSamePoint } from '../../../level/geometry'
import type { Point, Region } from '../../../level/level'
import type { Vertex } from '../../../level/polygon'
import { getShapeBounds, getShapeVertices, type ShapeGeometry } from '../../../level/shapes'
import type { MapShape } from '../game-map'
import { roundCells, toCellCoordinates, type CellLattice } from '../lattice'
import { clipPolygon, getBoundingBox, getEdges, getPolygonArea } from '../shapes'

/** In square cells. */
export const AREA_EPSILON = 1e-7

export const toPoints = (vertices: readonly Vertex[]): Point[] => vertices.map(([x, y]) => ({ x, y }))

const toVertices = (points: readonly Point[]): Vertex[] => points.map(({ x, y }) => [roundCells(x), roundCells(y)])

function createRectangleGeometry(points: readonly Point[]): Region {
  const { x, y, width, height } = getBoundingBox(points)
  return { x: roundCells(x), y: roundCells(y), width: roundCells(width), height: roundCells(height) }
}

/** A rectangle if `outline` fills its bounding box, and otherwise a polygon. */
export function createAreaGeometry(outline: readonly Point[]): ShapeGeometry {
  const points = toPoints(toVertices(outline))
  const box = getBoundingBox(points)
  const isOnBorder = ([a, b]: [Point, Point]) =>
    (a.x === b.x && [box.x, roundCells(box.x + box.width)].includes(a.x)) ||
    (a.y === b.y && [box.y, roundCells(box.y + box.height)].includes(a.y))
  const isRectangle = getEdges({ points: [...points], closed: true }).every(isOnBorder)
  return isRectangle ? createRectangleGeometry(points) : { points: toVertices(points) }
}

/** The two ends of collinear `points`. */
function getEndpoints(points: readonly Point[]): Point[] {
  const sorted = [...points].sort((a, b) => a.x - b.x || a.y - b.y)
  return [...sorted.slice(0, 1), ...sorted.slice(-1)]
}

/** Converts `shape` to cells: one area, or one line for each segment of a polyline. A point gives nothing. */
export function convertToGeometries(shape: MapShape, lattice: CellLattice): ShapeGeometry[] {
  const points = shape.points.map((point) => toCellCoordinates(lattice, point))
  const [first] = points
  const furthest = points.reduce(
    (best, point) =>
      Math.hypot(point.x - first.x, point.y - first.y) > Math.hypot(best.x - first.x, best.y - first.y) ? point : best,
    first,
  )
  const hasArea = points.some((point) => getPolygonArea([first, furthest, point]) > AREA_EPSILON)
  if (shape.closed && hasArea) return [createAreaGeometry(points)]
  return getEdges({ points: shape.closed ? getEndpoints(points) : points, closed: false })
    .filter(([a, b]) => !isSamePoint(a, b))
    .map((segment) => ({ points: toVertices(segment) }))
}

export const isLineGeometry = (geometry: ShapeGeometry): boolean => 'points' in geometry && geometry.points.length === 2

/** The part of `geometry` in `region`, or null if there is none. */
export function clipGeometry(geometry: ShapeGeometry, region: Region): ShapeGeometry | null {
  if (containsRegion(region, getShapeBounds(geometry))) return geometry
  const clipped = toPoints(toVertices(clipPolygon(toPoints(getShapeVertices(geometry)), region)))
  if (!isLineGeometry(geometry)) return getPolygonArea(clipped) > AREA_EPSILON ? createAreaGeometry(clipped) : null
  const [from, to] = getEndpoints(clipped)
  return from && !isSamePoint(from, to) ? { points: toVertices([from, to]) } : null
}

export function translateGeometry(geometry: ShapeGeometry, dx: number, dy: number): ShapeGeometry {
  if ('points' in geometry) return { points: geometry.points.map(([x, y]) => [roundCells(x + dx), roundCells(y + dy)]) }
  const { x, y, width, height } = geometry
  return { x: roundCells(x + dx), y: roundCells(y + dy), width, height }
}

/** Whether the interior of `region` contains any part of `geometry`. */
export function overlapsGeometry(region: Region, geometry: ShapeGeometry): boolean {
  const margin = Math.sqrt(AREA_EPSILON)
  const clipped = clipPolygon(toPoints(getShapeVertices(geometry)), expandRegion(region, -margin))
  return isLineGeometry(geometry) ? clipped.length > 0 : getPolygonArea(clipped) > AREA_EPSILON
}
