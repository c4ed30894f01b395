import type { Simulation } from '../../physics/simulation'
import { runToCompletion } from '../../slices'
import { Analysis, type AnalysisOptions } from '../analysis'
import { getFootholdAt, type FootholdVerdict, type Report } from '../report/report'

/** Creates an analysis and runs it synchronously until it has settled. */
export function createSettledAnalysis(simulation: Simulation, options?: AnalysisOptions): Analysis {
  const analysis = new Analysis(simulation, options)
  runToCompletion(analysis.runUntilSettled())
  return analysis
}

export function listFootholds(report: Report): FootholdVerdict[] {
  const footholds: FootholdVerdict[] = []
  for (let y = -1; y < report.height; y++)
    for (let x = 0; x < report.width; x++) {
      const foothold = getFootholdAt(report, x, y)
      if (foothold) footholds.push(foothold)
    }
  return footholds
}
