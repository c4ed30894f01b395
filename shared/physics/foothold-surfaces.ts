import { FLOOR, MOVING, SOLID } from '../level/cells'
import { clipSegmentToRows, cutSegment, isWalkable, type Segment } from './convex-polygon'
import type { Obstacle } from './obstacle-index'
import { listSweptSurfaces } from './swept-footholds'
import { EPSILON, MIN_PENETRATION } from './tolerances'
import type { World } from './world'

function translateSegment({ x0, y0, x1, y1 }: Segment, dx: number, dy: number): Segment {
  return { x0: x0 + dx, y0: y0 + dy, x1: x1 + dx, y1: y1 + dy }
}

/** The parts of `surface` that `obstacle` does not bury. */
function removeBuriedPart(surface: Segment, { polygon, origin }: Obstacle): Segment[] {
  const covered = polygon.findCoveredRange(translateSegment(surface, -origin.x, -origin.y - 4 * EPSILON), 0)
  if (!covered) return [surface]
  return [
    cutSegment(surface, surface.x0, Math.min(surface.x1, covered[0] + origin.x)),
    cutSegment(surface, Math.max(surface.x0, covered[1] + origin.x), surface.x1),
  ]
}

const isLongEnough = ({ x0, x1 }: Segment): boolean => x1 - x0 > MIN_PENETRATION

function selectUnburied(surfaces: Segment[], obstacles: readonly Obstacle[]): Segment[] {
  let unburied = surfaces.filter(isLongEnough)
  for (const obstacle of obstacles)
    if (obstacle.flags & SOLID && obstacle.isStatic)
      unburied = unburied.flatMap((surface) => removeBuriedPart(surface, obstacle)).filter(isLongEnough)
  return unburied
}

const listObstaclesAt = (world: World, x: number, y: number) => world.obstacles.list(x, x + 1, y, y + 1 + EPSILON)

/** Like `findFootholdSurfaces`, without the shapes that move. */
export function findStillSurfaces(world: World, x: number, y: number): Segment[] {
  const obstacles = listObstaclesAt(world, x, y)
  const surfaces: Segment[] = world.getFlags(x, y + 1) & FLOOR ? [{ x0: x, y0: y + 1, x1: x + 1, y1: y + 1 }] : []
  for (const { polygon, origin, flags, shape } of obstacles) {
    if (!(flags & FLOOR) || shape?.path) continue
    for (const edge of polygon.topSegments) {
      if (!isWalkable(edge)) continue
      const inRow = clipSegmentToRows(translateSegment(edge, origin.x, origin.y), y + EPSILON, y + 1 + EPSILON)
      if (inRow) surfaces.push(cutSegment(inRow, Math.max(x, inRow.x0), Math.min(x + 1, inRow.x1)))
    }
  }
  return selectUnburied(surfaces, obstacles)
}

/** The ground on which a player's feet are in the cell `x`, `y`: no steeper than 45°, and not buried in a solid. */
export function findFootholdSurfaces(world: World, x: number, y: number): Segment[] {
  if (world.getFlags(x, y) & SOLID) return []
  const surfaces = findStillSurfaces(world, x, y)
  if (surfaces.length > 0 || !(world.getFlags(x, y) & MOVING)) return surfaces
  const obstacles = listObstaclesAt(world, x, y)
  // A shape that moves is ground at many heights, of which one stands for all.
  const movingFloors = obstacles.filter(({ flags, shape }) => flags & FLOOR && shape?.path)
  const sweptSurfaces = movingFloors.flatMap((obstacle) => listSweptSurfaces(obstacle, world, x, y))
  return selectUnburied(sweptSurfaces, obstacles).slice(0, 1)
}
