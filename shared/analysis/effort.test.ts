/** Work is counted in simulation steps and box sweeps, so these limits are independent of the machine. */
import { expect, test } from 'vitest'
import { findPreset } from '../physics/presets'
import { Simulation } from '../physics/simulation'
import { createTestSimulation } from '../testing/play'
import { createWorld } from '../mechanics'
import { Analysis } from './analysis'
import { createSettledAnalysis, listFootholds } from './testing/analyse'
import { loadFixture } from './testing/load-fixture'

const analyseFixture = (name: string, preset: string) =>
  createSettledAnalysis(new Simulation(createWorld(loadFixture(name)), findPreset(preset)))

test.each([
  ['ledges that are in the bound and have no proof', 'marginal-ledges'],
  ['an enclosed region with no proved exit', 'closed-pocket'],
])('a level with %s settles within its step budgets', (_, name) => {
  const analysis = analyseFixture(name, 'climber')
  const footholds = listFootholds(analysis.getReport())
  expect(analysis.context.searchWork).toBeLessThan(7_500_000)
  expect(footholds.filter(({ status }) => status === 'unknown').length).toBeLessThan(footholds.length * 0.15)
})

test('a route with narrow windows does not search one target from every source', () => {
  const analysis = analyseFixture('tight-route', 'modern')
  expect(analysis.getReport().goal.status).toBe('reachable')
  expect(analysis.context.searchWork).toBeLessThan(6_000_000)
})

test('jumps between one-tile platforms are proved in few steps', () => {
  const rows = [...Array(6).fill('.'), `P${'.'.repeat(40)}G`, `${'#'.repeat(10)}${`${'.'.repeat(9)}#`.repeat(3)}##`]
  const analysis = createSettledAnalysis(createTestSimulation('classic', rows), { skipWindows: true })
  expect(listFootholds(analysis.getReport()).filter(({ status, trap }) => status !== 'reachable' || trap)).toEqual([])
  expect(analysis.context.searchWork).toBeLessThan(50_000)
})

test.each([
  ['classic', 'flooded-a'],
  ['modern', 'flooded-b'],
])('%s crosses a level full of water with wide timing windows', (preset, name) => {
  const { goal } = analyseFixture(name, preset).getReport()
  expect(goal.tightestWindowTicks).toBeGreaterThan(7)
})

test('a search for a small player prunes states that have collected a power-up', () => {
  const rows = ['.', '.', '.', '..*', '.===', '.', '.', 'P....*......G', '#############']
  expect(
    createSettledAnalysis(createTestSimulation('classic', rows), { skipWindows: true }).context.searchWork,
  ).toBeLessThan(14_000)
})

test('the bound’s work between two yields is limited in a level with many power-ups', () => {
  const level = loadFixture('many-power-ups')
  const analysis = new Analysis(new Simulation(createWorld(level), findPreset('climber')))
  const { bound } = analysis.context
  const steps = analysis.runUntilSettled()
  let maxSliceWork = 0
  let previousWork = 0
  while (!steps.next().done) {
    maxSliceWork = Math.max(maxSliceWork, bound.work - previousWork)
    previousWork = bound.work
  }
  expect(maxSliceWork).toBeLessThan(40_000)
})

test('an unmodelled region with an unbounded exit is not expanded, regardless of its size', () => {
  const level = loadFixture('tall-clutter')
  level.unmodelled.push({ x: 0, y: 0, width: 200, height: 30, type: 'Scene', treatedAs: null, far: true })
  const analysis = createSettledAnalysis(new Simulation(createWorld(level), findPreset('modern')))
  expect(analysis.getReport().goal).toEqual({ status: 'unknown', reason: 'unmodelled' })
  expect(analysis.context.bound.work).toBeLessThan(20_000)
})

test('an expansion does not sweep the same pit again on every tick', () => {
  const pits = [...Array(6).fill('.'), 'P', ...Array(7).fill('#..'.repeat(10)), '#'.repeat(30)]
  expect(createSettledAnalysis(createTestSimulation('modern', pits)).context.bound.work).toBeLessThan(14_000)
})

test('a row of springs is not merged into one hop with a narrow window', () => {
  expect(analyseFixture('spring-row', 'climber').getReport().goal.tightestWindowTicks).toBeGreaterThan(9)
})

test('a hop with a contiguous window replaces one with a split window', () => {
  expect(analyseFixture('split-window', 'climber').getReport().goal.tightestWindowTicks).toBeGreaterThan(11)
})
