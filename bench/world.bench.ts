import { readFileSync } from 'node:fs'
import { createSettledAnalysis } from '@shared/analysis/testing/analyse'
import { readLevel } from '@shared/formats/read'
import { isItemKind } from '@shared/level/entities'
import type { Level } from '@shared/level/level'
import { createWorld } from '@shared/mechanics'
import { findPreset } from '@shared/physics/presets'
import { updateProfileValues, type Profile } from '@shared/physics/profile'
import { Simulation } from '@shared/physics/simulation'
import { getPercentile, type Benchmark } from './support'

const WORLD_PATH = 'levels/sunken-keep/sunken-keep.world.json'
const REPEAT_COUNT = 3
const MAX_TIME_RATIO = 5

/** The median processor time of a whole analysis, which must prove the goal. */
function measureSettledMs(level: Level, profile: Profile): number {
  const times = Array.from({ length: REPEAT_COUNT }, () => {
    const startUsage = process.threadCpuUsage()
    const { goal } = createSettledAnalysis(new Simulation(createWorld(level), profile)).getReport()
    if (goal?.status !== 'reachable') throw new Error(`the goal of ${WORLD_PATH} is ${goal?.status}`)
    const { user, system } = process.threadCpuUsage(startUsage)
    return (user + system) / 1000
  })
  return getPercentile(times, 0.5)
}

export default (async (report) => {
  const { level } = await readLevel(WORLD_PATH, { read: async (path) => readFileSync(path) })
  const profile = findPreset(level.profile!)!
  const entities = level.entities.filter(({ kind }) => !isItemKind(kind))
  const terrain = { ...level, entities, shapes: level.shapes.filter(({ lock }) => !lock), marks: [] }
  // Without the abilities, a third of the rooms would be out of reach and cost next to nothing.
  const abilityValues = Object.assign({}, ...level.entities.map(({ values }) => values))
  const worldMs = measureSettledMs(level, profile)
  const terrainMs = measureSettledMs(terrain, updateProfileValues(profile, abilityValues))
  report({
    name: 'The sample world, against its terrain with every ability',
    value: worldMs / terrainMs,
    unit: '×',
    maxValue: MAX_TIME_RATIO,
    note: `${worldMs.toFixed(0)} ms against ${terrainMs.toFixed(0)} ms`,
  })
}) satisfies Benchmark
