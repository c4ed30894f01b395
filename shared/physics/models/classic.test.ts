import { expect, test } from 'vitest'
import { FLAT_LEVEL_ROWS, playLevel, FREE_FALL_ROWS } from '../../testing/play'

const WATER_ROWS = ['P', ...Array(20).fill('~'.repeat(40)), '#'.repeat(40)]
const getLastTick = (inputs: string, rows = FLAT_LEVEL_ROWS) => playLevel('classic', rows, inputs).lastTick

test('gains 2 a tick up to 60, or 100 when running, and 20 of that is a pixel', () => {
  expect(['1R', '30R', '40R', '50RS', '60LS'].map((inputs) => getLastTick(inputs).vx)).toEqual([2, 60, 60, 100, -100])
  expect(getLastTick('41R').x - getLastTick('40R').x).toBeCloseTo(3, 9)
})

test('loses 1 a tick when released or over the cap, in the air too, and 2 when turning', () => {
  expect(['50RS 5-', '50RS 5R', '50RS 5J', '50RS 5LS'].map((inputs) => getLastTick(inputs).vx)).toEqual([
    95, 95, 95, 90,
  ])
})

test('launches at 11 and a sixtieth of its speed, under gravity of 0.42 and a limit of 10', () => {
  expect(getLastTick('1J').vy).toBeCloseTo(-11 + 0.42, 9)
  expect(getLastTick('50LS 1LSJ').vy).toBeCloseTo(-11 - 100 / 60 + 0.42, 9)
  expect(getLastTick('60-', FREE_FALL_ROWS).vy).toBe(10)
})

test('is submerged once the centre of its box is in water at the start of a tick', () => {
  const { ticks, findFirstTick } = playLevel('classic', WATER_ROWS, '30-')
  const entryIndex = findFirstTick(({ y }) => y + 16 >= 32) - 1
  expect(ticks[entryIndex].vy).toBeGreaterThan(2)
  expect(ticks[entryIndex + 1].vy).toBe(2)
})

test('in water it strokes at 3.5 under gravity of 0.1, cannot run, drifts, and wades at 30', () => {
  expect(getLastTick('60- 2J', WATER_ROWS).vy).toBeCloseTo(-3.3, 9)
  expect(getLastTick('20- 60RS', WATER_ROWS).vx).toBe(60)
  expect(getLastTick('20- 60R 20-', WATER_ROWS).vx).toBe(60)
  expect(getLastTick('400- 40R', WATER_ROWS)).toMatchObject({ vx: 30, grounded: true })
  expect(getLastTick('400- 40R 5-', WATER_ROWS).vx).toBe(25)
})

test('a spring launches at 22', () => {
  expect(Math.min(...playLevel('classic', ['P', 'S', '#'], '5-').ticks.map(({ vy }) => vy))).toBe(-22)
})

test('another frame rate scales what is added each tick, and neither caps nor launch speeds', () => {
  const playAt30Fps = (inputs: string, rows = FLAT_LEVEL_ROWS) => playLevel('classic', rows, inputs, { fps: 30 })
  const { lastTick: first, start } = playAt30Fps('1RJ')
  expect(first.vx).toBe(4)
  expect(first.vy).toBeCloseTo(-11 - 4 / 60 + 0.84, 9)
  expect(first.x - start.x).toBeCloseTo(0.4, 9)
  expect(first.y - start.y).toBeCloseTo(2 * first.vy, 9)
  expect([
    playAt30Fps('25RS').lastTick.vx,
    playAt30Fps('25RS 5-').lastTick.vx,
    playAt30Fps('30-', FREE_FALL_ROWS).lastTick.vy,
  ]).toEqual([100, 90, 10])
})

test('60 fps is the same as its own rate, bit for bit', () => {
  const inputs = '37RS 1RJS 40L 3J 50-'
  expect(playLevel('classic', FLAT_LEVEL_ROWS, inputs, { fps: 60 }).ticks).toEqual(
    playLevel('classic', FLAT_LEVEL_ROWS, inputs).ticks,
  )
})
