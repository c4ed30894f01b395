import { getDirectionButton, RUN } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'

/** In tiles. Displacements that differ by less are equal. */
const STEP_TOLERANCE = 1e-6
const MAX_COAST_SECONDS = 2
const SETTLE_SECONDS = 1

/** The state at rest after `buttons` are held for `holdTicks`. Null if `start` leaves the ground or does not stop. */
function simulateTap(simulation: Simulation, start: Player, buttons: number, holdTicks: number): Player | null {
  const player = start.clone()
  for (let tick = 0; tick < holdTicks + MAX_COAST_SECONDS * simulation.tickRate; tick++) {
    simulation.step(player, tick < holdTicks ? buttons : 0)
    if (!player.grounded || player.outcome !== 'playing') return null
    if (tick >= holdTicks && player.vx === 0) return player
  }
  return null
}

/** `start` after a pause, in which opposed accumulators that cancel in `vx` decay. It is `start` if that is unsafe. */
function settleState(simulation: Simulation, start: Player): Player {
  return simulateTap(simulation, start, 0, SETTLE_SECONDS * simulation.tickRate) ?? start
}

/** The displacement of one tap, or 0 unless a second tap repeats it. That excludes a tap that a wall cuts short. */
function measureTap(simulation: Simulation, start: Player, runButton: number, holdTicks: number): number {
  for (const direction of [1, -1]) {
    const buttons = getDirectionButton(direction) | runButton
    const first = simulateTap(simulation, start, buttons, holdTicks)
    const second = first && simulateTap(simulation, first, buttons, holdTicks)
    if (!second) continue
    const [distance, secondDistance] = [Math.abs(first.x - start.x), Math.abs(second.x - first.x)]
    const tolerance = STEP_TOLERANCE * simulation.tile
    if (distance > tolerance && Math.abs(distance - secondDistance) < tolerance) return distance
  }
  return 0
}

/**
 * The spacing, in the profile's unit, of the resting positions that taps of up to `maxHoldTicks` reach from `start`.
 * Taps in opposite directions combine, so it is the greatest common divisor of their displacements. It is 0 if there
 * is no room for a tap.
 */
export function measureSmallestStep(simulation: Simulation, start: Player, maxHoldTicks: number): number {
  const runButtons = maxHoldTicks > 1 && simulation.traits.buttons & RUN ? [0, RUN] : [0]
  const tolerance = STEP_TOLERANCE * simulation.tile
  const settled = maxHoldTicks > 1 ? settleState(simulation, start) : start
  let step = 0
  for (const runButton of runButtons)
    for (let holdTicks = 1; holdTicks <= maxHoldTicks; holdTicks++) {
      let remainder = measureTap(simulation, settled, runButton, holdTicks)
      while (remainder > tolerance) [step, remainder] = [remainder, step % remainder]
    }
  return step
}
