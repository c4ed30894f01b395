import { expect, test } from 'vitest'
import { createSettledAnalysis } from '@shared/analysis/testing/analyse'
import { getFootholdAt } from '@shared/analysis/report/report'
import { findPreset } from '@shared/physics/presets'
import { updateProfileValues } from '@shared/physics/profile'
import { Simulation } from '@shared/physics/simulation'
import { createWorld } from '@shared/mechanics'
import { MAPS, openMap } from './maps/shared-maps'

/** Start cells for maps without one: the position given in index.json, or else one near the left edge. */
const START_CELLS: Record<string, { x: number; y: number }> = {
  map_with_ladders: { x: 2, y: 15 },
  map2_level_1: { x: 2, y: 13 },
  'level3.tmx': { x: 1, y: 8 },
  'level01.tmx': { x: 1, y: 6 },
  'level.csv': { x: 20, y: 0 },
}

/** In tiles, for games whose player jumps further than the preset's. */
const JUMP_HEIGHTS: Record<string, number> = {
  'tiny-platformer': 5.3,
  EZPlatformer: 6,
  melonJS: 4,
  'sticker-knight': 6,
}

const findByPath = <Value>(table: Record<string, Value>, path: string) =>
  Object.entries(table).find(([pathFragment]) => path.includes(pathFragment))?.[1]

test("80% of the maps' footholds get a definite verdict, with no corrections but a start", async () => {
  const lines: string[] = []
  let [definiteCount, totalCount] = [0, 0]
  for (const { path } of MAPS.filter(({ fixture }) => !fixture)) {
    const { level } = await openMap(path, { places: { '': { start: findByPath(START_CELLS, path) } } })
    const jumpHeight = findByPath(JUMP_HEIGHTS, path)
    const profile = updateProfileValues(findPreset('modern')!, jumpHeight ? { jumpHeight } : {})
    const report = createSettledAnalysis(new Simulation(createWorld(level), profile), { skipWindows: true }).getReport()
    const statuses = [...report.footholds.keys()].flatMap(
      (index) => getFootholdAt(report, index % level.width, Math.floor(index / level.width) - 1)?.status ?? [],
    )
    const knownCount = statuses.filter((status) => status !== 'unknown').length
    definiteCount += knownCount
    totalCount += statuses.length
    lines.push(`${knownCount} of ${statuses.length}: ${path}`)
  }
  console.log(`${definiteCount} of ${totalCount} definite\n${lines.join('\n')}`)
  expect(definiteCount / totalCount).toBeGreaterThanOrEqual(0.8)
})
