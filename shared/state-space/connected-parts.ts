import { SOLID } from '../level/cells'
import type { ConvexPolygon } from '../physics/convex-polygon'
import { MIN_PENETRATION } from '../physics/tolerances'
import type { BoundContext } from './bound-rule'
import { forEachClearBox } from './clear-boxes'
import { copyBounds, touchesBounds, type PositionBounds } from './position-bounds'
import { listSlabBoundaries, selectOutside } from './position-obstacle'
import { NO_MODE } from './state-box'

/** In cells. */
const MAX_SLAB_HEIGHT = 1 / 4

/** Covers the positions of `bounds` that are outside each of `polygons`. */
export function listPartsOutside(bounds: PositionBounds, polygons: readonly ConvexPolygon[]): PositionBounds[] {
  const boundaries = listSlabBoundaries(bounds.y0, bounds.y1, polygons, MAX_SLAB_HEIGHT)
  const parts: PositionBounds[] = []
  for (let slab = 1; slab < boundaries.length; slab++) {
    const [y0, y1] = [boundaries[slab - 1], boundaries[slab]]
    const outside = selectOutside([bounds.x0, bounds.x1], y0, y1, polygons)
    for (let index = 0; index < outside.length; index += 2)
      parts.push({ x0: outside[index], x1: outside[index + 1], y0, y1 })
  }
  return parts
}

function listClearParts({ cells, shapes, states }: BoundContext, part: PositionBounds, stateId: number) {
  const { x0, x1, y0, y1 } = part
  const bodyHeight = states.getBodyHeight(stateId)
  const clear: PositionBounds[] = []
  if (cells.getOverlappedFlags(x0, x1, Math.floor(y0 - bodyHeight), Math.ceil(y1) - 1) & SOLID)
    forEachClearBox(cells, part, { ...NO_MODE, bodyHeight }, (box) => clear.push(copyBounds(box)))
  else clear.push(part)
  const solids = shapes.list(part, stateId, SOLID).filter(({ isCertain, source }) => isCertain && source.isStatic)
  const polygons = solids.map(({ polygon }) => polygon)
  return clear.flatMap((bounds) => listPartsOutside(bounds, polygons))
}

/** Removes the positions of `parts` that are in still solids, and groups the rest by whether they are connected. */
export function groupConnectedParts(
  context: BoundContext,
  parts: readonly PositionBounds[],
  stateId: number,
): PositionBounds[][] {
  let ungrouped = parts.flatMap((part) => listClearParts(context, part, stateId))
  const groups: PositionBounds[][] = []
  while (ungrouped.length > 0) {
    const group = ungrouped.splice(0, 1)
    for (const member of group) {
      const remaining: PositionBounds[] = []
      for (const part of ungrouped) (touchesBounds(member, part, MIN_PENETRATION) ? group : remaining).push(part)
      ungrouped = remaining
    }
    groups.push(group)
  }
  return groups
}
