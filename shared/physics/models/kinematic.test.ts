import { describe, expect, test } from 'vitest'
import { findPreset } from '../presets'
import { updateProfileValues } from '../profile'
import { FLAT_LEVEL_ROWS, playLevel, FREE_FALL_ROWS } from '../../testing/play'
import { getLaunchConstants } from './jump-style'
import type { KinematicValues } from './kinematic-parameters'

const LAUNCH_SPEED = (2 * 2.6) / 0.34
const RISE_GRAVITY = LAUNCH_SPEED / 0.34
const FALL_GRAVITY = (2 * 2.6) / 0.26 ** 2
const UNASSISTED_PRESET_IDS = ['asymmetric', 'moon', 'tight-hop', 'fall-multiplier']

const playWith = (set: Record<string, unknown>, inputs: string, rows = FLAT_LEVEL_ROWS) =>
  playLevel('asymmetric', rows, inputs, { set })
const getLastDelta = ({ ticks }: ReturnType<typeof playLevel>, field: 'vx' | 'vy') =>
  ticks.at(-1)![field] - ticks.at(-2)![field]

describe('running', () => {
  test.each([
    ['accelerates at 60 on the ground', FLAT_LEVEL_ROWS, '3R', 60],
    ['accelerates at 40 in the air', FREE_FALL_ROWS, '3R', 40],
    ['stops at 80 on the ground', FLAT_LEVEL_ROWS, '20R 2-', -80],
    ['stops at 20 in the air', FREE_FALL_ROWS, '20R 2-', -20],
    ['turns at the rate of accelerating', FLAT_LEVEL_ROWS, '20R 2L', -60],
  ])('%s', (_, rows, inputs, rate) => {
    expect(getLastDelta(playWith({}, inputs, rows), 'vx') * 60).toBeCloseTo(rate, 9)
  })

  test('has a top speed of 8, with or without the run button, and a body of 0.75 × 0.9', () => {
    expect(playWith({}, '60RS').ticks).toEqual(playWith({}, '60R').ticks)
    const { lastTick, simulation } = playWith({}, '60R')
    expect(lastTick.vx).toBe(8)
    expect(simulation.traits).toMatchObject({ width: 0.75, height: 0.9 })
  })

  test('starts and stops in one tick with instant', () => {
    expect(playWith({ instant: true }, '1R 1- 1L').getSeries('vx')).toEqual([8, 0, -8])
  })
})

describe('the jump', () => {
  test('has gravity of about 45 up and 77 down in asymmetric, from the tick of the press', () => {
    expect(playWith({}, '1J').lastTick.vy).toBeCloseTo(-LAUNCH_SPEED + RISE_GRAVITY / 60, 9)
    expect(getLastDelta(playWith({}, '10J'), 'vy') * 60).toBeCloseTo(45, 0)
    expect(getLastDelta(playWith({}, '30J'), 'vy') * 60).toBeCloseTo(77, 0)
  })

  test('in the launch style uses its speed and gravity unchanged', () => {
    const playJump = (inputs: string) => playLevel('fall-multiplier', FLAT_LEVEL_ROWS, inputs)
    expect(playJump('1J').lastTick.vy).toBeCloseTo(-7 + 9.8 / 60, 9)
    expect(getLastDelta(playJump('60J'), 'vy') * 60).toBeCloseTo(19.6, 9)
  })

  test.each(UNASSISTED_PRESET_IDS)('of %s round-trips through the other jump style', (id) => {
    const preset = findPreset(id)!
    const other = updateProfileValues(preset, {
      jumpStyle: preset.values.jumpStyle === 'launch' ? 'targets' : 'launch',
    })
    const back = updateProfileValues(other, { jumpStyle: preset.values.jumpStyle })
    const constants = Object.values(getLaunchConstants(preset.values as KinematicValues)).map((value) =>
      expect.closeTo(value, 9),
    )
    for (const { values } of [other, back])
      expect(Object.values(getLaunchConstants(values as KinematicValues))).toEqual(constants)
  })

  test('of moon has a target of 5 tiles, and cannot reach the top of a 5-tile wall', () => {
    const createWallRows = (height: number) => [...Array(height - 1).fill('.#'), 'P#', '##']
    expect(playLevel('moon', createWallRows(5), '90RJ').feet.y).toBe(5)
    expect(playLevel('moon', createWallRows(4), '90RJ').feet.y).toBeCloseTo(0)
  })

  test('is below its target with accelerateFirst, above it with moveFirst, and equal to it with average', () => {
    const [low, high, exact] = ['accelerateFirst', 'moveFirst', 'average'].map(
      (integration) => playWith({ integration }, '40J').maxRise,
    )
    expect(low).toBeCloseTo(2.6 - LAUNCH_SPEED / 120, 2)
    expect(high).toBeCloseTo(2.6 + LAUNCH_SPEED / 120, 2)
    expect(exact).toBeCloseTo(2.6, 2)
  })

  test.each(['moveFirst', 'average'])(
    'can start from any tick of standing or running with the order %s',
    (integration) => {
      expect(playWith({ integration }, '5- 9R').getSeries('grounded')).not.toContain(false)
    },
  )

  test('stays at a ceiling until vy reaches 0, unless ceilingEndsRise is set', () => {
    const listCeilingTicks = (ceilingEndsRise: boolean) =>
      playWith({ ceilingEndsRise }, '40J', ['#', '.', 'P', '#']).ticks.flatMap(({ y }, index) =>
        y === 1 ? index + 1 : [],
      )
    expect(listCeilingTicks(true)).toEqual([6])
    expect(listCeilingTicks(false).at(-1)).toBe(20)
  })

  test('scales its per-tick changes with the frame rate', () => {
    const { lastTick } = playLevel('asymmetric', FLAT_LEVEL_ROWS, '1RJ', { fps: 144 })
    expect([lastTick.vx, lastTick.vy]).toEqual([60 / 144, expect.closeTo(-LAUNCH_SPEED + RISE_GRAVITY / 144, 9)])
  })
})

