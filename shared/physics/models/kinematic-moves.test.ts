import { describe, expect, test } from 'vitest'
import { MIXED_LEVEL_ROWS, generateInputs } from '../../testing/long-run'
import { FLAT_LEVEL_ROWS, playLevel, createTestSimulation, FREE_FALL_ROWS } from '../../testing/play'
import { SeededRandom } from '../../testing/seeded-random'

const LAUNCH_SPEED = (2 * 2.6) / 0.34
const RISE_STEP = LAUNCH_SPEED / 0.34 / 60
const FALL_STEP = (2 * 2.6) / 0.26 ** 2 / 60
/** A start in mid-air beside a tall wall. A body one tile wide is flush with it. */
const WALL = [
  ...Array<string>(10).fill(`${'.'.repeat(20)}#`),
  `${'.'.repeat(19)}P#`,
  ...Array<string>(40).fill(`${'.'.repeat(20)}#`),
]
const WALL_JUMP = { bodyWidth: 1, wallJumpSpeedX: 10, wallJumpSpeedY: 12, wallJumpLockTicks: 5 }
const DASH = { dashes: 1, dashSpeed: 30, dashTicks: 8 }

const playWith = (set: Record<string, unknown>, inputs: string, rows = FLAT_LEVEL_ROWS) =>
  playLevel('asymmetric', rows, inputs, { set })

describe('launchAfterGravity', () => {
  const set = { integration: 'launchAfterGravity' }

  test('the launch tick moves at the full speed, and gravity acts from the next', () => {
    const { start, ticks } = playWith(set, '2J')
    expect(start.y - ticks[0].y).toBeCloseTo(LAUNCH_SPEED / 60, 9)
    expect(ticks[0].vy).toBeCloseTo(-LAUNCH_SPEED, 9)
    expect(ticks[1].vy).toBeCloseTo(RISE_STEP - LAUNCH_SPEED, 9)
  })

  test('the tick that leaves a ledge is level', () => {
    const { ticks, start } = playWith(set, '20R', ['P....', '#....', '.....'])
    const index = ticks.findIndex(({ grounded }) => !grounded)
    expect(ticks[index]).toMatchObject({ y: start.y, vy: 0 })
    expect(ticks[index + 1].vy).toBeCloseTo(FALL_STEP, 9)
  })

  test('a release follows gravity, and a sustain replaces it', () => {
    expect(playWith({ ...set, variableHeight: 'clamp', releaseSpeed: 4 }, '2J 1-').lastTick.vy).toBe(-4)
    const { ticks } = playWith({ ...set, variableHeight: 'sustain', sustainTicks: 5 }, '6J')
    expect(ticks[4].vy).toBeCloseTo(-LAUNCH_SPEED, 9)
    expect(ticks[5].vy).toBeCloseTo(RISE_STEP - LAUNCH_SPEED, 9)
  })
})

test('airJumpFactor scales only the air jump', () => {
  const { ticks } = playWith({ airJumps: 1, airJumpFactor: 0.8 }, '10J 1- 1J')
  expect(ticks[0].vy).toBeCloseTo(RISE_STEP - LAUNCH_SPEED, 9)
  expect(ticks[11].vy).toBeCloseTo(RISE_STEP - 0.8 * LAUNCH_SPEED, 9)
})

test('a release clamps a faster rise to releaseSpeed, and leaves a slower one', () => {
  const set = { variableHeight: 'clamp', releaseSpeed: 5 }
  expect(playWith(set, '2J 1-').lastTick.vy).toBeCloseTo(RISE_STEP - 5, 9)
  expect(playWith(set, '17J 20-').ticks).toEqual(playWith({}, '37J').ticks)
})

describe('walls', () => {
  test('a press launches away and up, and steering is ignored for wallJumpLockTicks', () => {
    const { ticks, getSeries } = playWith(WALL_JUMP, '7RJ', WALL)
    expect(ticks[0].vy).toBeCloseTo(RISE_STEP - 12, 9)
    expect(getSeries('vx')).toEqual([...Array(6).fill(-10), -10 + 40 / 60])
  })

  test('there is no wall jump with zero speeds, or away from the wall', () => {
    expect(playWith({ bodyWidth: 1 }, '1J', WALL).lastTick.vy).toBeGreaterThan(0)
    expect(playWith(WALL_JUMP, '3L 1J', WALL).lastTick.vy).toBeGreaterThan(0)
  })

  test('a wall jump neither consumes nor refills an air move', () => {
    const set = { ...WALL_JUMP, ...DASH, airJumps: 1 }
    expect(playWith(set, '1J', WALL).lastTick).toMatchObject({ airJumpsLeft: 1, dashesLeft: 1, vx: -10 })
    expect(playWith(set, '8RX 1J', WALL).lastTick).toMatchObject({ airJumpsLeft: 1, dashesLeft: 0, vx: -10 })
  })

  test.each(['accelerateFirst', 'moveFirst', 'average', 'launchAfterGravity'])(
    'with %s, pressing against a wall limits the fall to wallSlideSpeed',
    (integration) => {
      const set = { bodyWidth: 1, wallSlideSpeed: 2, integration }
      const { ticks, lastTick } = playWith(set, '15- 1R', WALL)
      expect(ticks[14].vy).toBeGreaterThan(15)
      expect(lastTick).toMatchObject({ vy: 2, sliding: true })
      expect(lastTick.y - ticks[14].y).toBeCloseTo(2 / 60, 9)
    },
  )
})

