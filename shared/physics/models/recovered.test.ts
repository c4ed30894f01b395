import { expect, test } from 'vitest'
import { findPreset } from '../presets'
import { getEvidence, updateProfileValues } from '../profile'
import { FLAT_LEVEL_ROWS, playLevel, createTestSimulation } from '../../testing/play'

const playRecovered = (inputs: string, rows = FLAT_LEVEL_ROWS) => playLevel('recovered', rows, inputs)
const removeRepeats = (values: unknown[]) => values.filter((value, index) => value !== values[index - 1])

test.each([
  ['R', 1],
  ['L', -1],
])('holding %s adds 1 every 3 updates, and reaches 10 at update 30', (button, sign) => {
  const speeds = Array.from({ length: 40 }, (_, index) => sign * Math.min(10, Math.floor((index + 1) / 3)) || 0)
  expect(playRecovered(`40${button}`).getSeries('vx')).toEqual(speeds)
})

test('a topSpeed of 13 is reached', () => {
  expect(playLevel('recovered', FLAT_LEVEL_ROWS, '60R', { set: { topSpeed: 13 } }).lastTick.vx).toBe(13)
})

test('released at 10, right is zero after 21 updates and left after 30', () => {
  const countStopTicks = (button: string) =>
    playRecovered(`30${button} 40-`).findFirstTick(({ vx }, index) => index > 30 && vx === 0) - 30
  expect([countStopTicks('R'), countStopTicks('L')]).toEqual([21, 30])
})

test('left and right are separate accumulators, and the speed is their difference', () => {
  expect(playRecovered('30R 9L').lastTick).toMatchObject({ right: 6, left: 3, vx: 3 })
})

test('a jump is an impulse of 28, sustained for 16 updates at 21, or at 24 above a speed of 9', () => {
  expect(playRecovered('18J').getSeries('vy')).toEqual([-28, ...Array(16).fill(-21), -19])
  expect(playRecovered('30R 18RJ').getSeries('vy').slice(30)).toEqual([-28, ...Array(16).fill(-24), -22])
  expect(playRecovered('27R 2RJ').lastTick).toMatchObject({ vx: 9, vy: -21 })
})

test('a release only ends the sustain: there is no cut, and a second press has no effect', () => {
  expect(playRecovered('3J 2- 2J').getSeries('vy')).toEqual([-28, -21, -21, -19, -17, -15, -13])
})

test('entering water while descending divides the speed by 4, once, and gravity there is 1.8', () => {
  const speeds = playRecovered('30-', ['P', '.', '~', '~', '~', '~', '#']).getSeries('vy') as number[]
  const entry = speeds.findIndex((vy, index) => vy < speeds[index - 1])
  expect(speeds[entry]).toBeCloseTo(speeds[entry - 1] / 4 + 1.8, 9)
  expect(speeds[entry + 1]).toBeCloseTo(speeds[entry] + 1.8, 9)
})

test('entering water while rising divides nothing', () => {
  expect(playRecovered('1J 3-', ['~', '~', 'P', '#']).getSeries('vy')).toEqual([-28, -26, -24.2, -22.4])
})

test('a jump goes through the seven vertical states', () => {
  const { start, getSeries } = playRecovered('2- 60J')
  expect(removeRepeats([start.verticalState, ...getSeries('verticalState')])).toEqual([0, 6, 1, 2, 3, 4, 5, 6])
})

test('a ceiling ends the ascent and the sustain', () => {
  const { ticks, findFirstTick } = playRecovered('12J', ['#', '.', 'P', '#'])
  const hit = findFirstTick(({ y }) => y === 96) - 1
  expect(ticks.slice(hit, hit + 2)).toMatchObject([
    { verticalState: 2, vy: 0 },
    { verticalState: 3, vy: 2 },
  ])
})

test('its tile of 96, rate of 60 and body of 64 × 96 are undecoded, and an edited value is designed', () => {
  const preset = findPreset('recovered')!
  expect(createTestSimulation('recovered', FLAT_LEVEL_ROWS)).toMatchObject({
    tile: 96,
    tickRate: 60,
    traits: { width: 64, height: 96 },
  })
  const grades = ['tileSize', 'gravity', 'leftDecayEvery'].map((name) => getEvidence(preset, name).grade)
  expect(grades).toEqual(['undecoded', 'recovered', 'inferred'])
  expect(getEvidence(updateProfileValues(preset, { gravity: 3 }), 'gravity').grade).toBe('designed')
})
