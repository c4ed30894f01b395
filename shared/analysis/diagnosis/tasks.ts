import type { Point } from '../../level/level'
import type { Simulation } from '../../physics/simulation'
import { Analysis } from '../analysis'
import type { Report, Target } from '../report/report'

/** A cooperative task. It yields every few milliseconds, so that it can be interleaved or cancelled. */
export type Task<Result> = Generator<void, Result>

export function* runAnalysis(analysis: Analysis): Task<Report> {
  yield* analysis.runUntilSettled()
  return analysis.getReport()
}

/** Searches for inputs that lead from `start` to `target`. It stops at the first proof, or after `slices` yields. */
export function* findProof(
  simulation: Simulation,
  start: Point,
  target: Target,
  { effort = 1, slices = Infinity } = {},
): Task<Uint8Array | null> {
  if (!simulation.trySpawn(start)) return null
  const goalOnly = target.kind === 'goal' && !target.cell
  const analysis = new Analysis(simulation, { start, goalOnly, skipWindows: true, effort })
  const task = analysis.runUntilSettled()
  for (let sliceCount = 0; sliceCount < slices; sliceCount++) {
    const { done } = task.next()
    const proof = analysis.getProof(target)
    if (proof) return proof
    yield
    if (done) break
  }
  return null
}

export function* isProvablyReachable(...parameters: Parameters<typeof findProof>): Task<boolean> {
  return (yield* findProof(...parameters)) !== null
}
