import type { FailureReason } from './confirmation'
import type { PlanOptions } from './leg-planner'

/** How an attempt at a leg differs from the first. */
export interface Retry extends PlanOptions {
  /** Starts from this many legs before the one that failed. */
  rewindLegCount?: number
  /** The player waits this long before starting. */
  delayTicks?: number
  /** Jumps over the place of the first failure, taking off this fraction of a jump's length before it. */
  hopFraction?: number
}

const AIMING_RETRIES: readonly Retry[] = [
  { marginFactor: 3 },
  { takeOffShift: 0.25 },
  { takeOffShift: -0.4 },
  { rewindLegCount: 1, marginFactor: 3, delayTicks: 20 },
  { takeOffShift: 0.6, delayTicks: 45 },
]

/** For what moves in the game and is not in the level, such as an enemy. */
const TIMING_RETRIES: readonly Retry[] = [
  { hopFraction: 0.55 },
  { delayTicks: 35, marginFactor: 3 },
  { hopFraction: 0.8 },
  { delayTicks: 80 },
  { rewindLegCount: 1, delayTicks: 55 },
  { delayTicks: 140, hopFraction: 0.55 },
  { rewindLegCount: 1, delayTicks: 115 },
  { delayTicks: 200, takeOffShift: -0.2 },
  { rewindLegCount: 2, delayTicks: 170 },
]

export function listRetries(reason: FailureReason): readonly Retry[] {
  if (reason === 'start' || reason === 'closed') return []
  return reason === 'killed' || reason === 'blocked' ? TIMING_RETRIES : AIMING_RETRIES
}
