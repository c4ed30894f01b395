import { expect, test } from 'vitest'
import { parseTextLevel } from '../../formats/text/text-level'
import { formatInputs } from '../../physics/buttons'
import { findPreset, PRESETS } from '../../physics/presets'
import { updateProfileValues } from '../../physics/profile'
import { playLevel, createTestSimulation } from '../../testing/play'
import { listProblems } from '../diagnosis/problems'
import { analyseTestLevel } from '../diagnosis/testing'
import { createSettledAnalysis } from '../testing/analyse'
import { createRoomRows, generateRoom, measureSingleJumpWindow } from '../testing/one-jump-rooms'
import { SeededRandom } from '../../testing/seeded-random'

/** Multiplies the number of seeds, for a longer run by hand. */
const SEED_FACTOR = Number(process.env.SEED_FACTOR ?? 1)
const SKY = Array<string>(6).fill('.')

/** The route's goal verdict, after checking that its inputs win. */
function findRoute(presetId: string, rows: string[], { set = {}, smallestWindowTicks = 1 } = {}) {
  const goal = createSettledAnalysis(createTestSimulation(presetId, rows, { set }), { smallestWindowTicks }).getReport()
    .goal!
  expect(playLevel(presetId, rows, formatInputs(goal.inputs!), { set }).player.outcome).toBe('won')
  return goal
}

test.each(['modern', 'recovered'])('%s chooses a hold length that passes under a deadly roof', (presetId) => {
  const rows = createRoomRows({ ledgeWidth: 9, gapWidth: 2, rise: 0, clearance: 3, roof: '^' })
  const plainTicks = measureSingleJumpWindow(createTestSimulation(presetId, rows))
  expect(plainTicks).toBeGreaterThan(9)
  expect(findRoute(presetId, rows).tightestWindowTicks).toBeGreaterThanOrEqual(plainTicks)
})

test.each([{ dashes: 1 }, { airJumps: 1 }])('with %o, the air move widens a gap that a jump barely clears', (set) => {
  const rows = [...SKY, `P${'.'.repeat(18)}G`, '########......######']
  expect(findRoute('modern', rows).tightestWindowTicks).toBe(10)
  expect(findRoute('modern', rows, { set }).tightestWindowTicks).toBeGreaterThan(20)
})

test.each([
  ['climber', {}],
  ['modern', { wallJumpSpeedX: 10, wallJumpSpeedY: 16, wallJumpLockTicks: 5, wallSlideSpeed: 3 }],
])('%s slides between its wall jumps in a shaft', (presetId, set) => {
  const rows = ['.', '.G', ...Array<string>(9).fill('###...####'), '......####', '.P....####', '##########']
  expect(findRoute(presetId, rows, { set }).tightestWindowTicks).toBeGreaterThan(12)
})

test('a tight gap does not make an avoidable jump after it a problem too', () => {
  const rows = [...SKY, `P${'.'.repeat(33)}G`, '########.....##########..#..#######']
  const { jumps } = findRoute('asymmetric', rows, { smallestWindowTicks: 8 })
  expect(jumps!.filter(({ windowTicks }) => (windowTicks ?? Infinity) < 8)).toHaveLength(1)
})

test.each(PRESETS.map(({ id }, index) => [id, index] as const))(
  'with %s, no plain run and jump beats the reported window by more than a tick',
  { timeout: 30_000 * SEED_FACTOR },
  (presetId, presetIndex) => {
    let crossedCount = 0
    for (let seed = 1000 * presetIndex; crossedCount < 6 * SEED_FACTOR; seed++) {
      const simulation = createTestSimulation(presetId, createRoomRows(generateRoom(new SeededRandom(seed))))
      const plainTicks = measureSingleJumpWindow(simulation)
      if (plainTicks === 0) continue
      crossedCount++
      const goal = createSettledAnalysis(simulation).getReport().goal!
      expect(goal.status, `seed ${seed}`).toBe('reachable')
      expect(goal.tightestWindowTicks ?? Infinity, `seed ${seed}`).toBeGreaterThanOrEqual(plainTicks - 1)
    }
  },
)

const createGapRows = (width: number) => [
  ...SKY,
  ...SKY,
  `P${'.'.repeat(width + 10)}G`,
  `######${'.'.repeat(width)}######`,
]

test.each([
  ['modern', { airJumps: 1, dashes: 1 }, 11, 20],
  ['climber', { dashes: 2 }, 14, 30],
])('%s with %o uses both air moves to widen a gap of %i', (presetId, set, width, minTicks) => {
  expect(findRoute(presetId, createGapRows(width), { set }).tightestWindowTicks).toBeGreaterThan(minTicks)
})

const CHANNEL_ROWS = [
  '#'.repeat(16),
  '...^^^^^^^^^^...',
  '...~~~~~~~~~~...',
  'P..~~~~~~~~~~..G',
  '###~~~~~~~~~~###',
  '###^^^^^^^^^^###',
]

test.each([
  ['one jump', 'error', createGapRows(5), {}],
  ['one air jump', 'error', createGapRows(8), { airJumps: 1 }],
  ['two air jumps', 'warning', createGapRows(13), { airJumps: 2 }],
  ['a swim', 'warning', CHANNEL_ROWS, {}],
])('%s under the smallest window has the severity %s', (_, expectedSeverity, rows, set) => {
  const level = parseTextLevel(rows.join('\n'))
  const profile = updateProfileValues(findPreset('modern')!, set)
  const findings = analyseTestLevel(level, profile)
  const problems = listProblems({ ...findings, smallestWindowTicks: 60 }).filter(({ kind }) => kind === 'window')
  expect(new Set(problems.map(({ severity }) => severity))).toEqual(new Set([expectedSeverity]))
})
