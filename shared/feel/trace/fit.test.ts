import { describe, expect, test } from 'vitest'
import { findPreset, PRESETS } from '../../physics/presets'
import { getEvidence, updateProfileValues } from '../../physics/profile'
import { alignRecordedJump, fitProfile } from './fit'
import { readTrace } from './read-trace'
import { findBestJumpIndex, inferTraceInterpretation, createRecording } from './recording'
import { formatCsv, generateTraceRows } from '../testing/recordings'
import { compareJump } from './normalised-jump'

const FULL_HEADER = 'tick,time,x,y,buttons'
const RECORDED_INPUTS = '10- 70R 80RJ 10R 40- 60L 80LJ 10L 30R 40- 80J 20-'
const SEEDS = [11, 2222, 333_333]

function loadRecording(profile, text) {
  const trace = readTrace(text)
  return createRecording(trace, inferTraceInterpretation(trace, profile))
}

function fitTraceText(profile, text) {
  const recording = loadRecording(profile, text)
  return fitProfile(profile, recording, { index: findBestJumpIndex(recording), source: 'run.csv' })
}

function expectRecovered(profile, expectedValues) {
  for (const [name, value] of Object.entries(expectedValues)) {
    expect(Math.abs(profile.values[name] / value - 1), `${name} is ${profile.values[name]}`).toBeLessThan(0.02)
    expect(getEvidence(profile, name).grade).toBe('inferred')
  }
}

const GAMES = [
  ['asymmetric', { jumpHeight: 3.3, riseTime: 0.41, fallTime: 0.31, topSpeed: 6.5 }],
  ['modern', { jumpHeight: 2.7, riseTime: 0.46, fallTime: 0.37, topSpeed: 9.5 }],
  ['fall-multiplier', { jumpSpeed: 11, gravity: 24, fallMultiplier: 1.6, topSpeed: 5 }],
  ['classic', { jumpSpeed: 9.5, gravity: 0.36, walkSpeed: 70 }],
  ['recovered', { gravity: 1.7, fastSustainSpeed: 26, sustainUpdates: 13 }],
  ['climber', { jumpSpeed: 125, gravity: 760 }],
]

describe.each(GAMES)('a noisy trace of a game like %s', (id, expectedValues) => {
  const [start, game] = [findPreset(id), updateProfileValues(findPreset(id), expectedValues)]

  test('is fitted within 2% from a recording with buttons', () => {
    for (const seed of SEEDS)
      expectRecovered(
        fitTraceText(start, formatCsv(FULL_HEADER, generateTraceRows(game, RECORDED_INPUTS, { noise: 0.02, seed })))
          .profile,
        expectedValues,
      )
  })

  test('is fitted within 2% from one jump with only times and positions, y up', () => {
    for (const seed of SEEDS) {
      const rows = generateTraceRows(game, '70R 90RJ 10R', { noise: 0.01, seed }).map(([, time, x, y]) => [time, x, -y])
      expectRecovered(fitTraceText(start, formatCsv('time,x,y', rows)).profile, expectedValues)
    }
  })
})

const asymmetric = findPreset('asymmetric')
const [, EXPECTED_VALUES] = GAMES[0]
const game = updateProfileValues(asymmetric, EXPECTED_VALUES)

test('recorded buttons determine the accelerations and the tick rate, and undetermined parameters are unchanged', () => {
  const expectedValues = { ...EXPECTED_VALUES, groundAcceleration: 18, groundStopping: 25, tickRate: 50 }
  const { profile, fittedNames } = fitTraceText(
    asymmetric,
    formatCsv(
      FULL_HEADER,
      generateTraceRows(updateProfileValues(asymmetric, expectedValues), RECORDED_INPUTS, { noise: 0.01 }),
    ),
  )
  expectRecovered(profile, expectedValues)
  expect(fittedNames).not.toContain('airStopping')
  expect(profile.values.airStopping).toBe(20)
  expect(getEvidence(profile, 'airStopping').grade).toBe('designed')
})

test('the jump is fitted from a recording that hits a wall', () => {
  const rows = generateTraceRows(game, '10- 90R 60J 10-').map((row) => row.with(2, Math.min(row[2], 9)))
  const { profile } = fitTraceText(asymmetric, formatCsv(FULL_HEADER, rows))
  expectRecovered(profile, { jumpHeight: 3.3, riseTime: 0.41, fallTime: 0.31 })
})

