import { RUN, getDirectionButton } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { ReachEstimator } from './reach-estimator'

const MAX_BRAKING_TICKS = 600
/** Below the speed gained in this many ticks, braking could reverse the direction, so friction is used instead. */
const MIN_BRAKING_SPEED_TICKS = 1.5
const MAX_WALK_TICKS = 20_000
/** A walk is blocked after this many consecutive ticks without a change in `x`. */
const MAX_STATIONARY_TICKS = 8

const isAtRest = (simulation: Simulation, player: Player): boolean =>
  player.grounded && player.vx === 0 && player.frozenTicks === 0 && !simulation.isControlled(player)

/** Whether `player` has neither died nor won, and touches no unmodelled cell. */
export const isInModelledPlay = (simulation: Simulation, player: Player): boolean =>
  player.outcome === 'playing' && !simulation.collider.touchesUnmodelled(player)

/** Steps the grounded `player` until it is at rest. Returns the inputs, or null if it leaves the floor or is unsafe. */
export function brakeToRest(simulation: Simulation, estimator: ReachEstimator, player: Player): number[] | null {
  const minBrakingSpeed = MIN_BRAKING_SPEED_TICKS * estimator.groundAcceleration
  const inputs: number[] = []
  // The last tick holds no button, so that the next jump input is a new press.
  while (!isAtRest(simulation, player) || player.heldButtons !== 0) {
    const dx = estimator.getDx(player)
    const buttons = Math.abs(dx) > minBrakingSpeed ? getDirectionButton(-dx) : 0
    simulation.step(player, buttons)
    inputs.push(buttons)
    if (!player.grounded || !isInModelledPlay(simulation, player) || inputs.length > MAX_BRAKING_TICKS) return null
  }
  return inputs
}

/** Inputs that run from `startState` until `x` passes `targetX` (profile units), the floor ends or a wall blocks. */
export function getWalkInputs(simulation: Simulation, startState: Player, targetX: number): number[] {
  const player = startState.clone()
  const direction = Math.sign(targetX - player.x)
  const buttons = getDirectionButton(direction) | (simulation.traits.buttons & RUN)
  const inputs: number[] = []
  let stationaryTicks = 0
  while ((targetX - player.x) * direction > 0 && inputs.length < MAX_WALK_TICKS) {
    const previousX = player.x
    simulation.step(player, buttons)
    if (!player.grounded || player.outcome === 'dead' || simulation.collider.touchesUnmodelled(player)) break
    inputs.push(buttons)
    const isStationary = player.x === previousX && player.frozenTicks === 0
    stationaryTicks = isStationary ? stationaryTicks + 1 : 0
    if (player.outcome === 'won' || stationaryTicks >= MAX_STATIONARY_TICKS) break
  }
  return inputs
}

/** Inputs that stand still from `startState` for `maxTicks`, or for as long as that is safe. */
export function getWaitInputs(simulation: Simulation, startState: Player, maxTicks: number): number[] {
  const player = startState.clone()
  const inputs: number[] = []
  while (inputs.length < Math.min(maxTicks, MAX_WALK_TICKS)) {
    simulation.step(player, 0)
    if (!isInModelledPlay(simulation, player)) break
    inputs.push(0)
  }
  return inputs
}
