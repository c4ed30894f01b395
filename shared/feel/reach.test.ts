import { expect, test } from 'vitest'
import { createSettledAnalysis } from '../analysis/testing/analyse'
import { parseTextLevel } from '../formats/text/text-level'
import { PRESETS, findPreset } from '../physics/presets'
import { updateProfileValues } from '../physics/profile'
import { Simulation } from '../physics/simulation'
import { createWorld } from '../mechanics'
import { FlatGround } from './flat-ground'
import { measureReach } from './reach'

const RUN_UP_TILES = 16
const getGoalStatus = (rows, profile) =>
  createSettledAnalysis(new Simulation(createWorld(parseTextLevel(rows.join('\n'))), profile), {
    goalOnly: true,
  }).getReport().goal.status

const createGapLevel = (width) => [
  `P${'.'.repeat(RUN_UP_TILES + width + 12)}G`,
  `${'#'.repeat(RUN_UP_TILES)}${'.'.repeat(width)}${'#'.repeat(14)}`,
]
const createLedgeLevel = (height) => [
  `${'.'.repeat(RUN_UP_TILES + 5)}G`,
  ...Array.from(
    { length: height },
    (_, row) => `${row === height - 1 ? 'P' : '.'}${'.'.repeat(RUN_UP_TILES - 1)}######`,
  ),
  '#'.repeat(RUN_UP_TILES + 6),
]

const doubleJump = { ...updateProfileValues(findPreset('asymmetric'), { airJumps: 1 }), id: 'a double jump' }

const jumpAndDash = {
  ...updateProfileValues(doubleJump, { airJumpFactor: 0.8, dashes: 1 }),
  id: 'an air jump and a dash',
}

test.each([...PRESETS, doubleJump, jumpAndDash])(
  'the analysis agrees on the widest gap and the highest ledge of $id',
  (profile) => {
    const oneJump = measureReach(new FlatGround(profile))
    const { widestGapTiles, highestLedgeTiles } = oneJump.withAirMoves ?? oneJump
    expect(getGoalStatus(createGapLevel(widestGapTiles), profile)).toBe('reachable')
    expect(getGoalStatus(createLedgeLevel(highestLedgeTiles), profile)).toBe('reachable')
    // The climber's wall jumps exceed the measured reach, which excludes them.
    if (profile.model === 'climber') return
    expect(getGoalStatus(createGapLevel(widestGapTiles + 1), profile)).not.toBe('reachable')
    expect(getGoalStatus(createLedgeLevel(highestLedgeTiles + 1), profile)).not.toBe('reachable')
  },
)

test('a rounded body climbs a higher ledge and crosses a narrower gap', () => {
  const [box, capsule] = ['box', 'capsule'].map((bodyShape) => {
    const values = { bodyShape, bodyWidth: 1, bodyHeight: 1, jumpHeight: 2.95, topSpeed: 6.8, integration: 'average' }
    return measureReach(new FlatGround(updateProfileValues(findPreset('asymmetric'), values)))
  })
  expect([box, capsule]).toMatchObject([
    { widestGapTiles: 5, highestLedgeTiles: 2 },
    { widestGapTiles: 4, highestLedgeTiles: 3 },
  ])
})

test('coyote time widens the gap, and air jumps are measured separately', () => {
  const measureWithChanges = (changes) =>
    measureReach(new FlatGround(updateProfileValues(findPreset('asymmetric'), changes)))
  expect(measureWithChanges({})).toEqual({ widestGapTiles: 5, highestLedgeTiles: 2, withAirMoves: null })
  expect(measureWithChanges({ coyoteTicks: 8 }).widestGapTiles).toBe(6)
  expect(measureWithChanges({ airJumps: 1 })).toMatchObject({
    highestLedgeTiles: 2,
    withAirMoves: { highestLedgeTiles: 4 },
  })
})
