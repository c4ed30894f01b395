import { Analysis } from '@shared/analysis/analysis'
import { FixTrial } from '@shared/analysis/fixes/fix-trial'
import { findLevelFix } from '@shared/analysis/fixes/level-fix'
import { simulateLocalJumpArcs } from '@shared/analysis/diagnosis/local-reach'
import { createGoallessSimulation, probeGap } from '@shared/analysis/diagnosis/probe'
import { findProfileFix } from '@shared/analysis/fixes/profile-fix'
import { RegressionCheck } from '@shared/analysis/fixes/regression-check'
import { analyseTestLevel } from '@shared/analysis/diagnosis/testing'
import { findNearestMiss } from '@shared/analysis/diagnosis/nearest-miss'
import { Cell } from '@shared/level/cells'
import { createLevel, type Level } from '@shared/level/level'
import { PRESETS } from '@shared/physics/presets'
import { runToCompletion } from '@shared/slices'
import { measureMedianTime, type Benchmark } from './support'

const [WIDTH, HEIGHT, GAP_START_X] = [200, 14, 150]

function createGapLevel(gapWidth: number): Level {
  const level = createLevel(WIDTH, HEIGHT)
  const floorIndex = (HEIGHT - 1) * WIDTH
  level.cells
    .fill(Cell.solid, floorIndex)
    .fill(Cell.empty, floorIndex + GAP_START_X, floorIndex + GAP_START_X + gapWidth)
  level.entities.push({ kind: 'start', x: 1, y: HEIGHT - 2 }, { kind: 'goal', x: WIDTH - 2, y: HEIGHT - 2 })
  return level
}

/** Times each query on the narrowest gap that a preset cannot cross. Each row reports the slowest preset. */
export default (async (report) => {
  const slowestRows = new Map<string, { value: number; note: string }>()
  for (const profile of PRESETS) {
    async function recordSlowest(name: string, task: () => unknown): Promise<void> {
      const value = await measureMedianTime(task, 3)
      if (value > (slowestRows.get(name)?.value ?? 0)) slowestRows.set(name, { value, note: profile.id })
    }
    let gapWidth = 3
    while (analyseTestLevel(createGapLevel(gapWidth), profile).report.goal?.status === 'reachable') gapWidth++
    const findings = analyseTestLevel(createGapLevel(gapWidth), profile)
    const { level, simulation, report: verdicts } = findings
    const regressionCheck = new RegressionCheck({ level, profile, smallestWindowTicks: 1, effort: 1 }, [], findings)
    const [from, to] = [GAP_START_X - 3, GAP_START_X + gapWidth + 1].map((x) => ({ x, y: HEIGHT - 2 }))
    const start = simulation.world.start!
    const query = { terrain: level, simulation, report: verdicts, start, target: { kind: 'goal' } as const }
    const createFixTrial = () => new FixTrial(query, runToCompletion(findNearestMiss(query))!, regressionCheck)
    await recordSlowest('arcs at the pointer', () => simulateLocalJumpArcs(level, profile, from))
    await recordSlowest('gap probe', () => {
      const goallessSimulation = createGoallessSimulation(createGapLevel(gapWidth - 1), profile)
      runToCompletion(
        probeGap(
          { simulation: goallessSimulation, analysis: new Analysis(goallessSimulation), report: null },
          { from, to },
        ),
      )
    })
    await recordSlowest('nearest miss', () => runToCompletion(findNearestMiss(query)))
    await recordSlowest('smallest edit to the level', () => runToCompletion(findLevelFix(createFixTrial())))
    await recordSlowest('smallest change to the profile', () => runToCompletion(findProfileFix(createFixTrial())))
  }
  for (const [name, row] of slowestRows) report({ name, ...row })
}) satisfies Benchmark
