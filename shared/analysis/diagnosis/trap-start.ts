import type { Point } from '../../level/level'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { playInputs } from '../../playtest/runs'
import { Analysis } from '../analysis'
import type { Report } from '../report/report'
import { findStandingCellOnLedge } from './connected-ground'
import { runAnalysis, type Task } from './tasks'
import { PlacingSimulation } from './placing-simulation'

/** What a player can reach from a trap. `simulation` places players in the witness's state. */
export interface TrapStart {
  simulation: Simulation
  start: Point
  report: Report
}

/** The state in which `witnessInputs` end, or null without a witness. */
export const getWitnessState = (simulation: Simulation, witnessInputs?: Uint8Array | null): Player | null =>
  witnessInputs ? playInputs(simulation, witnessInputs) : null

/** Analyses the level from `cell` in `witnessState`. Returns null if the body fits nowhere on the ledge of `cell`. */
export function* analyseFromTrap(
  { world, profile }: Simulation,
  cell: Point,
  witnessState: Player | null,
): Task<TrapStart | null> {
  const simulation = new PlacingSimulation(world, profile, witnessState)
  const start = findStandingCellOnLedge(simulation, cell)
  if (!start) return null
  const report = yield* runAnalysis(new Analysis(simulation, { start, skipWindows: true }))
  return { simulation, start, report }
}
