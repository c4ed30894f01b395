import { Analysis } from '@shared/analysis/analysis'
import { createFindings, type AnalysisInput } from '@shared/analysis/diagnosis/level-check'
import type { Problem } from '@shared/analysis/diagnosis/problem'
import { listProblems } from '@shared/analysis/diagnosis/problems'
import type { Report } from '@shared/analysis/report/report'
import { getBoundsRegion } from '@shared/level/geometry'
import { createWorld } from '@shared/mechanics'
import { Simulation } from '@shared/physics/simulation'

export interface WorldCheck {
  report: Report
  problems: Problem[]
}

const SLICES_PER_PENDING_TEST = 50

/**
 * Checks the composed level of a world. Traps and windows take most of the time, so it also yields an unsettled report
 * once every foothold has a verdict.
 */
export function* checkWorld(input: AnalysisInput): Generator<WorldCheck | void> {
  const { level, profile, effort, smallestWindowTicks } = input
  const simulation = new Simulation(createWorld(level), profile)
  const analysis = new Analysis(simulation, { effort, smallestWindowTicks })
  function createCheck(): WorldCheck {
    const report = analysis.getReport()
    return { report, problems: listProblems(createFindings(input, simulation, report)) }
  }
  const task = analysis.runUntilSettled()
  let hasResponded = false
  for (let sliceCount = 1; !task.next().done; sliceCount++) {
    const isDue = !hasResponded && sliceCount % SLICES_PER_PENDING_TEST === 0
    if (isDue && !analysis.isPendingIn(getBoundsRegion(level))) {
      hasResponded = true
      yield createCheck()
    } else yield
  }
  yield createCheck()
}
