import { SOLID } from '../level/cells'
import { getShapeVertices } from '../level/shapes'
import { ConvexPolygon } from '../physics/convex-polygon'
import type { Obstacle } from '../physics/obstacle-index'
import type { ContactOutline } from '../physics/rounded-corners'
import { EPSILON } from '../physics/tolerances'
import type { Intervals } from './cell-flag-index'
import type { PositionBounds } from './position-bounds'

/** In cells. The collider lets a body be EPSILON inside an obstacle, so only a position deeper than this is impossible. */
export const INTERIOR_DEPTH = 2 * EPSILON

/** A box by its sides, relative to the body's left edge, and its height above the feet. In cells. */
export interface BodyExtent {
  left: number
  right: number
  height: number
}

/** The positions, as (left edge, feet), at which `body` overlaps `obstacle` where that is placed, or anywhere on its path. */
export function growObstacle(obstacle: Obstacle, outline: ContactOutline, body: BodyExtent): ConvexPolygon {
  const { origin, shape, minX, maxX, minY, maxY } = obstacle
  // The bounding box of a path is tested against the body's whole box.
  const { insetX, insetTop } = shape?.path ? obstacle.getOutline(null) : outline
  const polygon = shape?.path
    ? new ConvexPolygon(getShapeVertices({ x: minX, y: minY, width: maxX - minX, height: maxY - minY }))
    : outline.polygon
  const [left, right, height] = [body.left + insetX, body.right - insetX, body.height - insetTop]
  return new ConvexPolygon(
    polygon.vertices.flatMap(([x, y]) =>
      [right, left].flatMap((side) => [0, height].map((depth) => [origin.x + x - side, origin.y + y + depth] as const)),
    ),
  )
}

/** An obstacle in one discrete state, as the set of positions at which the body overlaps it. */
export interface PositionObstacle {
  readonly source: Obstacle
  readonly polygon: ConvexPolygon
  readonly flags: number
  /** It is always there in this state, and no player is ever inside it. Otherwise it only may support and block. */
  readonly isCertain: boolean
}

/** The polygons of those of `obstacles` that no position is inside. */
export function listCertainSolids(obstacles: readonly PositionObstacle[]): ConvexPolygon[] {
  const polygons: ConvexPolygon[] = []
  for (const { polygon, flags, isCertain } of obstacles) if (isCertain && flags & SOLID) polygons.push(polygon)
  return polygons
}

/** False only if no position of `bounds` is inside `polygon`. */
export function mayOverlap(polygon: ConvexPolygon, { x0, x1, y0, y1 }: PositionBounds): boolean {
  if (polygon.maxX <= x0 || polygon.minX >= x1) return false
  return polygon.top.getMinIn(x0, x1) < y1 && -polygon.bottom.getMinIn(x0, x1) > y0
}

/** Removes the open range from `from` to `to`. A gap that is closed only by rounding stays. */
export function subtractRange(intervals: Intervals, from: number, to: number): Intervals {
  const remaining: Intervals = []
  for (let index = 0; index < intervals.length; index += 2) {
    const start = intervals[index]
    const end = intervals[index + 1]
    if (to <= start || from >= end) remaining.push(start, end)
    else {
      if (start <= from + EPSILON / 2) remaining.push(Math.min(start, from), from)
      if (end >= to - EPSILON / 2) remaining.push(to, Math.max(end, to))
    }
  }
  return remaining
}

/** The `intervals` at which some feet from `y0` to `y1` may be outside each of `polygons`. */
export function selectOutside(
  intervals: Intervals,
  y0: number,
  y1: number,
  polygons: readonly ConvexPolygon[],
): Intervals {
  const topLimit = y0 - INTERIOR_DEPTH
  const bottomLimit = -y1 - INTERIOR_DEPTH
  for (const { top, bottom } of polygons) {
    if (topLimit < top.min || bottomLimit < bottom.min) continue
    const from = Math.max(top.findRangeStart(topLimit), bottom.findRangeStart(bottomLimit))
    const to = Math.min(top.findRangeEnd(topLimit), bottom.findRangeEnd(bottomLimit))
    if (from < to) intervals = subtractRange(intervals, from, to)
  }
  return intervals
}

/** The `y` below which `selectOutside` can remove positions for `polygon`. */
export const getInteriorTop = ({ minY }: ConvexPolygon): number => minY + 1.5 * INTERIOR_DEPTH

/**
 * The `y`s that divide `y0` to `y1` into slabs, both included and in order. No slab crosses the top or bottom of one of
 * `polygons`, and beside a sloped one none is higher than `maxSlabHeight`.
 */
export function listSlabBoundaries(
  y0: number,
  y1: number,
  polygons: readonly ConvexPolygon[],
  maxSlabHeight: number,
): number[] {
  const boundaries = [y0, y1]
  if (y0 === y1) return boundaries
  for (const polygon of polygons) {
    const top = getInteriorTop(polygon)
    const bottom = polygon.maxY - 1.5 * INTERIOR_DEPTH
    insertBoundary(boundaries, top)
    insertBoundary(boundaries, bottom)
    if (maxSlabHeight >= y1 - y0 || !polygon.isSloped) continue
    const firstIndex = Math.ceil(Math.max(y0, top) / maxSlabHeight)
    for (let index = firstIndex; index * maxSlabHeight < Math.min(y1, bottom); index++)
      insertBoundary(boundaries, index * maxSlabHeight)
  }
  return boundaries
}

/** Adds `y` to the sorted `boundaries` if it is strictly between two of them. */
export function insertBoundary(boundaries: number[], y: number): void {
  let index = 0
  while (index < boundaries.length && boundaries[index] < y) index++
  if (index > 0 && index < boundaries.length && boundaries[index] > y) boundaries.splice(index, 0, y)
}
