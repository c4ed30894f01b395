import { getHorizontalInput } from '../buttons'
import type { Collider } from '../collider'
import type { Player } from '../player'

/** Counts down a wall jump's steering lock, updates `facing`, and returns this tick's direction: −1, 0 or 1. */
export function updateSteering(player: Player, buttons: number): number {
  const direction = player.steeringLockTicks > 0 ? player.facing : getHorizontalInput(buttons)
  if (player.steeringLockTicks > 0) player.steeringLockTicks--
  if (direction !== 0) player.facing = direction
  return direction
}

/** Whether an airborne player is flush with a wall on the side of `direction`. */
export function isPressingWall(player: Player, direction: number, collider: Collider): boolean {
  return !player.grounded && direction !== 0 && collider.isNearWall(player, direction, 0)
}

/** The side of a wall within `reach`, or 0 if there is none. Between two walls it is the side that is faced. */
export function findWallSide(player: Player, reach: number, collider: Collider): number {
  if (collider.isNearWall(player, player.facing, reach)) return player.facing
  return collider.isNearWall(player, -player.facing, reach) ? -player.facing : 0
}

/** The horizontal part of a jump from the wall on `side`. */
export function pushOffWall(player: Player, side: number, speed: number, lockTicks: number): void {
  player.facing = -side
  player.vx = speed === 0 ? 0 : -side * speed
  player.steeringLockTicks = lockTicks
}
