import { Analysis } from '@shared/analysis/analysis'
import { formatLevelFile } from '@shared/formats/foothold/level-file'
import { Cell } from '@shared/level/cells'
import type { Level } from '@shared/level/level'
import { createWorld } from '@shared/mechanics'
import { findPreset } from '@shared/physics/presets'
import { Simulation } from '@shared/physics/simulation'
import { runToCompletion } from '@shared/slices'
import { getPercentile, measureCliTime, Workspace, type Benchmark } from './support'
import { createKeyLevel } from './support/item-levels'
import { addRamps, createCourseLevel, createPlatformLevel, EDIT_RADIUS, STOREY_HEIGHT } from './support/levels'

const PROFILE_IDS = ['asymmetric', 'classic', 'recovered', 'modern', 'climber']
const [SMALL_WIDTH, LARGE_WIDTH] = [100, 1000]
const STROKE_COUNT = 12
const MAX_GROWTH = 12
const MAX_STROKE_MS = 50

const LEVEL_FACTORIES: Record<string, (width: number) => Level> = {
  cells: (width) => createCourseLevel(width, STOREY_HEIGHT, 7),
  slopes: (width) => addRamps(createCourseLevel(width, STOREY_HEIGHT, 7)),
  'moving things': (width) => createPlatformLevel(width / 10, { seed: 7 }),
  'keys and doors': (width) => createKeyLevel(width / 10, { consumesKey: true }),
}

/** The times from strokes all along `level` until the verdicts around each are in. */
function measureStrokes(level: Level, profileId: string): number[] {
  const createSimulation = () => new Simulation(createWorld(structuredClone(level)), findPreset(profileId)!)
  const analysis = new Analysis(createSimulation())
  return Array.from({ length: STROKE_COUNT }, (_, index) => {
    runToCompletion(analysis.runUntilSettled())
    const x = 10 * Math.floor(((level.width / 10) * index) / STROKE_COUNT) + 2 + (index % 2)
    level.cells[(level.height - 5) * level.width + x] = Cell.oneWay
    const region = { x: x - EDIT_RADIUS, y: 0, width: 2 * EDIT_RADIUS, height: level.height }
    const startTime = performance.now()
    analysis.update(createSimulation())
    for (const run = analysis.runUntilSettled(); analysis.isPendingIn(region) && !run.next().done;);
    return performance.now() - startTime
  })
}

const formatRange = (values: number[]) => `from ${Math.min(...values).toFixed(0)} to ${Math.max(...values).toFixed(0)}`

/** Times `check` and a stroke for each kind of level and each model. A row has the worst model. */
export default (async (report) => {
  const workspace = new Workspace()
  function measureCheck(level: Level, profile: string): Promise<number> {
    workspace.writeFile('a.level.json', formatLevelFile({ ...level, profile }))
    return measureCliTime(['check', `${workspace.projectDirectory}/a.level.json`], 1)
  }
  for (const [kind, createLevel] of Object.entries(LEVEL_FACTORIES)) {
    const smallTimes: number[] = []
    const growths: number[] = []
    const strokeTimes: number[] = []
    for (const profileId of PROFILE_IDS) {
      const smallMs = await measureCheck(createLevel(SMALL_WIDTH), profileId)
      smallTimes.push(smallMs)
      growths.push((await measureCheck(createLevel(LARGE_WIDTH), profileId)) / smallMs)
      strokeTimes.push(getPercentile(measureStrokes(createLevel(SMALL_WIDTH), profileId), 0.5))
    }
    const reportWorst = (name: string, values: number[], fields: { unit?: string; maxValue?: number }) =>
      report({ name: `${kind}: ${name}`, value: Math.max(...values), note: formatRange(values), ...fields })
    reportWorst(`check, ${SMALL_WIDTH} wide`, smallTimes, {})
    reportWorst(`check, ${LARGE_WIDTH} ÷ ${SMALL_WIDTH} wide`, growths, { unit: '×', maxValue: MAX_GROWTH })
    reportWorst('a stroke to the verdicts around it, median', strokeTimes, { maxValue: MAX_STROKE_MS })
  }
  workspace.remove()
}) satisfies Benchmark
