import { describe, expect, test } from 'vitest'
import { RunUpLimit } from '../../analysis/bound/run-up-limit'
import { drawKinematicResponse } from '../../analysis/testing/fuzz-cases'
import { FlatGround } from '../../feel/flat-ground'
import { generateInputs } from '../../testing/long-run'
import { FLAT_LEVEL_ROWS, FREE_FALL_ROWS, playLevel } from '../../testing/play'
import { SeededRandom } from '../../testing/seeded-random'
import { JUMP, LEFT, RIGHT, RUN } from '../buttons'
import type { ParameterValues } from '../parameters'
import { buildProfile } from '../profile'

const PURE_LERP = { groundAcceleration: 0.01, groundStopping: 0.01, airAcceleration: 0, airStopping: 0 }
const RISE_STEP = (2 * 2.6) / 0.34 ** 2 / 60
const FALL_STEP = (2 * 2.6) / 0.26 ** 2 / 60

const playWith = (set: ParameterValues, inputs: string, rows = FLAT_LEVEL_ROWS) =>
  playLevel('asymmetric', rows, inputs, { set: { topSpeed: 8, ...set } })
const createGround = (values: ParameterValues) =>
  new FlatGround(buildProfile({ id: 'lerp', model: 'kinematic', values }))

describe('steering by lerp', () => {
  test('each tick covers the weight of the difference from the target speed', () => {
    const set = { ...PURE_LERP, airLerp: 6, airStoppingLerp: 3 }
    const speeds = playWith(set, '2R 1- 1L', FREE_FALL_ROWS).getSeries('vx')
    expect(speeds).toEqual([0.8, 1.52, 1.444, 0.4996].map((speed) => expect.closeTo(speed, 9)))
  })

  test('a constant acceleration adds to it, and the speed does not pass the target', () => {
    const speeds = playWith({ groundAcceleration: 120, groundLerp: 30 }, '3R').getSeries('vx')
    expect(speeds).toEqual([6, 8, 8])
  })

  test('the speed reaches the top speed and 0, within 0.003 tiles of an endless lerp', () => {
    const { ticks, start, lastTick } = playWith({ ...PURE_LERP, groundLerp: 12, groundStoppingLerp: 6 }, '60R 100-')
    expect([ticks[59].vx, lastTick.vx]).toEqual([8, 0])
    // The start lags by (1 - weight) / weight ticks of the top speed, and the stop slides by as many.
    expect(Math.abs(lastTick.x - start.x - ((60 - 4 + 9) * 8) / 60)).toBeLessThan(0.003)
  })

  test('the run-up limit equals a run from rest, to 1%', () => {
    const ground = createGround({ ...PURE_LERP, groundLerp: 6, airLerp: 3 })
    const limit = new RunUpLimit(ground.motion.createEnvelope(false).runUp!, 1, 0, Infinity)
    const player = ground.createStandingPlayer()
    for (let tick = 0; tick < 30; tick++) {
      const { x } = player
      ground.step(player, RIGHT)
      expect(limit.getMaxDx(x) / (player.x - x)).toSatisfy((ratio: number) => ratio >= 1 && ratio < 1.01)
    }
  })

  test('no random input exceeds the run-up limit', () => {
    const random = new SeededRandom(3)
    for (let index = 0; index < 150; index++) {
      const values = {
        ...drawKinematicResponse(random),
        integration: random.pickItem('accelerateFirst', 'moveFirst', 'average'),
        turnRate: random.pickItem(0, 10, 300),
        runSpeed: random.pickItem(0, 12),
      }
      const ground = createGround(values)
      const limit = new RunUpLimit(ground.motion.createEnvelope(false).runUp!, 1, 0, Infinity)
      const player = ground.createStandingPlayer()
      let [runStartX, maxExcess] = [0, -Infinity]
      for (const buttons of generateInputs(random, 600)) {
        const { x } = player
        ground.step(player, buttons & (LEFT | RIGHT | JUMP | RUN))
        maxExcess = Math.max(maxExcess, player.x - x - limit.getMaxDx(x - runStartX))
        if (player.x <= x) runStartX = player.x
      }
      expect(maxExcess, JSON.stringify(values)).toBeLessThanOrEqual(0)
    }
  })
})

test('gravity is multiplied while jump is not held', () => {
  const speeds = playWith({ releaseRiseGravity: 3 }, '1J 1- 1J').getSeries('vy').map(Number)
  expect(speeds[1] - speeds[0]).toBeCloseTo(3 * RISE_STEP, 9)
  expect(speeds[2] - speeds[1]).toBeCloseTo(RISE_STEP, 9)
  expect(playWith({ releaseFallGravity: 2 }, '1- 1J', FREE_FALL_ROWS).lastTick.vy).toBeCloseTo(3 * FALL_STEP, 9)
})

test.each([true, false])('with apexNeedsHold = %s, a released jump hangs or does not', (apexNeedsHold) => {
  const { lastTick } = playWith({ apexSpeed: 5, apexGravity: 0.5, apexNeedsHold }, '1-', FREE_FALL_ROWS)
  expect(lastTick.vy).toBeCloseTo(apexNeedsHold ? FALL_STEP : FALL_STEP / 2, 9)
})

test('no jump of any kind starts during the delay after a landing', () => {
  const set = { landingTicks: 3, airJumps: 1 }
  const landingTick = playWith(set, '1J 60-').findFirstTick(({ grounded }) => grounded)
  const jumpsAfter = (tickCount: number) => playWith(set, `1J ${landingTick - 1 + tickCount}- 1J`).lastTick.vy < 0
  expect([0, 2, 3].map(jumpsAfter)).toEqual([false, false, true])
})
