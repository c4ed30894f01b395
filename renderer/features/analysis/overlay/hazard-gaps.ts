import { findShapesInRegion } from '@shared/level/shape-index'
import { getShapeBounds, isStaticShape, type Shape } from '@shared/level/shapes'
import type { Segment } from '@shared/physics/convex-polygon'

/** In cells. A bar hides little of a taller hazard. */
const MAX_HAZARD_HEIGHT = 1
/** In cells above the surface: a hazard that is entirely higher does not interrupt the bar. */
const BAR_HEIGHT = 0.25

const isLowHazard = (shape: Shape): boolean =>
  (shape.role === 'hazard' || shape.role === 'hurt') &&
  isStaticShape(shape) &&
  getShapeBounds(shape).height <= MAX_HAZARD_HEIGHT

/** Returns the parts of `surface` on which none of the low hazards in `shapes` stands, so that a bar hides none. */
export function subtractLowHazards(surface: Segment, shapes: readonly Shape[]): Segment[] {
  const { x0, y0, x1, y1 } = surface
  const getY = (x: number) => y0 + ((y1 - y0) * (x - x0)) / (x1 - x0)
  const strip = { x: x0, y: Math.min(y0, y1) - BAR_HEIGHT, width: x1 - x0, height: Math.abs(y1 - y0) + BAR_HEIGHT }
  const hazardBounds = findShapesInRegion(shapes, strip)
    .filter(isLowHazard)
    .map(getShapeBounds)
    .filter(({ y }) => y < Math.max(y0, y1))
    .sort((a, b) => a.x - b.x)
  const parts: Segment[] = []
  let left = x0
  for (const { x, width } of [...hazardBounds, { x: x1, width: 0 }]) {
    if (x > left) parts.push({ x0: left, y0: getY(left), x1: x, y1: getY(x) })
    left = Math.max(left, x + width)
  }
  return parts
}
