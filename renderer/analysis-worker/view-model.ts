import { mergeStaleVerdicts, type MergedReport } from '@shared/analysis/presentation/stale-verdicts'
import type { ReplayedRoute } from '@shared/analysis/diagnosis/feet-paths'
import type { Problem } from '@shared/analysis/diagnosis/problem'
import { countProblems, listProblems, type Findings } from '@shared/analysis/diagnosis/problems'
import { countVerdicts } from '@shared/analysis/diagnosis/verdict-counts'

interface ProblemSummary {
  /** The first `MAX_LISTED_PROBLEMS`, and every note. */
  problems: Problem[]
  unlistedCount: number
  /** Includes the unlisted problems. */
  errorCount: number
  verdictCounts: ReturnType<typeof countVerdicts>
}

/** Everything that the window shows of the active level's analysis. */
export interface AnalysisViewModel extends ProblemSummary {
  report: MergedReport
  route: ReplayedRoute | null
  isRouteStale: boolean
  tickRate: number
}

const MAX_LISTED_PROBLEMS = 200

function summariseProblems(findings: Findings): ProblemSummary {
  const allProblems = listProblems(findings)
  const problems = allProblems.filter(({ severity }, index) => index < MAX_LISTED_PROBLEMS || severity === 'note')
  return {
    problems,
    unlistedCount: allProblems.length - problems.length,
    errorCount: countProblems(allProblems, 'error'),
    verdictCounts: countVerdicts(findings.report),
  }
}

/** Pending verdicts come from `previous`. With `keepsProblems`, so do the problems of an unsettled report. */
export function createViewModel(
  findings: Findings,
  previous: AnalysisViewModel | null,
  keepsProblems: boolean,
): AnalysisViewModel {
  const { report, route, simulation } = findings
  const mergedReport = mergeStaleVerdicts(previous?.report ?? null, report)
  // The widest route soon replaces the first proof, so showing the previous route until then avoids flicker.
  const isRoutePending = !report.settled && !report.goal?.jumps && mergedReport.goal?.status === 'reachable'
  const keepsRoute = isRoutePending && Boolean(previous?.route?.jumps.length || mergedReport.goal?.stale)
  const staleRoute = keepsRoute ? previous?.route : null
  const summary = previous && keepsProblems && !report.settled ? previous : summariseProblems(findings)
  return {
    ...summary,
    report: mergedReport,
    route: staleRoute ?? route,
    isRouteStale: Boolean(staleRoute),
    tickRate: simulation.tickRate,
  }
}
