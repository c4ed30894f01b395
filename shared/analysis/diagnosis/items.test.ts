import { describe, expect, test } from 'vitest'
import type { Entity } from '../../level/entities'
import type { Level } from '../../level/level'
import type { Shape } from '../../level/shapes'
import { playInputs } from '../../playtest/runs'
import { formatCause } from '../presentation/cause-format'
import { formatMiss } from '../presentation/miss-format'
import { formatProbe } from '../presentation/probe-format'
import { applyLevelFix, explainTestLevel, probeTestLevel } from '../testing/queries'
import { findBestMiss } from './miss'
import { analyseTestLevel, createTestLevel } from './testing'

function createItemLevel(rows: string[], entities: Entity[], shapes: Shape[] = []): Level {
  const level = createTestLevel(...rows)
  return { ...level, entities: [...level.entities, ...entities], shapes }
}

const createDoor = (x: number): Shape => ({
  role: 'solid',
  x,
  y: -8,
  width: 1,
  height: 14,
  lock: { color: 'red', consumesKey: true },
})
const createKey = (x: number, y = 5): Entity => ({ kind: 'key', x, y, color: 'red' })
const createDoubleJump = (x: number, y = 5): Entity => ({
  kind: 'ability',
  x,
  y,
  text: 'Double jump',
  values: { airJumps: 1 },
})
const createGapRows = (width: number) => [`P${'.'.repeat(width + 12)}G`, `########${'.'.repeat(width)}######`]
const describeCause = (level: Level) => formatCause(explainTestLevel(level, { until: 'miss' }).cause!)

describe('the route', () => {
  test('goes back over a gap with the key, and each jump has the window that it has without a door', () => {
    const rows = ['..........P.......G', '#####...###########']
    const { simulation, report } = analyseTestLevel(createItemLevel(rows, [createKey(1)], [createDoor(15)]))
    const plainWindowTicks = analyseTestLevel(createTestLevel('P.........G', '#####...###')).report.goal!
      .tightestWindowTicks!
    expect(playInputs(simulation, report.goal!.inputs!).outcome).toBe('won')
    expect(report.goal!.jumps).toHaveLength(2)
    expect(Math.abs(report.goal!.tightestWindowTicks! - plainWindowTicks)).toBeLessThanOrEqual(1)
  })

  test('uses an ability, and a teleporter, without an idle jump', () => {
    expect(analyseTestLevel(createItemLevel(createGapRows(7), [createDoubleJump(3)])).report.goal!.jumps).toHaveLength(
      2,
    )
    const teleporter: Entity = { kind: 'teleporter', x: 5, y: 5, to: { x: 29, y: 5 } }
    expect(analyseTestLevel(createItemLevel(createGapRows(20), [teleporter])).report.goal!.jumps).toEqual([])
  })
})

test('the probe jumps with the abilities that the player arrives with', () => {
  const probe = probeTestLevel(
    createItemLevel(createGapRows(7), [createDoubleJump(3)]),
    { x: 6, y: 5 },
    { x: 16, y: 5 },
  )
  expect(formatProbe(probe, 60)).toEqual(expect.arrayContaining(['Yes', 'With Double jump']))
})

describe('why not', () => {
  const corridor = ['P...............G', '#################']

  test('names the teleporter in a foothold', () => {
    const teleporter: Entity = { kind: 'teleporter', x: 5, y: 5, to: { x: 12, y: 5 } }
    const { simulation } = analyseTestLevel(createItemLevel(corridor, [teleporter]))
    const miss = findBestMiss(simulation, { x: 4, y: 5 }, { x: 5, y: 5, requiresLanding: true })
    expect(formatMiss(miss)).toBe('the teleporter acts before the player can stand there')
  })

  test('names a door whose key is missing, behind it or spent', () => {
    const describeDoors = (keys: Entity[], ...doors: Shape[]) => describeCause(createItemLevel(corridor, keys, doors))
    expect(describeDoors([], createDoor(8))).toBe('The red door at 8, -8 is in the way. The level has no red key.')
    expect(describeDoors([createKey(12)], createDoor(8))).toMatch(/ The red key at 12, 5 is unreachable\.$/)
    expect(describeDoors([createKey(2)], createDoor(6), createDoor(11))).toMatch(
      /^The red door at 11, -8 .* A red key can be reached/,
    )
  })

  test('measures the miss of a key that is too high, and fixes that', () => {
    const level = createItemLevel(corridor, [createKey(3, 1)], [createDoor(8)])
    const { miss, levelFix } = explainTestLevel(level)
    expect(formatMiss(miss!)).toMatch(/^too high by/)
    expect(miss!.to).toMatchObject({ x: 3, y: 1 })
    expect(analyseTestLevel(applyLevelFix(level, levelFix!.fix!)).report.goal!.status).toBe('reachable')
  })

  test('measures a miss with the abilities that can be collected', () => {
    const getShortfall = (entities: Entity[]) =>
      explainTestLevel(createItemLevel(createGapRows(12), entities), { until: 'miss' }).miss!.shortBy
    expect(getShortfall([createDoubleJump(3)])).toBeLessThan(getShortfall([]) - 2)
  })

  test('names an ability that lies beyond its own gap, and the coins that a goal needs', () => {
    expect(describeCause(createItemLevel(createGapRows(7), [createDoubleJump(17)]))).toBe(
      'There is a way with "Double jump". The pickup at 17, 5 is unreachable.',
    )
    const goal: Entity = { kind: 'goal', x: 8, y: 5, requiredCoins: 'all' }
    const coins = [5, 0].map((y): Entity => ({ kind: 'coin', x: 4, y }))
    expect(describeCause(createItemLevel(['P........', '#########'], [goal, ...coins]))).toBe(
      'The goal needs 2 coins, and a way was found to 1.',
    )
  })

  test('names a bridge whose switch is unreachable', () => {
    const bridge: Shape = {
      role: 'solid',
      x: 8,
      y: 6,
      width: 10,
      height: 1,
      switch: { color: 'green', presentWhen: 'on' },
    }
    expect(
      describeCause(createItemLevel(createGapRows(10), [{ kind: 'switch', x: 20, y: 5, color: 'green' }], [bridge])),
    ).toBe(
      'The way depends on the green block at 8, 6, which is there only while green is on. The green switch at 20, 5 is unreachable.',
    )
  })
})
