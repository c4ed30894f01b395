import { isSamePoint } from '../level/geometry'
import type { Point, SavedRun } from '../level/level'
import { formatInputs, parseInputs } from '../physics/buttons'
import type { Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'

export type RunResult = Pick<SavedRun, 'outcome' | 'end'>

export interface RunCheck extends RunResult {
  name: string
  holds: boolean
  /** Describes the actual result, and the saved result if it differs. */
  message: string
}

/** Simulates `inputs` from the level's start, and stops at a death or a win. */
export function playInputs(
  simulation: Simulation,
  inputs: Iterable<number>,
  onTick?: (player: Player) => void,
): Player {
  const player = simulation.spawn()
  for (const buttons of inputs) {
    if (player.outcome !== 'playing') break
    simulation.step(player, buttons)
    onTick?.(player)
  }
  return player
}

/** The cell that contains the centre of the box's bottom edge. */
export function getFeetCell({ collider }: Simulation, player: Player): Point {
  return {
    x: collider.getFirstCellIndex(player.x + collider.width / 2),
    y: collider.getLastCellIndex(player.y + player.height),
  }
}

function replayToResult(simulation: Simulation, inputs: Iterable<number>): RunResult {
  const player = playInputs(simulation, inputs)
  return { outcome: player.outcome, end: getFeetCell(simulation, player) }
}

const OUTCOME_VERBS = { playing: 'ends', dead: 'dies', won: 'wins' }

export const describeRunResult = ({ outcome, end }: RunResult): string =>
  `${OUTCOME_VERBS[outcome]} at ${end.x}, ${end.y}`

export const describeRunChange = (actual: RunResult, saved: RunResult): string =>
  `${describeRunResult(actual)}, but as saved it ${describeRunResult(saved)}`

export const isSameRunResult = (a: RunResult, b: RunResult): boolean =>
  a.outcome === b.outcome && isSamePoint(a.end, b.end)

export const recordRun = (simulation: Simulation, name: string, inputs: Uint8Array): SavedRun => ({
  name,
  inputs: formatInputs(inputs),
  ...replayToResult(simulation, inputs),
})

/** Replays each of `runs`. A run holds if its outcome and end cell are unchanged. */
export function checkRuns(simulation: Simulation, runs: readonly SavedRun[]): RunCheck[] {
  return runs.map((run) => {
    const actual = replayToResult(simulation, parseInputs(run.inputs))
    const holds = isSameRunResult(actual, run)
    const message = holds ? describeRunResult(actual) : describeRunChange(actual, run)
    return { name: run.name, holds, message, ...actual }
  })
}
