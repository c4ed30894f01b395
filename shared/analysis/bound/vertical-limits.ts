import { SOLID } from '../../level/cells'
import type { ConvexChain } from '../../physics/convex-polygon'
import { EPSILON } from '../../physics/tolerances'
import { INTERIOR_DEPTH, subtractRange, type PositionObstacle } from '../../state-space/position-obstacle'

/** Positions from `x0` to `x1`, and the range of their feet after a vertical move. It is empty if all are stopped. */
export interface VerticalLimits {
  x0: number
  x1: number
  minFeetY: number
  maxFeetY: number
  /** See `StateBox.floorY`. */
  floorY: number
}

/** Less than any distance that matters, and more than a rounding error. */
const STRICT_MARGIN = 1e-9

const copyLimits = ({ minFeetY, maxFeetY, floorY }: VerticalLimits, x0: number, x1: number): VerticalLimits => ({
  x0,
  x1,
  minFeetY,
  maxFeetY,
  floorY,
})

/** Divides `parts` at `from` and `to`, and calls `limit` for what is between. */
function limitRange(
  parts: VerticalLimits[],
  from: number,
  to: number,
  limit: (part: VerticalLimits) => void,
): VerticalLimits[] {
  if (from >= to) return parts
  const divided: VerticalLimits[] = []
  for (const part of parts) {
    if (to <= part.x0 || from >= part.x1) {
      divided.push(part)
      continue
    }
    const outside = subtractRange([part.x0, part.x1], from, to)
    for (let index = 0; index < outside.length; index += 2)
      divided.push(copyLimits(part, outside[index], outside[index + 1]))
    part.x0 = Math.max(part.x0, from)
    part.x1 = Math.min(part.x1, to)
    limit(part)
    divided.push(part)
  }
  return divided
}

/** Stops the positions from `from` to `to` at `side`: the top of an obstacle if `sign` is 1, or its bottom if it is −1. */
function stopAtSide(
  parts: VerticalLimits[],
  side: ConvexChain,
  sign: number,
  from: number,
  to: number,
  move: VerticalLimits,
): VerticalLimits[] {
  const nearest = sign > 0 ? move.minFeetY : -move.maxFeetY
  const furthest = sign > 0 ? move.maxFeetY : -move.minFeetY
  // First the positions that some move takes to the side, and then those that every move does.
  for (let pass = 0; pass < 2; pass++) {
    const reach = pass === 0 ? furthest : nearest - STRICT_MARGIN
    if (reach < side.min) break
    const start = Math.max(from, side.findRangeStart(reach))
    const end = Math.min(to, side.findRangeEnd(reach))
    parts = limitRange(parts, start, end, (part) => {
      const limit = Math.min(reach, Math.max(side.getValue(part.x0), side.getValue(part.x1)))
      if (sign > 0) part.maxFeetY = Math.min(part.maxFeetY, limit)
      else part.minFeetY = Math.max(part.minFeetY, -limit)
    })
    if (side.minStart <= start && side.minEnd >= end) break
  }
  return parts
}

/** The range of x over which the opposite side of a solid is beyond `value`, so that no real position is past it. */
function findRangeBefore(side: ConvexChain, value: number): [number, number] | null {
  const limit = value - INTERIOR_DEPTH
  return limit < side.min ? null : [side.findRangeStart(limit), side.findRangeEnd(limit)]
}

function stopAtOneWay(parts: VerticalLimits[], obstacle: PositionObstacle, y1: number, move: VerticalLimits) {
  const { top, minX, maxX, minY } = obstacle.polygon
  if (y1 <= minY + EPSILON) {
    if (!Number.isInteger(minY) && minY < move.maxFeetY + 1)
      parts = limitRange(parts, minX, maxX, (part) => (part.floorY = Math.min(part.floorY, minY)))
    return stopAtSide(parts, top, 1, minX, maxX, move)
  }
  parts = stopAtSide(parts, top, 1, minX, top.findRangeStart(y1 - EPSILON), move)
  return stopAtSide(parts, top, 1, top.findRangeEnd(y1 - EPSILON), maxX, move)
}

/**
 * Divides a vertical `move` of positions whose feet are from `y0` to `y1`, by the certain obstacles that stop it.
 *
 * A box may contain positions inside a solid, which no player has. So where none of its positions is beyond the solid,
 * all real ones are before it, and are stopped.
 */
export function divideVerticalMove(
  move: VerticalLimits,
  y0: number,
  y1: number,
  obstacles: readonly PositionObstacle[],
): VerticalLimits[] {
  let parts = [copyLimits(move, move.x0, move.x1)]
  for (const obstacle of obstacles) {
    const { polygon, flags, isCertain } = obstacle
    if (!isCertain || polygon.minX >= move.x1 || polygon.maxX <= move.x0) continue
    if (!(flags & SOLID)) {
      parts = stopAtOneWay(parts, obstacle, y1, move)
      continue
    }
    const above = move.maxFeetY > polygon.minY && findRangeBefore(polygon.bottom, -y1)
    if (above) parts = stopAtSide(parts, polygon.top, 1, above[0], above[1], move)
    const below = move.minFeetY < polygon.maxY && findRangeBefore(polygon.top, y0)
    if (below) parts = stopAtSide(parts, polygon.bottom, -1, below[0], below[1], move)
  }
  return parts
}
