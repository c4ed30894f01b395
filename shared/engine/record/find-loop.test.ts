import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { findLoop } from './find-loop'

const SETTLE_TICK = 3
const TICK_COUNT = 1800

const sampleMotion = (getX: (tick: number) => number) =>
  Array.from({ length: TICK_COUNT }, (_, tick) => ({ x: getX(tick), y: 40 }))
const createSwing = (period: number, amplitude: number) => (tick: number) =>
  amplitude * Math.sin((2 * Math.PI * tick) / period)

test('finds the period of a swing to the nearest tick, in phase with tick 0', () =>
  fc.assert(
    fc.property(fc.integer({ min: 300, max: 8000 }), fc.integer({ min: 8, max: 300 }), (tenths, amplitude) => {
      const positions = sampleMotion(createSwing(tenths / 10, amplitude))
      const loop = findLoop(positions, SETTLE_TICK)!
      expect(loop.isApproximate).toBe(false)
      expect(Math.abs(loop.positions.length - tenths / 10)).toBeLessThanOrEqual(0.5)
      expect(loop.positions.slice(SETTLE_TICK)).toEqual(positions.slice(SETTLE_TICK, loop.positions.length))
    }),
    { seed: 1, numRuns: 60 },
  ))

test('marks a loop that starts late as approximate', () => {
  const positions = sampleMotion((tick) => (tick < 90 ? -300 : createSwing(200, 50)(tick)))
  expect(findLoop(positions, SETTLE_TICK)).toMatchObject({ isApproximate: true, positions: { length: 200 } })
})

test.each<[string, (tick: number) => number]>([
  ['a slow drift', (tick) => tick / 100],
  ['a swing that drifts', (tick) => createSwing(100, 50)(tick) + tick / 200],
  ['a single move', (tick) => Math.min(tick, 100)],
  ['a swing that stops', (tick) => createSwing(100, 50)(Math.min(tick, 1500))],
  ['a swing that is seen only once', createSwing(1200, 50)],
])('finds no loop in %s', (_name, getX) => {
  expect(findLoop(sampleMotion(getX), SETTLE_TICK)).toBeUndefined()
})
