import type { Report } from '../../analysis/report/report'
import { createSettledAnalysis } from '../../analysis/testing/analyse'
import type { Level } from '../../level/level'
import { findPreset } from '../../physics/presets'
import { Simulation } from '../../physics/simulation'
import { createWorld } from '../../mechanics'

/** The search spends its whole budget on a goal that stays unknown, so the budget is small. */
const EFFORT = 0.005

/** Analyses `level` with the `modern` preset. */
export function getReport(level: Level, effort = EFFORT): Report {
  const simulation = new Simulation(createWorld(level), findPreset('modern')!)
  return createSettledAnalysis(simulation, { effort, skipWindows: true }).getReport()
}
