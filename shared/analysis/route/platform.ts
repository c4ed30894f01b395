import { UNMODELLED, MAY_KILL, SHAPE, SOLID } from '../../level/cells'
import type { Point } from '../../level/level'
import { getShapeBounds } from '../../level/shapes'
import type { Mover } from '../../mechanics/mover'
import { MIN_PENETRATION } from '../../physics/tolerances'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { PositionBounds } from '../../state-space/position-bounds'
import { isInModelledPlay, getWalkInputs } from '../search/walking'
import { isNearShape, isStandingWithin, traceGround, type Ground } from './ground'
import { placePlayer } from './placement'
import { findRide, getRideBounds } from './rides'
import { getHazardFlags } from './still-geometry'

/** In cells: feet this far below the top of a cell are in its row. */
const ROW_INSET = 0.011
const MAX_TRACED_TILES = 512

/** Connected ground that a Small player can walk along. */
export interface Platform {
  /** The positions that stand on it. */
  bounds: Ground
  cellCount: number
  /** Set if it moves. `bounds` then covers its whole path. */
  mover?: Mover
}

/** The positions that stand in one foothold. */
export function getFootholdBounds({ world, traits, tile }: Simulation, { x, y }: Point): PositionBounds {
  const y0 = world.getFlags(x, y) & SHAPE ? y + ROW_INSET : y + 1
  return { x0: x - traits.width / tile + MIN_PENETRATION, x1: x + 1 - MIN_PENETRATION, y0, y1: y + 1 }
}

/**
 * The platform that contains the foothold `cell`. Hazards and hatched cells end it, and power-ups do not.
 * `template` decides which doors are open.
 */
export function findPlatform(simulation: Simulation, cell: Point, template?: Player): Platform {
  const mover = findRide(simulation, cell)?.mover
  if (mover) return { bounds: getRideBounds(simulation, mover), cellCount: getShapeBounds(mover.shape).width, mover }
  const rowPlatform = findRowPlatform(simulation, cell)
  if (!isNearShape(simulation, rowPlatform.bounds)) return rowPlatform
  const player = placePlayer(simulation, cell, template)
  if (!player?.grounded) return { bounds: getFootholdBounds(simulation, cell), cellCount: 1 }
  const bounds = traceGround(simulation, player, MAX_TRACED_TILES * simulation.world.cellsPerTile)
  return { bounds, cellCount: bounds.x1 - bounds.x0 }
}

export function isStandingOn(simulation: Simulation, player: Player, { bounds, mover }: Platform): boolean {
  if (player.carrierIndex !== (mover?.shapeIndex ?? -1)) return false
  return mover ? player.outcome === 'playing' : isStandingWithin(simulation, player, bounds)
}

/** Like `findPlatform`, as if there were no shapes. */
function findRowPlatform(simulation: Simulation, cell: Point): Platform {
  const { world, traits, tile } = simulation
  const { y } = cell
  const topRow = Math.floor(y + 1 - traits.height / tile + MIN_PENETRATION)
  const blockingFlags = SOLID | MAY_KILL | UNMODELLED | getHazardFlags(world)
  const isBlocked = (x: number) =>
    (world.getFlagsInRect(x, x, topRow, y) & blockingFlags) !== 0 || (world.getFlags(x, y + 1) & UNMODELLED) !== 0
  if (isBlocked(cell.x)) return { bounds: getFootholdBounds(simulation, cell), cellCount: 1 }

  let left = cell.x
  while (world.isFoothold(left - 1, y) && !isBlocked(left - 1)) left--
  let right = cell.x
  while (world.isFoothold(right + 1, y) && !isBlocked(right + 1)) right++
  const x0 = isBlocked(left - 1) ? left : getFootholdBounds(simulation, { x: left, y }).x0
  const x1 = isBlocked(right + 1) ? right + 1 - traits.width / tile : getFootholdBounds(simulation, { x: right, y }).x1
  return { bounds: { x0, x1, y0: y + 1, y1: y + 1 }, cellCount: right - left + 1 }
}

/** Whether `startState` stands in the foothold `cell`, gets there alive by walking, or rides a platform that goes there. */
export function canWalkTo(simulation: Simulation, startState: Player, cell: Point): boolean {
  const ride = findRide(simulation, cell)
  if (ride) return startState.carrierIndex === ride.mover.shapeIndex
  const bounds = getFootholdBounds(simulation, cell)
  const player = startState.clone()
  const hasArrived = () => isStandingWithin(simulation, player, bounds) && isInModelledPlay(simulation, player)
  if (hasArrived()) return true
  // On a slope, the feet are in the cell's row over only a part of `bounds`.
  const farX = player.x / simulation.tile < (bounds.x0 + bounds.x1) / 2 ? bounds.x1 : bounds.x0
  for (const buttons of getWalkInputs(simulation, player, farX * simulation.tile)) {
    simulation.step(player, buttons)
    if (hasArrived()) return true
  }
  return false
}
