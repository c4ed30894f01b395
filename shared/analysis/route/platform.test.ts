import { expect, test } from 'vitest'
import { createTestSimulation } from '../../testing/play'
import { canWalkTo, findPlatform } from './platform'

const simulation = createTestSimulation('asymmetric', ['#P*.^....', '########.'], { set: { bodyWidth: 0.5 } })

test('a platform ends at a wall or a hazard, and overhangs an open edge', () => {
  expect(findPlatform(simulation, { x: 1, y: 0 })).toEqual({ bounds: { x0: 1, x1: 3.5, y0: 1, y1: 1 }, cellCount: 3 })
  const bounds = { x0: 5, x1: expect.closeTo(8), y0: 1, y1: 1 }
  expect(findPlatform(simulation, { x: 6, y: 0 })).toEqual({ bounds, cellCount: 3 })
})

test('walking passes a power-up but not a hazard', () => {
  expect([3, 5].map((x) => canWalkTo(simulation, simulation.spawn(), { x, y: 0 }))).toEqual([true, false])
})
