import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { formatLevelFile, parseLevelFile } from '../formats/foothold/level-file'
import { readLevel } from '../formats/read'
import type { Level } from '../level/level'
import { createWorld } from '../mechanics'
import { findPreset } from '../physics/presets'
import { Simulation } from '../physics/simulation'
import { listProblems } from './diagnosis/problems'
import { createSettledAnalysis, listFootholds } from './testing/analyse'

const readWorld = (name: string) =>
  readLevel(`levels/${name}/${name}.world.json`, { read: async (path) => readFileSync(path) })
const { level, rooms } = await readWorld('sunken-keep')
const createSimulation = (source: Level) => new Simulation(createWorld(source), findPreset(source.profile!)!)

test('sunken-keep has twelve rooms in canonical form, three abilities and four keys', () => {
  const texts = rooms!.map(({ path }) => readFileSync(path!, 'utf8'))
  expect(texts.map((text) => formatLevelFile(parseLevelFile(text)))).toEqual(texts)
  const countEntities = (kind: string) => level.entities.filter((entity) => entity.kind === kind).length
  expect([texts.length, countEntities('ability'), countEntities('key')]).toEqual([12, 3, 4])
})

test.each(['sunken-keep', 'old-mill'])(
  'every verdict of %s is decided, and it has no problem',
  { timeout: 60_000 },
  async (name) => {
    const { level } = await readWorld(name)
    const simulation = createSimulation(level)
    const report = createSettledAnalysis(simulation, { skipWindows: true }).getReport()
    expect(report.goal?.status).toBe('reachable')
    expect(listFootholds(report).filter(({ status, trap }) => status === 'unknown' || trap)).toEqual([])
    expect(listProblems({ level, simulation, report, route: null, smallestWindowTicks: 1 })).toEqual([])
  },
)

test('sunken-keep cannot be won without the key of its first door', { timeout: 60_000 }, () => {
  const entities = level.entities.filter(({ color }) => color !== 'red')
  const analysis = createSettledAnalysis(createSimulation({ ...level, entities }), { goalOnly: true })
  expect(analysis.getReport().goal?.status).toBe('unreachable')
})
