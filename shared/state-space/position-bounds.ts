import type { Region } from '../level/level'

/** A box of player positions, in cells: the body's left edge from `x0` to `x1`, and its feet from `y0` to `y1`. */
export interface PositionBounds {
  x0: number
  x1: number
  y0: number
  y1: number
}

export const copyBounds = ({ x0, x1, y0, y1 }: PositionBounds): PositionBounds => ({ x0, x1, y0, y1 })

export function convertRegionToBounds({ x, y, width, height }: Region): PositionBounds {
  return { x0: x, x1: x + width, y0: y, y1: y + height }
}

/** The Manhattan distance between the nearest points of `a` and `b`. */
export function getDistanceBetween(a: PositionBounds, b: PositionBounds): number {
  return Math.max(0, a.x0 - b.x1, b.x0 - a.x1) + Math.max(0, a.y0 - b.y1, b.y0 - a.y1)
}

/** Whether `a` and `b` share a position, after either is grown by `margin`. */
export function touchesBounds(a: PositionBounds, b: PositionBounds, margin = 0): boolean {
  return a.x0 <= b.x1 + margin && a.x1 >= b.x0 - margin && a.y0 <= b.y1 + margin && a.y1 >= b.y0 - margin
}

/** Null if `a` and `b` share no position. */
export function intersectBounds(a: PositionBounds, b: PositionBounds): PositionBounds | null {
  if (!touchesBounds(a, b)) return null
  return { x0: Math.max(a.x0, b.x0), x1: Math.min(a.x1, b.x1), y0: Math.max(a.y0, b.y0), y1: Math.min(a.y1, b.y1) }
}

export function uniteBounds(a: PositionBounds, b: PositionBounds): PositionBounds {
  return { x0: Math.min(a.x0, b.x0), x1: Math.max(a.x1, b.x1), y0: Math.min(a.y0, b.y0), y1: Math.max(a.y1, b.y1) }
}

/** Every sum of a position of `a` and one of `b`. */
export function addBounds(a: PositionBounds, b: PositionBounds): PositionBounds {
  return { x0: a.x0 + b.x0, x1: a.x1 + b.x1, y0: a.y0 + b.y0, y1: a.y1 + b.y1 }
}

export function growBounds(
  { x0, x1, y0, y1 }: PositionBounds,
  sideways: number,
  up: number,
  down: number,
): PositionBounds {
  return { x0: x0 - sideways, x1: x1 + sideways, y0: y0 - up, y1: y1 + down }
}
