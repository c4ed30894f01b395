import { JUMP, RIGHT, RUN } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { SeededRandom } from '../../testing/seeded-random'

const FAR_LEDGE_WIDTH = 8
const MAX_RISE = 3
const MAX_HOLD_TICKS = 45
const MAX_RUN_TICKS = 400

export interface OneJumpRoom {
  ledgeWidth: number
  gapWidth: number
  /** Rows by which the far ledge is higher. Negative for a drop. */
  rise: number
  /** Empty rows above the higher ledge. */
  clearance: number
  /** The roof's cell: solid, a hazard, or empty for no roof. */
  roof: '#' | '^' | '.'
}

export function generateRoom(random: SeededRandom): OneJumpRoom {
  return {
    ledgeWidth: 2 + random.nextInteger(12),
    gapWidth: 1 + random.nextInteger(6),
    rise: random.pickItem(0, 0, 1, 2, -1, -2, -MAX_RISE),
    clearance: 2 + random.nextInteger(5),
    roof: random.pickItem('#', '^', '^', '.'),
  }
}

/** A text level with the start on one ledge, the goal at the end of another, and a bottomless gap between them. */
export function createRoomRows({ ledgeWidth, gapWidth, rise, clearance, roof }: OneJumpRoom): string[] {
  const nearRow = 1 + clearance + Math.max(0, rise)
  const farRow = nearRow - rise
  const rows = [roof.repeat(ledgeWidth + gapWidth + FAR_LEDGE_WIDTH)]
  for (let y = 1; y <= Math.max(nearRow, farRow) + 1; y++) {
    const nearCells = y >= nearRow ? '#'.repeat(ledgeWidth) : (y === nearRow - 1 ? 'P' : '').padEnd(ledgeWidth, '.')
    const farCells =
      y >= farRow ? '#'.repeat(FAR_LEDGE_WIDTH) : (y === farRow - 1 ? 'G' : '').padStart(FAR_LEDGE_WIDTH, '.')
    rows.push(nearCells + '.'.repeat(gapWidth) + farCells)
  }
  return rows
}

function winsWithJump(simulation: Simulation, takeOffState: Player, steering: number, holdTicks: number): boolean {
  const player = takeOffState.clone()
  for (let tick = 0; tick < MAX_RUN_TICKS && player.outcome === 'playing'; tick++)
    simulation.step(player, tick < holdTicks ? steering | JUMP : steering)
  return player.outcome === 'won'
}

/**
 * By brute force: the longest interval of press ticks that win while RIGHT is held from the start, over all hold lengths,
 * running and walking. Only presses from the ground or within the coyote time count.
 */
export function measureSingleJumpWindow(simulation: Simulation): number {
  const { coyoteTicks } = simulation.motion.createEnvelope(false)
  let widestTicks = 0
  for (const steering of new Set([RIGHT, RIGHT | (simulation.traits.buttons & RUN)])) {
    const states: Player[] = []
    const player = simulation.spawn()
    for (let airborneTicks = 0; airborneTicks <= coyoteTicks && states.length < MAX_RUN_TICKS;) {
      states.push(player.clone())
      simulation.step(player, steering)
      if (!player.grounded) airborneTicks++
    }
    for (let holdTicks = 1; holdTicks <= MAX_HOLD_TICKS; holdTicks++) {
      let runTicks = 0
      for (const state of states) {
        runTicks = winsWithJump(simulation, state, steering, holdTicks) ? runTicks + 1 : 0
        widestTicks = Math.max(widestTicks, runTicks)
      }
    }
  }
  return widestTicks
}
