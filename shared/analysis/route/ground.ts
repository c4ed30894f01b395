import { SHAPE } from '../../level/cells'
import type { Point } from '../../level/level'
import { clamp } from '../../numbers'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { PositionBounds } from '../../state-space/position-bounds'
import { getPlayerBounds } from '../search/search-problem'
import { listHazardZones } from './hazard-zones'
import { findCarrier, getHazardFlags, getHurtboxRegion, getStillFlags } from './still-geometry'

/** All in cells. */
const TRACE_STEP = 1 / 8
/** The ends of the ground are found to within this distance. */
const MIN_TRACE_STEP = 1 / 2048
const HEIGHT_TOLERANCE = 0.01
const POSITION_TOLERANCE = 1e-6
/** The largest distance between the ground and its outline, which cuts the corners between two samples. */
const OUTLINE_TOLERANCE = TRACE_STEP

/** Positions in which a player stands. */
export interface Ground extends PositionBounds {
  /** Samples of the left edge and the feet, in ascending x. Without it, any position within the bounds counts. */
  outline?: Point[]
}

/** The y of the feet of a player whose left edge is at `x`, or at the nearest end of `ground`. */
export function getGroundY({ outline, y1 }: Ground, x: number): number {
  if (!outline) return y1
  let low = 0
  let high = outline.length - 1
  while (high - low > 1) {
    const middle = (low + high) >> 1
    if (outline[middle].x <= x) low = middle
    else high = middle
  }
  const [left, right] = [outline[low], outline[high]]
  return left.y + (right.y - left.y) * clamp((x - left.x) / (right.x - left.x), 0, 1)
}

export function isStandingWithin({ tile }: Simulation, player: Player, ground: Ground): boolean {
  if (!player.grounded || player.outcome !== 'playing') return false
  const x = player.x / tile
  const feetY = (player.y + player.height) / tile
  if (x < ground.x0 - POSITION_TOLERANCE || x > ground.x1 + POSITION_TOLERANCE) return false
  if (ground.outline) return Math.abs(feetY - getGroundY(ground, x)) < OUTLINE_TOLERANCE
  return feetY > ground.y0 - HEIGHT_TOLERANCE && feetY < ground.y1 + HEIGHT_TOLERANCE
}

/** Moves `player` onto `ground` with the left edge at `x`. Returns false if nothing supports the body there. */
export function placeOnGround({ collider, tile }: Simulation, player: Player, ground: Ground, x: number): boolean {
  const y = getGroundY(ground, x)
  const topY = ground.outline ? y - OUTLINE_TOLERANCE : ground.y0 - HEIGHT_TOLERANCE
  player.x = x * tile
  player.y = topY * tile - player.height
  player.grounded = collider.moveY(player, (y - topY + OUTLINE_TOLERANCE) * tile)
  return player.grounded
}

/** Whether a shape may touch a standing body within `bounds`, or one cell beyond them. */
export function isNearShape({ world, traits, tile }: Simulation, { x0, x1, y0, y1 }: PositionBounds): boolean {
  if (!(world.presentFlags & SHAPE)) return false
  const right = Math.ceil(x1 + traits.width / tile)
  const top = Math.floor(y0 - traits.bigHeight / tile)
  return (world.getFlagsInRect(Math.floor(x0) - 1, right, top, Math.floor(y1)) & SHAPE) !== 0
}

/** Moves the grounded `player` by `dx`. Returns whether it still stands, unhurt, and on the shape `carrierIndex`. */
function tryWalk(simulation: Simulation, player: Player, dx: number, carrierIndex?: number): boolean {
  const { collider } = simulation
  if (collider.moveX(player, dx) || !collider.snapToFloor(player, player.y, dx)) return false
  if (getStillFlags(simulation, getHurtboxRegion(simulation, player), player) & getHazardFlags(simulation.world))
    return false
  return !collider.touchesUnmodelled(player) && findCarrier(simulation, player)?.shapeIndex === carrierIndex
}

function traceSide(simulation: Simulation, start: Player, direction: number, maxDistance: number): Point[] {
  const { tile } = simulation
  const carrierIndex = findCarrier(simulation, start)?.shapeIndex
  const isInHazardZone = (player: Player) =>
    simulation.collider.getCellFlags(player) & SHAPE &&
    listHazardZones(simulation, getPlayerBounds(simulation, player)).length > 0
  const mayEnterZone = isInHazardZone(start)
  const samples: Point[] = []
  const player = start.clone()
  const next = start.clone()
  for (let step = TRACE_STEP, distance = 0; step >= MIN_TRACE_STEP && distance < maxDistance;) {
    if (
      tryWalk(simulation, next.copyFrom(player), direction * step * tile, carrierIndex) &&
      (mayEnterZone || !isInHazardZone(next))
    ) {
      player.copyFrom(next)
      samples.push({ x: player.x / tile, y: (player.y + player.height) / tile })
      distance += step
      if (step === TRACE_STEP) continue
    }
    step /= 2
  }
  return samples
}

/**
 * The ground that the standing `player` can walk along, for up to `maxDistance` cells each way, in a world with shapes.
 * It is traced with the collider, so it holds for that player's body, open doors and time. Safe ground ends where a moving
 * hazard can come.
 */
export function traceGround(simulation: Simulation, player: Player, maxDistance: number): Ground {
  const { tile } = simulation
  const outline = [
    ...traceSide(simulation, player, -1, maxDistance).reverse(),
    { x: player.x / tile, y: (player.y + player.height) / tile },
    ...traceSide(simulation, player, 1, maxDistance),
  ]
  const y0 = outline.reduce((min, { y }) => Math.min(min, y), Infinity)
  const y1 = outline.reduce((max, { y }) => Math.max(max, y), -Infinity)
  const bounds = { x0: outline[0].x - MIN_TRACE_STEP, x1: outline[outline.length - 1].x + MIN_TRACE_STEP, y0, y1 }
  return y1 - y0 < HEIGHT_TOLERANCE ? bounds : { ...bounds, outline }
}
