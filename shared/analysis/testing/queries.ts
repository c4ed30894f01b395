import type { Level, Point } from '../../level/level'
import { findPreset } from '../../physics/presets'
import { Simulation } from '../../physics/simulation'
import { createWorld } from '../../mechanics'
import { runToCompletion } from '../../slices'
import { analyseLevel } from '../diagnosis/level-check'
import { createGoallessSimulation, judgeGap, probeGap, type Probe } from '../diagnosis/probe'
import { applyChanges } from '../diagnosis/testing'
import { explainTarget, type Explanation } from '../fixes/explanation'
import type { LevelFix } from '../fixes/level-fix'
import { RegressionCheck } from '../fixes/regression-check'
import { createSettledAnalysis } from './analyse'

const profile = findPreset('asymmetric')!

/** Runs "Why not" until the explanation has the field `until`, or to its end. */
export function explainTestLevel(
  level: Level,
  { until = 'levelFix', effort = 1 }: { until?: keyof Explanation; effort?: number } = {},
): Explanation {
  const input = { level, profile, smallestWindowTicks: 1, effort }
  const findings = runToCompletion(analyseLevel(input))
  const question = {
    ...findings,
    terrain: level,
    start: findings.simulation.world.start!,
    target: { kind: 'goal' } as const,
  }
  let explanation: Explanation = {}
  for (const next of explainTarget(question, new RegressionCheck(input, [], findings))) {
    explanation = next ?? explanation
    if (explanation[until] !== undefined) break
  }
  return explanation
}

/** Runs both steps of the gap probe, in the order in which the editor does. */
export function probeTestLevel(level: Level, from: Point, to: Point): Probe {
  const analysis = createSettledAnalysis(new Simulation(createWorld(level), profile))
  const context = { simulation: createGoallessSimulation(level, profile), analysis, report: analysis.getReport() }
  const probe = runToCompletion(probeGap(context, { from, to }))
  if (probe.hop || probe.verdict) return probe
  return { ...probe, verdict: runToCompletion(judgeGap(context, { from, to })) ?? undefined }
}

export function applyLevelFix(level: Level, { changes, shapeChange }: LevelFix): Level {
  const shapes = level.shapes.flatMap((shape, index) =>
    index === shapeChange?.index ? (shapeChange.shape ?? []) : shape,
  )
  return { ...applyChanges(level, changes), shapes }
}
