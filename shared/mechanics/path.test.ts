import { describe, expect, test } from 'vitest'
import { parseTextLevel } from '../formats/text/text-level'
import type { Shape } from '../level/shapes'
import { parseInputs } from '../physics/buttons'
import { findPreset } from '../physics/presets'
import { Simulation } from '../physics/simulation'
import { playInputs } from '../playtest/runs'
import { createCrumblingBlock, createShuttle } from '../testing/moving-shapes'
import { playLevel } from '../testing/play'
import { createWorld } from '.'

const createRows = (count: number) => Array<string>(count).fill('.'.repeat(40))
/** The start's feet are at 5.5, 21, over a pit. */
const PIT_ROWS = [...createRows(20), '.....P', ...createRows(19)]
const UNDER_START = { x: 4, y: 21, width: 3, height: 0.5 }

describe.each(['asymmetric', 'classic', 'recovered', 'climber'])('with %s', (preset) => {
  const getTickRate = () => playLevel(preset, PIT_ROWS, '1-').simulation.tickRate

  test.each([
    ['oneWay', 2],
    ['solid', 2],
    ['oneWay', 0.1],
    ['solid', 0.1],
  ] as const)('a %s platform carries the player up and down a diagonal in %d s', (role, seconds) => {
    const shapes = [createShuttle(role, UNDER_START, { x: 20, y: -15, seconds })]
    const legTicks = Math.round(seconds * getTickRate())
    const { feet } = playLevel(preset, PIT_ROWS, `${legTicks}-`, { shapes })
    expect([feet.x, feet.y]).toEqual([expect.closeTo(25.5, 6), expect.closeTo(6, 6)])
    const roundTrip = playLevel(preset, PIT_ROWS, `${2 * legTicks}-`, { shapes })
    expect([roundTrip.feet.x, roundTrip.feet.y]).toEqual([expect.closeTo(5.5, 6), expect.closeTo(21, 6)])
    expect(roundTrip.getSeries('grounded')).not.toContain(false)
  })
})

test('the clock stays 0 in a level without motion', () => {
  expect(playLevel('asymmetric', ['P..', '###'], '30R').player.tick).toBe(0)
})

describe('a solid on a path', () => {
  const pusher = createShuttle('solid', { x: 0, y: 0, width: 1, height: 1 }, { x: 6, seconds: 1 })

  test('pushes the player along the floor', () => {
    const { player } = playLevel('asymmetric', ['..P.......', '##########'], '60-', { shapes: [pusher] })
    expect(player.outcome).toBe('playing')
    expect(player.x).toBeCloseTo(7, 9)
  })

  test('crushes the player against a wall', () => {
    expect(playLevel('asymmetric', ['..P...#...', '##########'], '60-', { shapes: [pusher] }).player.outcome).toBe(
      'dead',
    )
  })

  test.each([
    ['solid', 'dead'],
    ['oneWay', 'playing'],
  ] as const)('a %s lift that rises into a ceiling leaves the player %s', (role, outcome) => {
    const shapes = [createShuttle(role, { x: 0, y: 4, width: 3, height: 0.5 }, { y: -4, seconds: 1 })]
    expect(playLevel('asymmetric', ['###', '...', '...', '.P.', '...', '###'], '70-', { shapes }).player.outcome).toBe(
      outcome,
    )
  })
})

