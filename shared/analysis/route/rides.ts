import { FLOOR, MOVING, SOLID } from '../../level/cells'
import { intersectRegions } from '../../level/geometry'
import type { Point, Region } from '../../level/level'
import { getPathBounds } from '../../level/path'
import { getSweptBounds } from '../../level/shape-index'
import { getMovers, type Mover } from '../../mechanics/mover'
import { isWalkable } from '../../physics/convex-polygon'
import { findStillSurfaces } from '../../physics/foothold-surfaces'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { EPSILON, MIN_PENETRATION } from '../../physics/tolerances'
import type { World } from '../../physics/world'
import type { PositionBounds } from '../../state-space/position-bounds'

const MAX_PATH_SAMPLE_COUNT = 2000

/** A moving floor at one time. */
export interface Ride {
  mover: Mover
  pathTick: number
}

export const hasMovers = ({ presentFlags }: World): boolean => (presentFlags & MOVING) !== 0

export function getMover({ world, tickRate }: Simulation, shapeIndex: number): Mover | undefined {
  return shapeIndex < 0 ? undefined : getMovers(world, tickRate).get(shapeIndex)
}

/** The shapes with a path that overlap `region` at some time. */
export function listMoversIn({ world, tickRate }: Simulation, region: Region): Mover[] {
  if (!hasMovers(world)) return []
  return [...getMovers(world, tickRate).values()].filter(({ shape }) => intersectRegions(getSweptBounds(shape), region))
}

/** The bounding box of the ground on `mover`, at the shape's own position. Null if it is no floor. */
export function getTopBounds({ obstacles }: Mover): PositionBounds | null {
  const edges = obstacles.flatMap(({ flags, polygon }) => (flags & FLOOR ? polygon.topSegments.filter(isWalkable) : []))
  if (edges.length === 0) return null
  const xs = edges.flatMap(({ x0, x1 }) => [x0, x1])
  const ys = edges.flatMap(({ y0, y1 }) => [y0, y1])
  return { x0: Math.min(...xs), x1: Math.max(...xs), y0: Math.min(...ys), y1: Math.max(...ys) }
}

/** The positions that stand on the floor `mover` while its offset is within `offsets`. By default, that is always. */
export function getRideBounds(
  { traits, tile }: Simulation,
  mover: Mover,
  offsets: Point & Partial<Region> = getPathBounds(mover.timeline.path),
): PositionBounds {
  const { x0, x1, y0, y1 } = getTopBounds(mover)!
  const { x, y, width = 0, height = 0 } = offsets
  return {
    x0: x0 + x - traits.width / tile + MIN_PENETRATION,
    x1: x1 + x + width - MIN_PENETRATION,
    y0: y0 + y,
    y1: y1 + y + height,
  }
}

/** Whether the only ground in the foothold `x`, `y` is that of shapes that move. */
export const isRideCell = (world: World, { x, y }: Point): boolean =>
  (world.getFlags(x, y) & MOVING) !== 0 && world.isFoothold(x, y) && findStillSurfaces(world, x, y).length === 0

/** The floor that passes through `cell`, when it is most nearly centred on it. Null if the cell has still ground. */
export function findRide(simulation: Simulation, cell: Point): Ride | null {
  if (!isRideCell(simulation.world, cell)) return null
  let bestRide: Ride | null = null
  let minCost = Infinity
  for (const mover of listMoversIn(simulation, { x: cell.x, y: cell.y, width: 1, height: 2 })) {
    const top = getTopBounds(mover)
    const { timeline } = mover
    const stride = Math.ceil(timeline.periodTicks / MAX_PATH_SAMPLE_COUNT)
    for (let pathTick = 0; top && pathTick < timeline.periodTicks; pathTick += stride) {
      const { x, y } = timeline.getOffset(pathTick)
      const isInColumn = top.x0 + x < cell.x + 1 && top.x1 + x > cell.x
      const isInRow = top.y0 + y <= cell.y + 1 + EPSILON && top.y1 + y > cell.y + EPSILON
      // Of equally centred positions, the highest is taken.
      const cost = Math.abs((top.x0 + top.x1) / 2 + x - cell.x - 0.5) + top.y0 + y
      if (!isInColumn || !isInRow || cost >= minCost) continue
      minCost = cost
      bestRide = { mover, pathTick }
    }
  }
  return bestRide
}

/** Sets the time to that of `ride`, and stands `player` on it with the centre as near to `centreX` as its top allows. */
export function placeOnRide(
  simulation: Simulation,
  player: Player,
  { mover, pathTick }: Ride,
  centreX: number,
): boolean {
  const { collider, tile } = simulation
  mover.setPathTick(player, pathTick)
  const { x, y } = mover.getOffset(player)
  const top = getTopBounds(mover)!
  player.x = Math.max(top.x0 + x, Math.min(centreX, top.x1 + x)) * tile - collider.width / 2
  player.y = (top.y0 + y - MIN_PENETRATION) * tile - player.height
  player.vx = player.vy = 0
  player.grounded = collider.moveY(player, (top.y1 - top.y0 + 2 * MIN_PENETRATION) * tile)
  simulation.finishPlacement(player)
  return player.grounded && !(collider.getPlayerFlags(player) & SOLID)
}
