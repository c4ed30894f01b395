import { describe, expect, test } from 'vitest'
import { FLAT_LEVEL_ROWS, playLevel, createTestSimulation, FREE_FALL_ROWS } from '../../testing/play'

const playClimber = (inputs: string, rows = FLAT_LEVEL_ROWS) => playLevel('climber', rows, inputs)
/** The change of `field` over the last tick, per second. */
function measureAcceleration(field: 'vx' | 'vy', inputs: string, rows = FLAT_LEVEL_ROWS) {
  const { ticks } = playClimber(inputs, rows)
  return Math.round((ticks.at(-1)![field] - ticks.at(-2)![field]) * 60)
}

test('a tile is 8 and the body 8 × 11', () => {
  expect(createTestSimulation('climber', FLAT_LEVEL_ROWS)).toMatchObject({ tile: 8, traits: { width: 8, height: 11 } })
})

test('runs at 90, accelerating at 1000, slowing at 400 above that, and × 0.65 in the air', () => {
  expect(playClimber('20R').lastTick.vx).toBe(90)
  expect([measureAcceleration('vx', '2R'), measureAcceleration('vx', '2R', FREE_FALL_ROWS)]).toEqual([1000, 650])
  expect([measureAcceleration('vx', '9RX 2R'), measureAcceleration('vx', '9RX 2R', FREE_FALL_ROWS)]).toEqual([
    -400, -260,
  ])
})

test('gravity is 900, halved near the apex while jump is held, up to a fall of 160 or a fast fall of 240', () => {
  expect([
    measureAcceleration('vy', '2-', FREE_FALL_ROWS),
    measureAcceleration('vy', '2J', FREE_FALL_ROWS),
    measureAcceleration('vy', '9J', FREE_FALL_ROWS),
  ]).toEqual([900, 450, 900])
  expect([playClimber('40-', FREE_FALL_ROWS).lastTick.vy, playClimber('40D', FREE_FALL_ROWS).lastTick.vy]).toEqual([
    160, 240,
  ])
})

describe('a jump', () => {
  test('is 105, sustained for 0.2 s while held, with a boost of 40', () => {
    expect(playClimber('13J').getSeries('vy')).toEqual([...Array(12).fill(-105), -90])
    expect(playClimber('3J 1- 1J').getSeries('vy')).toEqual([-105, -105, -105, -90, -75])
    expect([playClimber('20R 1RJ').lastTick.vx, playClimber('1J').lastTick.vx]).toEqual([130, 0])
  })

  test('has 0.1 s of coyote time', () => {
    const ledge = ['.', 'P.........', '##', ...Array(20).fill('.')]
    const ledgeExitTick = playClimber('40R', ledge).findFirstTick(({ grounded }) => !grounded)
    expect(
      [6, 7].map((lateTicks) => playClimber(`${ledgeExitTick + lateTicks - 1}R 1RJ`, ledge).lastTick.vy < 0),
    ).toEqual([true, false])
  })

  test('has 0.08 s of buffer', () => {
    const landing = playClimber('1J 40-').findFirstTick(({ grounded }) => grounded)
    const doesJump = (earlyTicks: number) =>
      playClimber(`1J ${landing - earlyTicks - 1}- 1J ${earlyTicks}-`).lastTick.vy < 0
    expect([doesJump(5), doesJump(6)]).toEqual([true, false])
  })

  test('slides past a corner by up to 4', () => {
    const rows = ['.#', '..', '..', 'P.', '##']
    expect(['3R', '6R'].map((walk) => playClimber(`${walk} 10-`, rows).lastTick.x > 4)).toEqual([false, true])
    expect(playClimber('3R 10- 20J', rows)).toMatchObject({ lastTick: { x: 0 }, maxRise: playClimber('20J').maxRise })
    expect(playClimber('6R 10- 20J', rows).maxRise).toBe(13)
  })
})

describe('at a wall', () => {
  const WALL = ['.........#', '........P#', ...Array(60).fill('.........#')]

  test('it slides from 20 up to 160 over 1.2 s, only while pushing on it', () => {
    const speeds = playClimber('90R', WALL).getSeries('vy') as number[]
    expect(speeds[1]).toBeCloseTo(20 + 140 / 72)
    expect(speeds[36]).toBeCloseTo(90)
    expect(speeds.indexOf(160)).toBe(72)
    expect(playClimber('20-', WALL).lastTick).toMatchObject({ sliding: false, vy: 160 })
  })

  test('it jumps away at 130, and cannot steer back for 0.16 s', () => {
    expect(playClimber('10R 1RJ', WALL).lastTick).toMatchObject({ vx: -130, vy: -105 })
    expect(playClimber('10R 11RJ', WALL).ticks).toEqual(playClimber('10R 1RJ 10LJ', WALL).ticks)
    expect(measureAcceleration('vx', '10R 12RJ', WALL)).toBe(650)
  })

  test('it climbs a shaft by jumping from side to side', () => {
    const shaft = [...Array(30).fill('#...#'), '#.P.#', '#####']
    expect(playClimber(`12RJ 1R ${'12LJ 1L 12RJ 1R '.repeat(4)}`, shaft).maxRise).toBeGreaterThan(15 * 8)
  })

  test('the level’s edge does not allow a wall jump', () => {
    expect(playClimber('10R 1RJ', ['.', '.P', ...Array(20).fill('.')]).lastTick.vy).toBeGreaterThan(0)
  })
})

describe('a dash', () => {
  test.each(['R', 'RU', 'U', 'LU', 'L', 'LD', 'D', 'RD'])(
    'toward %s moves at 240 for 0.15 s, and ends at 160',
    (held) => {
      const { start, lastTick } = playClimber(`1${held}X 8-`, FREE_FALL_ROWS)
      const [x, y] = ['RL', 'DU'].map(
        ([positive, negative]) => Number(held.includes(positive)) - Number(held.includes(negative)),
      )
      const normalisation = 1 / Math.hypot(x, y)
      const expected = [36 * x, 36 * y, 160 * x, 160 * y].map((value) => expect.closeTo(value * normalisation, 9))
      expect([lastTick.x - start.x, lastTick.y - start.y, lastTick.vx, lastTick.vy]).toEqual(expected)
    },
  )

  test('with no direction goes the way that the player faces', () => {
    expect([playClimber('1X').lastTick.vx, playClimber('2L 9- 1X').lastTick.vx]).toEqual([240, -240])
  })

  test('is consumed in the air, and refilled on the ground', () => {
    expect(playClimber('1X 30- 1X', FREE_FALL_ROWS).lastTick).toMatchObject({ dashing: false, dashesLeft: 0 })
    expect(playClimber('1UX 90- 1X').lastTick.dashing).toBe(true)
  })

  test('has a cooldown of 0.2 s', () => {
    expect([10, 11].map((wait) => playClimber(`1RX ${wait}- 1RX`).lastTick.dashing)).toEqual([false, true])
  })
})
