import { expect, test } from 'vitest'
import { playInputs } from '../../playtest/runs'
import { createShuttle } from '../../testing/moving-shapes'
import { createTestSimulation } from '../../testing/play'
import { createSettledAnalysis } from '../testing/analyse'

/** The player cannot stop on a pillar. */
const SLIPPERY_VALUES = { groundAcceleration: 8, groundStopping: 8, turnRate: 0, airAcceleration: 4, airStopping: 0 }
const PERIOD_TICKS = 72

test.each([2, 6])('a departure is timed against a saw that is %i pillars away', (pillarCount) => {
  const floor = `########${'...#'.repeat(pillarCount)}...########`
  const rows = [...Array<string>(7).fill('.'), `P${'.'.repeat(floor.length - 2)}G`, floor]
  const saw = createShuttle('hazard', { x: floor.length - 10, y: -9, width: 1, height: 9 }, { y: 9, seconds: 0.6 })
  const simulation = createTestSimulation('modern', rows, { set: SLIPPERY_VALUES, shapes: [saw] })
  const { inputs, waits } = createSettledAnalysis(simulation).getReport().goal!

  const winsAfter = (delayTicks: number) =>
    playInputs(simulation, Uint8Array.from([...Array(delayTicks).fill(0), ...inputs!])).outcome === 'won'
  const winningDelayCount = [...Array(PERIOD_TICKS).keys()].filter(winsAfter).length
  expect(winningDelayCount).toBeLessThan(PERIOD_TICKS / 2)
  expect(waits!.map(({ windowTicks }) => windowTicks)).toEqual([winningDelayCount])
})