describe('a trigger', () => {
  test('starts one loop when the platform is landed on', () => {
    const ferry = createShuttle('oneWay', { ...UNDER_START, y: 25 }, { x: 10, seconds: 1 })
    const shapes: Shape[] = [{ ...ferry, pathTrigger: { kind: 'stoodOn' } }]
    const landingTick = playLevel('asymmetric', PIT_ROWS, '60-', { shapes }).findFirstTick(({ grounded }) => grounded)
    expect(landingTick).toBeGreaterThan(10)
    expect(playLevel('asymmetric', PIT_ROWS, `${landingTick + 60}-`, { shapes }).feet.x).toBeCloseTo(15.5, 9)
  })

  test('runs a path only while its switch is on', () => {
    const level = parseTextLevel('P.........\n##########')
    level.entities.push({ kind: 'switch', x: 2, y: 0, color: 'red' }, { kind: 'switch', x: 6, y: 0, color: 'red' })
    const ferry = createShuttle('oneWay', { x: 0, y: -5, width: 1, height: 1 }, { x: 60, seconds: 10 })
    level.shapes = [{ ...ferry, pathTrigger: { kind: 'switch', color: 'red' } }]
    const simulation = new Simulation(createWorld(level), findPreset('asymmetric')!)
    const offsets: number[] = []
    playInputs(simulation, parseInputs('200R'), (player) =>
      offsets.push(simulation.getOffset(simulation.world.obstacles.all[0], player)!.x),
    )
    const steps = offsets.slice(1).map((x, tick) => (x - offsets[tick]).toFixed(6))
    expect(steps.filter((step, tick) => step !== steps[tick - 1])).toEqual(['0.000000', '0.100000', '0.000000'])
  })
})

test.each([
  ['none', -1, 0, 0],
  ['add', -1, 5, -5],
  ['add', 1, 5, 5],
  ['addUpward', -1, 5, -5],
  ['addUpward', 1, 5, 0],
])(
  'platformVelocity %s, on a platform that moves by %d in y, adds %d, %d to a jump',
  (platformVelocity, sign, vx, vy) => {
    const jump = (x: number, y: number) =>
      playLevel('asymmetric', PIT_ROWS, '10- 1J', {
        set: { platformVelocity },
        shapes: [createShuttle('oneWay', UNDER_START, { x, y })],
      }).player
    const player = jump(10, 10 * sign)
    expect([player.vx, player.vy - jump(0, 0).vy]).toEqual([expect.closeTo(vx, 6), expect.closeTo(vy, 6)])
  },
)

describe('a crumbling block', () => {
  test('vanishes delaySeconds after the landing', () => {
    const { findFirstTick } = playLevel('asymmetric', PIT_ROWS, '60-', { shapes: [createCrumblingBlock(5, 21, null)] })
    expect(findFirstTick(({ grounded }) => !grounded)).toBe(31)
  })

  test.each([
    [1, 90, false],
    [1, 91, true],
    [null, 600, false],
  ])('with respawnSeconds %s is, on tick %d, present: %s', (respawnSeconds, tick, expected) => {
    const shapes = [createCrumblingBlock(0, 1, respawnSeconds)]
    const { simulation, player } = playLevel('asymmetric', ['P', '.', '.', '#'], `${tick}-`, { shapes })
    expect(simulation.isPresent(simulation.world.obstacles.all[0], player)).toBe(expected)
  })
})

describe('an enemy', () => {
  const enemy: Shape = { role: 'hazard', x: 0, y: 3, width: 1, height: 1, bounceSpeed: 12 }
  const shaft = ['P', '.', '.', '.', '#']

  test('bounces a player who comes down on it, again and again', () => {
    const { player, getSeries } = playLevel('asymmetric', shaft, '200-', { shapes: [enemy] })
    expect(player.outcome).toBe('playing')
    expect(getSeries('vy').filter((vy) => vy === -12).length).toBeGreaterThan(2)
  })

  test('is defeated by a stomp if it crumbles', () => {
    const shapes = [{ ...enemy, crumble: { delaySeconds: 0, respawnSeconds: null } }]
    const { player, feet } = playLevel('asymmetric', shaft, '200-', { shapes })
    expect([player.outcome, feet.y]).toEqual(['playing', 4])
  })

  test('kills a player who walks into it', () => {
    expect(playLevel('asymmetric', ['.', '.', '.', '...P', '####'], '60L', { shapes: [enemy] }).player.outcome).toBe(
      'dead',
    )
  })
})
