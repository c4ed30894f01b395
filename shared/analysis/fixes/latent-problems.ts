import { isSamePoint } from '../../level/geometry'
import type { Point } from '../../level/level'
import { Analysis } from '../analysis'
import { listLedges } from '../diagnosis/ledges'
import type { Problem } from '../diagnosis/problem'
import type { Findings } from '../diagnosis/problems'
import { runAnalysis, type Task } from '../diagnosis/tasks'
import { analyseFromTrap, getWitnessState } from '../diagnosis/trap-start'
import { getVerdict } from '../diagnosis/verdict-lookup'
import { getFootholdAt, type Report, type Target } from '../report/report'

/** Whether `report` proves a win, or a foothold other than `start` that `after` has as reachable and not trapped. */
function hasEscape(report: Report, start: Point, after: Report): boolean {
  if (report.goal?.status === 'reachable') return true
  return listLedges(report).some(({ x, y, status }) => {
    const verdict = getFootholdAt(after, x, y)
    return status === 'reachable' && !isSamePoint({ x, y }, start) && verdict?.status === 'reachable' && !verdict.trap
  })
}

/**
 * Whether `target` has a proof in the level of `before`, from the start or from a foothold on the route of `after`. If
 * not, the fix has opened a way to it besides the way to the goal.
 */
function* wasReachableFromRoute(target: Target, before: Findings, after: Findings): Task<boolean> {
  const reports = [before.report]
  const hasProof = (each: Target) => reports.some((report) => getVerdict(report, each)?.status === 'reachable')
  const player = after.simulation.spawn()
  for (const buttons of after.report.goal?.inputs ?? []) {
    if (hasProof(target)) break
    after.simulation.step(player, buttons)
    const cells: Point[] = []
    after.simulation.forEachOccupiedFoothold(player, (x, y) => cells.push({ x, y }))
    for (const cell of cells) {
      if (!before.simulation.world.isFoothold(cell.x, cell.y) || hasProof({ kind: 'foothold', ...cell })) continue
      if (before.simulation.trySpawn(cell))
        reports.push(yield* runAnalysis(new Analysis(before.simulation, { start: cell, skipWindows: true })))
    }
  }
  return hasProof(target)
}

/**
 * Traps and further goals are judged only in a level that can be won. Returns whether `problem`, which `after` has,
 * was already in the level of `before` and went unreported for that reason.
 */
export function* isLatentProblem({ kind, target }: Problem, before: Findings, after: Findings): Task<boolean> {
  if (before.report.goal?.status === 'reachable' || !target) return false
  if (target.kind === 'goal') return kind === 'goal' && target.cell !== undefined
  if (!getVerdict(after.report, target)?.trap || kind === 'mark') return false

  const isOnFloor = target.kind === 'foothold'
  if ((isOnFloor || target.kind === 'coin') && !(yield* wasReachableFromRoute(target, before, after))) return false
  const witnessState = isOnFloor ? getWitnessState(after.simulation, after.getTrapInputs?.(target)) : null
  const trapStart = yield* analyseFromTrap(before.simulation, target, witnessState)
  return trapStart !== null && !hasEscape(trapStart.report, trapStart.start, after.report)
}
