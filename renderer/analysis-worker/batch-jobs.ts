import { Analysis } from '@shared/analysis/analysis'
import { createWorld } from '@shared/mechanics'
import { Simulation } from '@shared/physics/simulation'
import { listVerdictChanges, type VerdictChange } from '@shared/analysis/diagnosis/verdict-changes'
import { countVerdicts, type VerdictCounts } from '@shared/analysis/diagnosis/verdict-counts'
import { explainTarget, type Explanation } from '@shared/analysis/fixes/explanation'
import { analyseLevel, tryAnalyseLevel, type AnalysisInput } from '@shared/analysis/diagnosis/level-check'
import { countProblems, listProblems } from '@shared/analysis/diagnosis/problems'
import { RegressionCheck, type DependentLevel } from '@shared/analysis/fixes/regression-check'
import type { InspectedTarget } from '@shared/analysis/diagnosis/problem'
import { analyseFromTrap, getWitnessState } from '@shared/analysis/diagnosis/trap-start'
import { listUnknownCauses, type UnknownCause } from '@shared/analysis/diagnosis/unknown-causes'
import { listUndecodedParameters } from '@shared/physics/undecoded-values'
import type { Status, Target } from '@shared/analysis/report/report'
import type { Point } from '@shared/level/level'
import type { Profile } from '@shared/physics/profile'
import type { LoadedLevel } from './analysis-session'

export interface ExplanationRequest {
  target: Target
  /** The trapped foothold or checkpoint to start from, in place of the level's start. */
  trap?: InspectedTarget & Point
  dependentLevels: DependentLevel[]
}

/** Explains why `request.target` has no proof in the loaded level, and searches for fixes. */
export function* explainInLevel(
  loaded: LoadedLevel | null,
  request: ExplanationRequest,
): Generator<Explanation | void> {
  const { target, trap, dependentLevels } = request
  const start = loaded?.simulation.world.start
  if (!loaded || !start) return yield { miss: null }
  const { simulation, input, analysis } = loaded
  const findings = loaded.findings?.report.settled ? loaded.findings : yield* analyseLevel(input)
  const regressionCheck = new RegressionCheck(input, dependentLevels, findings)
  const question = { terrain: input.level, simulation, report: findings.report, start, target }
  if (!trap) return yield* explainTarget(question, regressionCheck)

  const witnessState = getWitnessState(simulation, trap.kind === 'foothold' ? analysis.getTrapInputs(trap) : null)
  const trapStart = yield* analyseFromTrap(simulation, trap, witnessState)
  if (!trapStart) return yield { miss: null }
  yield* explainTarget({ ...question, ...trapStart, trap: { target: trap, witnessState } }, regressionCheck)
}

export interface LevelCheckRequest {
  input: AnalysisInput
  /** The profile to compare `input.profile` with. */
  baseline: Profile | null
}

export interface LevelCheckSummary {
  goal: Status | null
  /** The goal is reachable only in a state of the game that was not checked. */
  isGoalConditional?: boolean
  errorCount: number
  coinCounts?: VerdictCounts
  unknownCauses?: UnknownCause[]
  /** The placeholder values of the profile that the level uses. */
  undecodedParameters?: string[]
  /** The differences from the baseline profile. */
  changes: VerdictChange[]
}

/** Checks any level with a new analysis, and yields its summary last. */
export function* checkLevel({ input, baseline }: LevelCheckRequest): Generator<LevelCheckSummary | void> {
  const after = yield* analyseLevel(input)
  const before = baseline && (yield* tryAnalyseLevel({ ...input, profile: baseline }))
  const problems = listProblems(after)
  yield {
    goal: after.report.goal?.status ?? null,
    isGoalConditional: after.report.goal?.condition !== undefined,
    errorCount: countProblems(problems, 'error'),
    coinCounts: countVerdicts(after.report).coins,
    unknownCauses: listUnknownCauses(input.level, after.report, problems),
    undecodedParameters: listUndecodedParameters(input.profile, after.simulation.world),
    changes: before ? listVerdictChanges(before, after) : [],
  }
}

/** Bounds the delay that one level's preview adds to the checks of the others. */
const MAX_PREVIEW_SLICE_COUNT = 2000

/** Decides only the goal. The summary's `goal` is null if the level has none, or it is not decided in time. */
export function* previewGoal({ input }: LevelCheckRequest): Generator<LevelCheckSummary | void> {
  const simulation = new Simulation(createWorld(input.level), input.profile)
  const analysis = new Analysis(simulation, { goalOnly: true, skipWindows: true, effort: input.effort })
  const slices = analysis.runUntilSettled()
  for (let count = 0; count < MAX_PREVIEW_SLICE_COUNT && !slices.next().done; count++) yield
  const { goal } = analysis.getReport()
  const status = goal && goal.status !== 'unknown' ? goal.status : null
  yield { goal: status, isGoalConditional: goal?.condition !== undefined, errorCount: 0, changes: [] }
}