describe('dashes', () => {
  test('a dash is level, covers its speed times its time, and ends at the top speed', () => {
    const { start, lastTick } = playWith(DASH, '1LUX 7-', FREE_FALL_ROWS)
    expect(start.x - lastTick.x).toBeCloseTo(4, 9)
    expect(lastTick).toMatchObject({ y: start.y, vx: -8, dashing: false, dashesLeft: 0 })
  })

  test('with no direction it goes the way that the player faces', () => {
    expect(playWith(DASH, '1L 1X').lastTick.vx).toBe(-30)
  })

  test('an eight-way dash has the same length on a diagonal', () => {
    const { start, lastTick } = playWith({ ...DASH, dashDirections: 'eightWay' }, '8RUX')
    expect(lastTick.x - start.x).toBeCloseTo(4 * Math.SQRT1_2, 9)
    expect(start.y - lastTick.y).toBeCloseTo(4 * Math.SQRT1_2, 9)
  })

  test('dashes and air jumps are counted separately, and a landing refills both', () => {
    const set = { ...DASH, airJumps: 1 }
    expect(playWith(set, '5J 8X 1- 1X').lastTick).toMatchObject({ dashing: false, airJumpsLeft: 1, dashesLeft: 0 })
    expect(playWith(set, '5J 1- 5J 1- 1J 1X').lastTick).toMatchObject({ dashing: true, airJumpsLeft: 0 })
    expect(playWith(set, '5J 8X 5J 90-').lastTick).toMatchObject({ airJumpsLeft: 1, dashesLeft: 1 })
  })

  test('a dash lasts as long at another frame rate', () => {
    const { start, lastTick } = playLevel('asymmetric', FREE_FALL_ROWS, '16X', { set: DASH, fps: 120 })
    expect(lastTick.x - start.x).toBeCloseTo(4, 9)
  })
})

describe('the hurtbox', () => {
  const hazardCeilingRows = ['..^..', 'P...G', '#####']

  test('hazards test it, centred on the body', () => {
    const getDeathX = (hurtboxWidth: number) => {
      const { player, feet } = playWith({ hurtboxWidth, topSpeed: 0.6 }, '300R', ['P.^', '###'])
      expect(player.outcome).toBe('dead')
      return feet.x
    }
    expect(getDeathX(0)).toBeCloseTo(2 - 0.375, 1)
    expect(getDeathX(0.2)).toBeCloseTo(2 - 0.1, 1)
    expect(getDeathX(1.6)).toBeCloseTo(2 - 0.8, 1)
  })

  test('it shares the body’s bottom edge', () => {
    expect(playWith({ bodyHeight: 1.5 }, '60R', hazardCeilingRows).player.outcome).toBe('dead')
    expect(playWith({ bodyHeight: 1.5, hurtboxHeight: 1 }, '60R', hazardCeilingRows).player.outcome).toBe('won')
    expect(playWith({ hurtboxHeight: 1.1 }, '60R', hazardCeilingRows).player.outcome).toBe('dead')
  })

  test('it grows as much as the Big body does', () => {
    const rows = ['...^..', 'P*...G', '######']
    expect(playWith({ hurtboxHeight: 0.1 }, '90R', rows).player.outcome).toBe('won')
    expect(playWith({ hurtboxHeight: 0.2 }, '90R', rows).player.outcome).toBe('dead')
  })

  test('one of more than 32 tiles is rejected', () => {
    expect(() => playWith({ hurtboxWidth: 40 }, '')).toThrow(/hurtboxWidth must be from/)
  })
})

test('a copy of a player with every move enabled has all of its state', () => {
  const set = { ...WALL_JUMP, ...DASH, airJumps: 2, wallSlideSpeed: 2, dashDirections: 'eightWay' }
  const simulation = createTestSimulation('modern', MIXED_LEVEL_ROWS, { set })
  const copy = simulation.spawn()
  let player = simulation.spawn()
  for (const buttons of generateInputs(new SeededRandom(7), 1500)) {
    if (player.outcome !== 'playing') player = simulation.spawn()
    simulation.step(player, buttons)
    expect(copy.copyFrom(player)).toStrictEqual(player)
  }
})
