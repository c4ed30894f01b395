import type { Point } from '../../level/level'
import type { Observation } from '../observation'

/** In pixels. A move is a teleport if the velocity leaves this much of it unexplained. */
const MIN_TELEPORT_DISTANCE = 4
/** A later teleport is a respawn, or part of an opening animation. */
const MAX_START_DELAY_TICKS = 10

/** The position of the player's body after the scripts have placed it, and before it falls. */
export function findStartPosition({ playerStates }: Observation, tickRate: number): Point | undefined {
  let start = playerStates.at(0)?.position
  for (const [tick, { position, velocity }] of playerStates.slice(1, MAX_START_DELAY_TICKS).entries()) {
    const previous = playerStates[tick]
    const speed = Math.max(...[velocity, previous.velocity].map(({ x, y }) => Math.hypot(x, y)))
    const distance = Math.hypot(position.x - previous.position.x, position.y - previous.position.y)
    if (distance > speed / tickRate + MIN_TELEPORT_DISTANCE) start = position
  }
  return start
}