describe.each(UNASSISTED_PRESET_IDS)('%s', (id) => {
  test('has no terminal velocity, and ignores water', () => {
    expect(getLastDelta(playLevel(id, FREE_FALL_ROWS, '120-'), 'vy')).toBeCloseTo(
      playLevel(id, FREE_FALL_ROWS, '1-').lastTick.vy,
      9,
    )
    expect(playLevel(id, ['~~~', 'P~~', '###'], '50RJ').ticks).toEqual(
      playLevel(id, ['...', 'P..', '###'], '50RJ').ticks,
    )
  })

  test('has no variable height, air jump, fast fall or dropping through', () => {
    expect(playLevel(id, FLAT_LEVEL_ROWS, '1J 4- 1J 15D').ticks).toEqual(playLevel(id, FLAT_LEVEL_ROWS, '21J').ticks)
    expect(playLevel(id, ['P', '=', '.'], '90DJ').feet.y).toBe(1)
  })
})

describe('assists', () => {
  const LEDGE = ['P.........', '##........', ...Array(20).fill('.')]

  test.each([0, 1, 6])('coyote time of %i ticks accepts a press at most that many ticks late', (coyoteTicks) => {
    const ledgeExitTick = playWith({}, '40R', LEDGE).findFirstTick(({ grounded }) => !grounded)
    const doesJump = (lateTicks: number) =>
      playWith({ coyoteTicks }, `${ledgeExitTick + lateTicks - 1}R 1RJ`, LEDGE).lastTick.vy < 0
    expect([doesJump(coyoteTicks), doesJump(coyoteTicks + 1)]).toEqual([true, false])
  })

  test('coyote time is not a second jump', () => {
    expect(playWith({ coyoteTicks: 6 }, '1J 1- 30J').maxRise).toBe(playWith({}, '32J').maxRise)
  })

  test.each([0, 1, 6])('a buffer of %i ticks accepts a press at most that many ticks early', (bufferTicks) => {
    const doesJump = (earlyTicks: number) => playWith({ bufferTicks }, `1J ${35 - earlyTicks}- 1J 8-`).lastTick.vy < 0
    expect([doesJump(bufferTicks), doesJump(bufferTicks + 1)]).toEqual([true, false])
  })

  test('a timer lasts as long at another frame rate', () => {
    const playAt120Fps = (inputs: string) =>
      playLevel('asymmetric', LEDGE, inputs, { set: { coyoteTicks: 6 }, fps: 120 })
    const ledgeExitTick = playAt120Fps('80R').findFirstTick(({ grounded }) => !grounded)
    expect([12, 13].map((lateTicks) => playAt120Fps(`${ledgeExitTick + lateTicks - 1}R 1RJ`).lastTick.vy < 0)).toEqual([
      true,
      false,
    ])
  })

  test('a release cuts the rise once', () => {
    const [held, cut, after] = playWith({ variableHeight: 'cut', cutFactor: 0.4 }, '5J 2-').ticks.slice(-3)
    expect(cut.vy).toBeCloseTo(held.vy * 0.4 + RISE_GRAVITY / 60, 9)
    expect(after.vy).toBeCloseTo(cut.vy + RISE_GRAVITY / 60, 9)
  })

  test('holding jump sustains the launch speed for sustainTicks, and a release ends the sustain permanently', () => {
    const countSustainedTicks = (inputs: string) =>
      playWith({ variableHeight: 'sustain', sustainTicks: 10 }, inputs).ticks.filter(({ vy }) => vy === -LAUNCH_SPEED)
        .length
    expect([countSustainedTicks('30J'), countSustainedTicks('4J 1- 20J')]).toEqual([10, 4])
  })

  test('air jumps are counted, and refilled on landing', () => {
    const countLaunches = (inputs: string) =>
      playWith({ airJumps: 2 }, inputs).ticks.filter(({ vy }) => vy < 1 - LAUNCH_SPEED).length
    expect(countLaunches('1J 5- '.repeat(5))).toBe(3)
    expect(countLaunches(`${'1J 5- '.repeat(5)} 60-`.concat(' ').repeat(2))).toBe(6)
  })

  test('apexGravity reduces gravity near the apex while jump is held', () => {
    const apexValues = { apexSpeed: 3, apexGravity: 0.25 }
    expect(getLastDelta(playWith(apexValues, '20J'), 'vy')).toBeCloseTo(RISE_GRAVITY / 240, 9)
    expect(playWith(apexValues, '1J 40-').ticks).toEqual(playWith({}, '1J 40-').ticks)
  })

  test('terminal velocity limits a fall, and fast fall multiplies it and gravity', () => {
    const set = { terminalVelocity: 12, fastFall: 1.5 }
    expect(['40-', '40D'].map((inputs) => playWith(set, inputs, FREE_FALL_ROWS).lastTick.vy)).toEqual([12, 18])
    expect(playWith(set, '1D', FREE_FALL_ROWS).lastTick.vy).toBeCloseTo((1.5 * FALL_GRAVITY) / 60, 9)
    expect(playWith(set, '15DJ').ticks).toEqual(playWith(set, '15J').ticks)
  })

  test('a limit on rising clips the launch', () => {
    expect(playWith({ riseLimit: 10 }, '1J').lastTick.vy).toBe(-10)
  })

  test('corner correction shifts the player past a corner by at most its reach', () => {
    const rows = ['.#', '..', 'P.', '##']
    const overhang = playWith({}, '6R 10-', rows).lastTick.x + 0.75 - 1
    const playJump = (cornerCorrection: number) => playWith({ cornerCorrection }, '6R 10- 20J', rows)
    expect(playJump(overhang + 0.01).lastTick.x).toBe(0.25)
    expect(playJump(overhang + 0.01).maxRise).toBeCloseTo(2.474, 3)
    expect(playJump(overhang - 0.01).maxRise).toBeCloseTo(1.1)
  })

  test('the turn-around rate applies only while reversing', () => {
    const measureTurnRate = (inputs: string) => getLastDelta(playWith({ turnRate: 120 }, inputs), 'vx') * 60
    expect([measureTurnRate('20R 2L'), measureTurnRate('20R 7L')]).toEqual([-120, -60])
  })

  test('run speed is the top speed while run is held', () => {
    expect(['40RS', '40RS 20R'].map((inputs) => playWith({ runSpeed: 12 }, inputs).lastTick.vx)).toEqual([12, 8])
  })

  test('speed adds a bonus to the launch', () => {
    expect(playWith({ speedBonus: 0.25 }, '20L 1LJ').lastTick.vy).toBeCloseTo(playWith({}, '1J').lastTick.vy - 2, 9)
  })

  test('down and jump drop through one one-way floor, and jump on a solid one', () => {
    expect(playWith({ dropThrough: true }, '40DJ', ['P', '=', '=', '#']).feet.y).toBe(2)
    expect(playWith({ dropThrough: true }, '1DJ').lastTick.vy).toBeLessThan(0)
  })

  test('a swimmer sinks slowly, strokes at any time and is slower', () => {
    const waterRows = [`P${'.'.repeat(30)}`, ...Array(30).fill('~'.repeat(31))]
    expect(playWith({ swims: true }, '60R', waterRows).lastTick).toMatchObject({ vx: 4.5, vy: 3 })
    expect(playWith({ swims: true }, '60- 1J', waterRows).lastTick.vy).toBeCloseTo(-8 + 16 / 60, 9)
  })

  test('modern can swim out onto a floor that is level with the water surface', () => {
    const poolRows = ['.....', 'P....', '~~###', '~~###', '~~###', '#####']
    expect(playLevel('modern', poolRows, `90- ${'4RJ 8R '.repeat(8)} 60R`).feet.y).toBe(2)
  })
})
