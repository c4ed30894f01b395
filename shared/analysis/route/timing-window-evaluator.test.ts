import { describe, expect, test } from 'vitest'
import { formatInputs, parseInputs } from '../../physics/buttons'
import { runToCompletion } from '../../slices'
import { createTestSimulation } from '../../testing/play'
import { AnalysisContext } from '../search/analysis-context'
import { createPlatformLanding } from './landing'
import { findPlatform } from './platform'
import { removeIdlePresses, simplifyInputs } from './simplify-inputs'
import { countSuccesses, TimingWindowEvaluator } from './timing-window-evaluator'
import { widenInputs } from './widen-inputs'

const SKY = Array<string>(5).fill('.')
const GAP = [...SKY, 'P', '########....####']
const parse = (text: string) => [...parseInputs(text)]

/** An evaluator from the start to the platform in the level's last column. */
function createEvaluator(rows: string[], { presetId = 'asymmetric', landingRow = rows.length - 2 } = {}) {
  const simulation = createTestSimulation(presetId, rows)
  const { bounds } = findPlatform(simulation, { x: simulation.world.width - 1, y: landingRow })
  const landing = createPlatformLanding(simulation, bounds)
  return new TimingWindowEvaluator(new AnalysisContext(simulation), simulation.spawn(), landing)
}

test('only an exact count sees a single failure', () => {
  const succeeds = (offset: number) => offset !== 5 && offset <= 20
  expect(countSuccesses(succeeds, 100, true)).toBe(4)
  expect(countSuccesses(succeeds, 100, false)).toBe(20)
  expect(countSuccesses(() => true, 7, false)).toBe(7)
})

test('inputs are extended or truncated to the landing', () => {
  const evaluator = createEvaluator(GAP)
  expect(formatInputs(evaluator.fitInputs(parse('55R 1RJ 1R'))!)).toBe('55R 1RJ 35R')
  expect(evaluator.fitInputs(parse('55R 1RJ 200R'))).toEqual(evaluator.fitInputs(parse('55R 1RJ 1R')))
  expect(evaluator.fitInputs(parse('30R 1RJ 1R'))).toBeNull()
})

describe('a press window', () => {
  const evaluator = createEvaluator(GAP)
  const inputs = parse('55R 1RJ 40R')

  test('is the run of ticks that land', () => {
    const landingTicks = [...Array(100).keys()].filter((tick) => evaluator.fitInputs(parse(`${tick}R 1RJ 40R`)))
    const expected = { firstTick: landingTicks[0], lastTick: landingTicks.at(-1), tickCount: 12 }
    expect(evaluator.measurePressWindow(inputs, 55)).toEqual(expected)
  })

  test('is measured up to the limit', () => {
    expect(evaluator.measurePressWindow(inputs, 55, { limitTicks: 4 }).tickCount).toBe(4)
  })

  test('ends where another button changes', () => {
    expect(evaluator.measurePressWindow(parse('54RU 1R 1RJ 1R 40RU'), 55)).toEqual({
      firstTick: 54,
      lastTick: 56,
      tickCount: 3,
    })
  })

  test('is unlimited where the player can wait at a wall', () => {
    const wall = createEvaluator([...SKY, '....##', 'P...##', '######'], { landingRow: 4 })
    expect(wall.measureWindow(parse('60R 1RJ 30R'), 60)).toBe(Infinity)
  })
})

test('the stop before a standing jump has a window of its own', () => {
  const evaluator = createEvaluator([...SKY, 'P', '########...####'])
  const inputs = parse('52R 150- 1J 40R')
  expect(evaluator.measurePressWindow(inputs, 202).tickCount).toBe(5)
  expect(evaluator.measureSetUpWindow(inputs, 202)).toBe(13)
})

test('simplifying removes idle presses and steering, and centres the press', () => {
  const evaluator = createEvaluator(GAP)
  const inputs = evaluator.fitInputs(parse('2R 1RJ 57R 1RJ 5R 1- 40R'))!
  expect(formatInputs(removeIdlePresses(evaluator, inputs))).toBe('60R 1RJ 5R 1- 29R')
  expect(formatInputs(simplifyInputs(evaluator, inputs))).toBe('56R 1RJ 35R')
})

test('hill climbing lengthens a hold that is too short', () => {
  const evaluator = createEvaluator(GAP, { presetId: 'modern' })
  const inputs = evaluator.fitInputs(parse('65R 6RJ 40R'))!
  const options = { targetWindowTicks: Infinity, hasBudget: () => true, isAcceptable: () => true }
  const widened = runToCompletion(widenInputs(evaluator, inputs, options))
  expect([inputs, widened].map((each) => evaluator.measureTightestWindow(each))).toEqual([8, 25])
})
