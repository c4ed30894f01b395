import type { Simulation } from '../physics/simulation'
import { stepBody, type PlaytestBody } from './body'

/** In ticks. Prevents floating-point error in the accumulator from delaying a tick. */
const ACCUMULATOR_TOLERANCE = 1e-9

/** A second body that receives the player's buttons, and runs at its own profile's tick rate. */
export interface Ghost {
  readonly body: PlaytestBody
  /** The fraction of a tick that has not been simulated yet. */
  readonly tickAccumulator: number
  /** The union of the buttons since its last tick, so that a ghost with a lower tick rate misses no press. */
  readonly pendingButtons: number
}

export const createGhost = (body: PlaytestBody | null): Ghost | null =>
  body && { body, tickAccumulator: 0, pendingButtons: 0 }

/** Advances `ghost` by the duration of one player tick at `tickRate`. */
export function advanceGhost(ghost: Ghost, simulation: Simulation, tickRate: number, buttons: number): Ghost {
  let { body } = ghost
  let tickAccumulator = ghost.tickAccumulator + simulation.tickRate / tickRate
  let pendingButtons = ghost.pendingButtons | buttons
  while (tickAccumulator >= 1 - ACCUMULATOR_TOLERANCE) {
    body = stepBody(simulation, body, pendingButtons | buttons)
    tickAccumulator--
    pendingButtons = 0
  }
  return { body, tickAccumulator, pendingButtons }
}
