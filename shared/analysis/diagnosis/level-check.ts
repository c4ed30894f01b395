import { InputError } from '../../errors'
import type { Level } from '../../level/level'
import type { Profile } from '../../physics/profile'
import { Simulation } from '../../physics/simulation'
import { createWorld } from '../../mechanics'
import { type WorldSource } from '../../physics/world'
import { Analysis } from '../analysis'
import type { Report } from '../report/report'
import { replayRoute } from './feet-paths'
import type { Findings } from './problems'
import { runAnalysis, type Task } from './tasks'

/** A level without its art, and every setting that its verdicts and problems depend on. */
export interface AnalysisInput {
  level: WorldSource & Pick<Level, 'marks' | 'runs' | 'isImported'>
  profile: Profile
  smallestWindowTicks: number
  effort: number
}

export function createFindings(input: AnalysisInput, simulation: Simulation, report: Report): Findings {
  const { level, smallestWindowTicks } = input
  const route = report.goal && replayRoute(simulation, report.goal)
  return { level, simulation, report, route, smallestWindowTicks }
}

/** Runs a complete analysis from the level's start. Throws InputError if the player cannot spawn. */
export function* analyseLevel(input: AnalysisInput): Task<Findings> {
  const simulation = new Simulation(createWorld(input.level), input.profile)
  const { effort, smallestWindowTicks } = input
  const analysis = new Analysis(simulation, { effort, smallestWindowTicks })
  const report = yield* runAnalysis(analysis)
  return { ...createFindings(input, simulation, report), getTrapInputs: (cell) => analysis.getTrapInputs(cell) }
}

/** Like `analyseLevel`, but returns null if the player cannot spawn. */
export function* tryAnalyseLevel(input: AnalysisInput): Task<Findings | null> {
  try {
    return yield* analyseLevel(input)
  } catch (error) {
    if (error instanceof InputError) return null
    throw error
  }
}
