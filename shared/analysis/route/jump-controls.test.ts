import { expect, test } from 'vitest'
import { FLAT_LEVEL_ROWS, playLevel, createTestSimulation } from '../../testing/play'
import { AnalysisContext } from '../search/analysis-context'
import { getJumpControls } from './jump-controls'

const getControls = (presetId: string, set = {}) =>
  getJumpControls(new AnalysisContext(createTestSimulation(presetId, FLAT_LEVEL_ROWS, { set })))

test('a fixed jump has one hold length', () => {
  expect(getControls('asymmetric')).toEqual({ maxHoldTicks: 1, hasAirJump: false })
})

test.each(['modern', 'climber', 'recovered'])(
  'with %s, the longest hold is the last that changes the jump',
  (presetId) => {
    const { maxHoldTicks } = getControls(presetId)
    const getHeights = (holdTicks: number) =>
      playLevel(presetId, FLAT_LEVEL_ROWS, `${holdTicks}J ${80 - holdTicks}-`).getSeries('y')
    expect(getHeights(maxHoldTicks)).toEqual(getHeights(80))
    expect(getHeights(maxHoldTicks - 1)).not.toEqual(getHeights(80))
  },
)

test('an air jump is told apart from a dash', () => {
  expect(getControls('modern', { dashes: 1 }).hasAirJump).toBe(false)
  expect(getControls('modern', { dashes: 1, airJumps: 1 }).hasAirJump).toBe(true)
})
