import { DASH } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { getPressedButtons } from './presses'
import type { TimingWindowEvaluator } from './timing-window-evaluator'

/** In tiles. Water up to this far below a hop may offer a swim instead. */
const WATER_DISTANCE_TILES = 4

/** Whether `player` swims, or would within `WATER_DISTANCE_TILES` below. */
function isOverWater(simulation: Simulation, player: Player): boolean {
  if (simulation.isControlled(player)) return false
  const lowered = player.clone()
  for (let depth = 0; depth <= WATER_DISTANCE_TILES * simulation.world.cellsPerTile; depth++) {
    lowered.y = player.y + depth * simulation.tile
    if (simulation.isSupported(lowered)) return true
  }
  return false
}

/**
 * Whether the hop `inputs` is of a kind whose windows are widened only by hill climbing, and may be well under the
 * widest: it has several air moves or wall jumps, or the player can swim on its way.
 */
export function isSearchedLocally({ context, startState }: TimingWindowEvaluator, inputs: readonly number[]): boolean {
  const { simulation } = context
  const player = startState.clone()
  let hasPressed = false
  let airMoveCount = 0
  for (const [tick, buttons] of inputs.entries()) {
    if (player.grounded) [hasPressed, airMoveCount] = [false, 0]
    const pressedButtons = getPressedButtons(inputs, tick)
    // The first jump of a flight is its take-off, even in coyote time.
    if (pressedButtons & DASH || (pressedButtons && hasPressed)) airMoveCount++
    if (airMoveCount > 1) return true
    hasPressed ||= pressedButtons !== 0
    simulation.step(player, buttons)
    if (isOverWater(simulation, player)) return true
  }
  return false
}