test('the accelerations are fitted from the last rest before the jump, regardless of earlier rows', () => {
  const rows = generateTraceRows(updateProfileValues(game, { groundAcceleration: 18 }), '40L 1200- 50R 60RJ 10R')
  const blockedRows = rows.map((row, index) => (index < 20 ? row.with(2, rows[20][2]) : row))
  expectRecovered(fitTraceText(asymmetric, formatCsv(FULL_HEADER, blockedRows)).profile, {
    ...EXPECTED_VALUES,
    groundAcceleration: 18,
  })
})

test('a recording may begin on the tick of the press', () => {
  const rows = generateTraceRows(game, '60J 10-').map(([, time, , y]) => [time, y])
  expectRecovered(fitTraceText(asymmetric, formatCsv('time,y', rows)).profile, {
    jumpHeight: 3.3,
    riseTime: 0.41,
    fallTime: 0.31,
  })
})

test('rows may be rendered frames instead of ticks', () => {
  const ticks = generateTraceRows(game, '40R 60RJ 10R')
  const rows = Array.from({ length: 250 }, (_, frame) => {
    const tick = (frame * 60) / 144 + 0.3
    const interpolateColumn = (column) =>
      +ticks[tick | 0][column] * (1 - (tick % 1)) + ticks[(tick | 0) + 1][column] * (tick % 1)
    return [((frame * 1000) / 144).toFixed(2), interpolateColumn(2), interpolateColumn(3)]
  })
  expectRecovered(fitTraceText(asymmetric, formatCsv('ms,x,y', rows)).profile, EXPECTED_VALUES)
})

test('the full jump is chosen over a tapped one, after a fall from the spawn point', () => {
  const modern = findPreset('modern')
  const rows = generateTraceRows(modern, '10- 2J 40- 60J 10- 2J 40-').map((row) => [row[3]])
  const fall = Array.from({ length: 25 }, (_, tick) => [rows[0][0] - 6 * (1 - (tick / 25) ** 2)])
  const recording = loadRecording(
    modern,
    formatCsv(
      'frame,y',
      [...fall, ...rows].map(([y], frame) => [frame, y]),
    ),
  )
  expect(recording.jumps).toHaveLength(3)
  expect(findBestJumpIndex(recording)).toBe(1)
})

test('the error is 0 for the same profile, and the height difference for another', () => {
  const recording = loadRecording(asymmetric, formatCsv(FULL_HEADER, generateTraceRows(asymmetric, '20R 40RJ 10R')))
  const recorded = alignRecordedJump(findPreset('moon'), recording, 0)
  expect(recorded.height).toBeCloseTo(2.474, 3)
  expect(compareJump(recorded, asymmetric).maxError).toBeLessThan(1e-4)
  expect(compareJump(recorded, updateProfileValues(asymmetric, { jumpHeight: 5.2 })).maxError).toBeCloseTo(2.474, 3)
})

test('a recording without a jump is rejected, and so is a double jump', () => {
  expect(() =>
    loadRecording(asymmetric, formatCsv(FULL_HEADER, generateTraceRows(asymmetric, '60R', { noise: 0.01 }))),
  ).toThrow(/no jump/)
  const doubleJumpRows = generateTraceRows(updateProfileValues(asymmetric, { airJumps: 1 }), '10- 18J 1- 80J').map(
    ([, time, , y]) => [time, y],
  )
  expect(() => fitTraceText(asymmetric, formatCsv('time,y', doubleJumpRows))).toThrow(/tiles off/)
})

test.each(PRESETS)('an exact trace of $id is in the air for as long as its profile', (profile) => {
  const recording = loadRecording(profile, formatCsv(FULL_HEADER, generateTraceRows(profile, '10- 200RS 150RJS 30RS')))
  const recorded = alignRecordedJump(profile, recording, findBestJumpIndex(recording))
  const { jump, tickRate } = compareJump(recorded, profile)
  expect(recorded.airTime * tickRate).toBeCloseTo(jump.airTicks, 3)
})
