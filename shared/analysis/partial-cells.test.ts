import { describe, expect, test } from 'vitest'
import { parseTextLevel } from '../formats/text/text-level'
import type { Hitbox } from '../level/entities'
import type { Level, Region, UnmodelledKind } from '../level/level'
import { findPreset } from '../physics/presets'
import { Simulation } from '../physics/simulation'
import { createWorld } from '../mechanics'
import { createSettledAnalysis } from './testing/analyse'

function createTestLevel(rows: string[], kind?: UnmodelledKind, region?: Region): Level {
  const level = parseTextLevel(rows.join('\n'))
  if (region) level.unmodelled.push({ ...region, type: 'test', treatedAs: null, kind })
  return level
}

// A low effort, because the search spends its whole budget on a goal that stays unknown.
const getReport = (level: Level) =>
  createSettledAnalysis(new Simulation(createWorld(level), findPreset('modern')!), { effort: 0.002 }).getReport()

describe('a cell that may kill', () => {
  test('makes the verdict behind it unknown', () => {
    const region = { x: 3, y: 1, width: 1, height: 1 }
    for (const row of ['P..^..G', 'P..!..G', 'P.....G'])
      expect(getReport(createTestLevel(['#######', row, '#######'], 'hazard', region)).goal).toMatchObject({
        status: 'unknown',
        reason: 'unmodelled',
      })
  })

  test('admits a proof that is flush with it', () => {
    const level = createTestLevel(['.......', 'P.....G', '#######'], 'hazard', { x: 0, y: 2, width: 7, height: 1 })
    expect(getReport(level).goal!.status).toBe('reachable')
  })

  test('does not carry the player', () => {
    const rows = ['....G', ...Array<string>(9).fill('.'), 'P....', '#####']
    const column = { x: 3, y: 0, width: 1, height: 11 }
    expect(getReport(createTestLevel(rows, 'hazard', column)).goal!.status).toBe('unreachable')
    expect(getReport(createTestLevel(rows, undefined, column)).goal!.status).toBe('unknown')
  })
})

test('a proof may stand on an interior region, and not on any other unmodelled region', () => {
  const rows = ['#'.repeat(24), `P${'.'.repeat(22)}G`, `##${'='.repeat(20)}##`]
  const bridge = { x: 2, y: 2, width: 20, height: 1 }
  expect(getReport(createTestLevel(rows, 'interior', bridge)).goal!.status).toBe('reachable')
  expect(getReport(createTestLevel(rows, undefined, bridge)).goal!.status).toBe('unknown')
})

describe.each(['G', 'o'])('the hitbox of %s', (char) => {
  const getStatus = (rows: string[], hitbox: Hitbox) => {
    const level = createTestLevel(rows.map((row) => row.replace('?', char)))
    level.entities = level.entities.map((entity) => (entity.kind === 'start' ? entity : { ...entity, hitbox }))
    const { goal, coins } = getReport(level)
    return (goal ?? coins[0]).status
  }

  test('is triggered only by overlap with its inner box', () => {
    const inner = { x: 0.4, y: 0.4, width: 0.2, height: 0.2 }
    expect(getStatus(['P...?', '#####'], { inner, outer: inner })).toBe('reachable')
    expect(getStatus(['P...?', '#####'], { inner: { ...inner, width: 0 }, outer: inner })).toBe('unknown')
  })

  test('is not ruled out where its outer box extends into a reachable cell', () => {
    const rows = ['#####', 'P.#?#', '#####']
    const inner = { x: 0, y: 0, width: 1, height: 1 }
    expect(getStatus(rows, { inner, outer: inner })).toBe('unreachable')
    expect(getStatus(rows, { inner, outer: { ...inner, x: -1.25, width: 2.25 } })).toBe('unknown')
  })
})
