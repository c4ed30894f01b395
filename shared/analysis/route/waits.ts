import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { hasMovers } from './rides'

/** Ticks without a button, from `startTick` up to the departure on `endTick`. The player is at rest by then. */
export interface Wait {
  startTick: number
  endTick: number
}

export const isAtRest = ({ grounded, vx, heldButtons }: Player): boolean => grounded && vx === 0 && heldButtons === 0

/** The waits in `inputs`. There are none in a level where nothing moves, since no departure depends on the time. */
export function findWaits(simulation: Simulation, startState: Player, inputs: readonly number[]): Wait[] {
  if (!hasMovers(simulation.world) || !inputs.some((buttons, tick) => buttons && inputs[tick - 1] === 0)) return []
  const waits: Wait[] = []
  const player = startState.clone()
  let restTick = 0
  for (let tick = 0; tick < inputs.length; tick++) {
    if (!isAtRest(player)) restTick = tick + 1
    else if (inputs[tick] !== 0 && tick > 0) waits.push({ startTick: Math.min(restTick, tick), endTick: tick })
    simulation.step(player, inputs[tick])
  }
  return waits
}

/** The inputs from the departure of `wait`, if that is `shift` ticks later. The departure of `next` keeps its time. */
export function getInputsAfterWait(
  inputs: readonly number[],
  wait: Wait,
  next: Wait | undefined,
  shift: number,
): number[] {
  if (!next) return inputs.slice(wait.endTick)
  const idleInputs = Array<number>(Math.max(0, next.endTick - next.startTick - shift)).fill(0)
  return [...inputs.slice(wait.endTick, next.startTick), ...idleInputs, ...inputs.slice(next.endTick)]
}
