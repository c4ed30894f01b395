import { expect, test } from 'vitest'
import { JUMP, LEFT, RIGHT } from '../../physics/buttons'
import type { Simulation } from '../../physics/simulation'
import { playInputs } from '../../playtest/runs'
import { createTestSimulation, FLAT_LEVEL_ROWS, type SimulationSetup } from '../../testing/play'
import { createSettledAnalysis, listFootholds } from '../testing/analyse'
import { measureSmallestStep } from './smallest-step'

const GAP_ROWS = ['.', '.', '.', '.', '.', '.P..........G', '#####.....###']

/** The player starts and stops within one tick, so every move is a multiple of `topSpeed` / 60 tiles. */
const createInstantValues = (topSpeed: number) => ({
  topSpeed,
  groundAcceleration: 1e6,
  airAcceleration: 1e6,
  groundStopping: 1e6,
  airStopping: 1e6,
})

const createGapSimulation = (topSpeed: number, setup: SimulationSetup = {}) =>
  createTestSimulation('asymmetric', GAP_ROWS, { set: createInstantValues(topSpeed), ...setup })

/** The ticks on which a running jump wins, after walking left for `leftTicks`. */
function countWinningPresses(simulation: Simulation, leftTicks: number): number {
  const createInputs = (pressTick: number) =>
    Uint8Array.from([...Array(leftTicks).fill(LEFT), ...Array(pressTick).fill(RIGHT), ...Array(99).fill(RIGHT | JUMP)])
  return [...Array(60).keys()].filter((tick) => playInputs(simulation, createInputs(tick)).outcome === 'won').length
}

function listTraps(simulation: Simulation): string[] {
  const report = createSettledAnalysis(simulation, { skipWindows: true }).getReport()
  expect(report.goal!.status).toBe('reachable')
  return listFootholds(report).flatMap(({ trap }) => trap ?? [])
}

test('a floor is a possible trap if touching its wall loses the only position that clears the gap', () => {
  const simulation = createGapSimulation(7.2)
  expect([0, 40].map((leftTicks) => countWinningPresses(simulation, leftTicks))).toEqual([1, 0])
  expect(listTraps(simulation)).toEqual(Array(5).fill('unknown'))
})

test('a jump with one take-off tick is no trap if it succeeds from the wall', () => {
  const simulation = createGapSimulation(7.3)
  expect([0, 40].map((leftTicks) => countWinningPresses(simulation, leftTicks))).toEqual([1, 1])
  expect(listTraps(simulation)).toEqual([])
})

test.each([7.5, 7.7, 8, 9])('without a wall, take-offs that span a whole step are no trap at speed %f', (topSpeed) => {
  expect(listTraps(createGapSimulation(topSpeed, { edges: { left: 'open', right: 'open' } }))).toEqual([])
})

test('the smallest step is the greatest common divisor of the taps', () => {
  const measureStep = (presetId: string, set: SimulationSetup['set'], maxHoldTicks: number) => {
    const simulation = createTestSimulation(presetId, FLAT_LEVEL_ROWS, { set })
    return measureSmallestStep(simulation, simulation.spawn(), maxHoldTicks)
  }
  expect(measureStep('asymmetric', createInstantValues(6), 8)).toBeCloseTo(0.1, 9)
  expect(measureStep('modern', {}, 1)).toBeCloseTo(70 / 3600, 9)
  expect(measureStep('modern', {}, 8)).toBeCloseTo(10 / 3600, 9)
})

test('the smallest step is found for a player whose two accumulators cancel', () => {
  const simulation = createTestSimulation('recovered', FLAT_LEVEL_ROWS)
  const player = simulation.spawn()
  for (let tick = 0; tick < 30; tick++) simulation.step(player, RIGHT)
  while (player.vx > 0) simulation.step(player, LEFT)
  expect(player.left).toBeGreaterThan(0)
  expect(measureSmallestStep(simulation, player, 8)).toBe(1)
})
