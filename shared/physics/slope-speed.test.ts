import { expect, test } from 'vitest'
import { createLevel } from '../level/level'
import type { Shape } from '../level/shapes'
import { createWorld } from '../mechanics'
import { playLevel } from '../testing/play'
import { LEFT, RIGHT } from './buttons'
import { findPreset } from './presets'
import { updateProfileValues } from './profile'
import { Simulation } from './simulation'

const TOP_SPEED = 6

/** The horizontal speed on a ramp that rises to the right, as a share of the top speed. */
function measureSpeed(uphillSpeed: string, gradient: number, buttons: number): number {
  const ramp: Shape = {
    role: 'solid',
    points: [
      [0, 20],
      [20, 20],
      [20, 20 - 20 * gradient],
    ],
  }
  const level = createLevel(20, 21, { shapes: [ramp] })
  const profile = updateProfileValues(findPreset('asymmetric')!, { uphillSpeed, topSpeed: TOP_SPEED, instant: true })
  const simulation = new Simulation(createWorld(level), profile)
  const player = simulation.spawn({ x: 10, y: 19 - 10 * gradient })
  const startX = player.x
  for (let tick = 0; tick < simulation.tickRate; tick++) {
    simulation.step(player, buttons)
    expect([player.grounded, Math.abs(player.vx)]).toEqual([true, TOP_SPEED])
  }
  return Math.abs(player.x - startX) / TOP_SPEED
}

test.each([
  ['full', 1, 1, 1],
  ['projected', 0.5, 0.8, 1],
  ['projected', 1, 0.5, 1],
  ['constant', 0.5, 0.8944, 0.8944],
  ['constant', 1, 0.7071, 0.7071],
])('%s on a gradient of %f moves at %f uphill and %f downhill', (uphillSpeed, gradient, uphill, downhill) => {
  expect(measureSpeed(uphillSpeed, gradient, RIGHT)).toBeCloseTo(uphill, 4)
  expect(measureSpeed(uphillSpeed, gradient, LEFT)).toBeCloseTo(downhill, 4)
})

test('level ground and jumps are not slowed', () => {
  const rows = ['..............', '..............', '.P.........../', '##############']
  const [full, constant] = ['full', 'constant'].map(
    (uphillSpeed) => playLevel('asymmetric', rows, '20R 20RJ 25R', { set: { uphillSpeed } }).ticks,
  )
  expect(constant).toEqual(full)
})
