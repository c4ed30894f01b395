import { createSettledAnalysis } from '@shared/analysis/testing/analyse'
import type { Level } from '@shared/level/level'
import { createWorld } from '@shared/mechanics'
import { findPreset } from '@shared/physics/presets'
import { Simulation } from '@shared/physics/simulation'
import { getPercentile, type Benchmark } from './support'
import { createKeyLevel, createSwitchLevel } from './support/item-levels'

const REPEAT_COUNT = 5
const MAX_TIME_RATIO = 12
const [SMALL_COUNT, LARGE_COUNT] = [2, 20]
const LEVEL_FACTORIES: Record<string, (count: number) => Level> = {
  'keys and doors': (count) => createKeyLevel(count, { consumesKey: false }),
  'spent keys and doors': (count) => createKeyLevel(count, { consumesKey: true }),
  'switches, each by its door': (count) => createSwitchLevel(count, { isHall: false }),
  'switches, all before the doors': (count) => createSwitchLevel(count, { isHall: true }),
}

/** The median processor time of a whole analysis, which must prove the goal and find no trap. */
function measureSettledMs(level: Level): number {
  const times = Array.from({ length: REPEAT_COUNT }, () => {
    const startUsage = process.threadCpuUsage()
    const report = createSettledAnalysis(new Simulation(createWorld(level), findPreset('asymmetric')!)).getReport()
    if (report.goal?.status !== 'reachable' || report.trapSites.length > 0) throw new Error('the level was not decided')
    const { user, system } = process.threadCpuUsage(startUsage)
    return (user + system) / 1000
  })
  return getPercentile(times, 0.5)
}

export default ((report) => {
  for (const createLevel of Object.values(LEVEL_FACTORIES)) measureSettledMs(createLevel(SMALL_COUNT))
  for (const [name, createLevel] of Object.entries(LEVEL_FACTORIES)) {
    const largeMs = measureSettledMs(createLevel(LARGE_COUNT))
    const smallMs = measureSettledMs(createLevel(SMALL_COUNT))
    const note = `${largeMs.toFixed(0)} ms against ${smallMs.toFixed(1)} ms`
    report({
      name: `${LARGE_COUNT} ${name}, against ${SMALL_COUNT}`,
      value: largeMs / smallMs,
      unit: '×',
      maxValue: MAX_TIME_RATIO,
      note,
    })
  }
}) satisfies Benchmark
