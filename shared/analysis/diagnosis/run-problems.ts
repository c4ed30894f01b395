import { getCellRegion, translateShape } from '../../level/geometry'
import type { Point, SavedRun } from '../../level/level'
import type { Simulation } from '../../physics/simulation'
import { checkRuns, describeRunChange, type RunResult } from '../../playtest/runs'
import type { Problem } from './problem'

/** The `runs` that no longer end as saved. `origin` is added to each cell: it is the position of a room in its world. */
export function findRunProblems(
  simulation: Simulation,
  runs: readonly SavedRun[],
  origin: Point = { x: 0, y: 0 },
): Problem[] {
  const translateResult = ({ outcome, end }: RunResult) => ({ outcome, end: translateShape(end, origin.x, origin.y) })
  return checkRuns(simulation, runs).flatMap((check, index): Problem[] => {
    if (check.holds) return []
    const actual = translateResult(check)
    const text = `The saved run ${JSON.stringify(check.name)} ${describeRunChange(actual, translateResult(runs[index]))}`
    return [{ kind: 'run', name: check.name, severity: 'error', text, region: getCellRegion(actual.end) }]
  })
}
