import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { formatTextLevel, parseTextLevel } from '@shared/formats/text/text-level'
import { Cell } from '@shared/level/cells'
import { expandRegion, getCellRegion } from '@shared/level/geometry'
import type { Level } from '@shared/level/level'
import { Simulation } from '@shared/physics/simulation'
import { createWorld } from '@shared/mechanics'
import { runToCompletion } from '@shared/slices'
import { getPercentile, measureCliRun, SHARED_DIRECTORY, summariseTimes, Workspace, type Benchmark } from './support'
import {
  EDIT_RADIUS,
  createClutterLevel,
  createCourseLevel,
  createIslandLevel,
  createLakeLevel,
  createMazeLevel,
  createTowerLevel,
} from './support/levels'
import { measureAnalysis } from './support/measure-analysis'

const EDIT_COUNT = 60
const CLUTTER_SEEDS = Array.from({ length: 11 }, (_, index) => 1001 + index)
const PROFILE_IDS = ['asymmetric', 'classic', 'recovered', 'modern', 'climber']
const LARGEST_STATE_PROFILES = ['modern', 'climber']
const TARGET_TIMES_MS = { usefulMs: 200, settledMs: 2000 }
const LEVEL_FACTORIES: Record<string, () => Level> = {
  'course 200 × 14': () => createCourseLevel(200, 14),
  'clutter 200 × 14': () => createClutterLevel(200, 14),
  'tower 20 × 400': () => createTowerLevel(400),
  'field 150 × 150': () => createIslandLevel(150),
  'maze 101 × 101': () => createMazeLevel(25),
  'lake 150 × 60': () => createLakeLevel(150, 60),
}

setFlagsFromString('--expose-gc')
const collectGarbage: () => void = runInNewContext('gc')

function measureRetainedBytes(): number {
  collectGarbage()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}

/** Loads the side-scrolling levels of the VGLC corpus, which are about 200 × 14. */
function loadShippedLevels(): Level[] {
  const directory = join(SHARED_DIRECTORY, 'corpus/vglc')
  const names = readdirSync(directory).filter((name) => name.startsWith('side-'))
  return names.map((name) => parseTextLevel(readFileSync(join(directory, name), 'utf8')))
}

/**
 * Returns the median time and memory at `width`. Each analysis is retained, so that its collection cannot skew the
 * next.
 */
function measureCost(width: number): { ms: number; bytes: number } {
  const runs = [1, 2, 3, 4, 5].map((seed) => {
    const level = createCourseLevel(width, 14, seed)
    const initialBytes = measureRetainedBytes()
    const { analysis, settledMs } = measureAnalysis(level, 'classic')
    return { analysis, bytes: measureRetainedBytes() - initialBytes, ms: settledMs }
  })
  const getMedian = (key: 'ms' | 'bytes') =>
    getPercentile(
      runs.map((run) => run[key]),
      0.5,
    )
  return { ms: getMedian('ms'), bytes: getMedian('bytes') }
}

/** Returns the time from each of `EDIT_COUNT` single-cell edits until no foothold within `EDIT_RADIUS` is pending. */
function measureEditTimes(width: number): number[] {
  const level = createCourseLevel(width, 14)
  const { analysis } = measureAnalysis(level, 'classic')
  return Array.from({ length: EDIT_COUNT }, (_, editIndex) => {
    const cell = { x: Math.floor(6 + ((width - 12) * editIndex) / EDIT_COUNT), y: editIndex % 2 ? 8 : 6 }
    level.cells[cell.y * width + cell.x] = Cell.solid
    const startTime = performance.now()
    analysis.update(new Simulation(createWorld(level), analysis.simulation.profile))
    const editRegion = expandRegion(getCellRegion(cell), EDIT_RADIUS)
    const run = analysis.runUntilSettled()
    while (analysis.isPendingIn(editRegion)) if (run.next().done) break
    const elapsedMs = performance.now() - startTime
    runToCompletion(analysis.runUntilSettled())
    return elapsedMs
  })
}

export default ((report) => {
  for (const profile of PROFILE_IDS) measureAnalysis(createClutterLevel(40, 14), profile)
  for (const [shape, createShape] of Object.entries(LEVEL_FACTORIES))
    for (const profile of PROFILE_IDS) {
      const hasTarget = shape.endsWith('200 × 14') && LARGEST_STATE_PROFILES.includes(profile)
      const { settledMs, usefulMs, decidedShare } = measureAnalysis(createShape(), profile, {
        tracksProgress: hasTarget,
      })
      if (hasTarget)
        report({ name: `${shape}, ${profile}, first useful`, value: usefulMs, maxValue: TARGET_TIMES_MS.usefulMs })
      const note = `${(decidedShare * 100).toFixed(1)}% decided`
      report({
        name: `${shape}, ${profile}, settled`,
        value: settledMs,
        maxValue: hasTarget ? TARGET_TIMES_MS.settledMs : undefined,
        note,
      })
    }

  const levelSets = {
    shipped: loadShippedLevels(),
    cluttered: CLUTTER_SEEDS.map((seed) => createClutterLevel(200, 14, seed)),
  }
  for (const [setName, levels] of Object.entries(levelSets))
    for (const profile of LARGEST_STATE_PROFILES) {
      const runs = levels.map((level) => {
        const { usefulMs, settledMs } = measureAnalysis(level, profile, { tracksProgress: true })
        return { usefulMs, settledMs }
      })
      for (const [key, label] of [
        ['usefulMs', 'useful'],
        ['settledMs', 'settled'],
      ] as const) {
        const summary = summariseTimes(runs.map((run) => run[key]))
        report({
          name: `${runs.length} ${setName} levels, ${profile}, ${label}, median`,
          ...summary,
          maxValue: TARGET_TIMES_MS[key],
        })
      }
    }

  for (const width of [200, 2000])
    report({
      name: `edit to verdicts around it, ${width} × 14, p95`,
      value: getPercentile(measureEditTimes(width), 0.95),
      maxValue: 50,
    })

  const [smallLevelCost, largeLevelCost] = [measureCost(200), measureCost(2000)]
  report({ name: 'ten times the level, time', value: largeLevelCost.ms / smallLevelCost.ms, unit: '×', maxValue: 12 })
  report({
    name: 'ten times the level, memory',
    value: largeLevelCost.bytes / smallLevelCost.bytes,
    unit: '×',
    maxValue: 12,
  })

  const workspace = new Workspace({
    files: {
      'course.txt': formatTextLevel(createCourseLevel(1000, 1000)),
      'field.txt': formatTextLevel(createIslandLevel(1000)),
    },
  })
  try {
    for (const shape of ['course', 'field']) {
      const { ms, megabytes, status, stderr } = measureCliRun(workspace, [
        'check',
        `${shape}.txt`,
        '--profile',
        'classic',
      ])
      if (status !== 0 && status !== 1) throw new Error(stderr)
      report({ name: `check, ${shape} 1000 × 1000, classic`, value: ms / 1000, unit: 's' })
      report({ name: '  peak memory', value: megabytes, unit: 'MB', maxValue: 1024 })
    }
  } finally {
    workspace.remove()
  }
}) satisfies Benchmark
