import { describe, expect, test } from 'vitest'
import { createSettledAnalysis } from '../analysis/testing/analyse'
import { BoundSoundnessChecker } from '../analysis/testing/bound-soundness-checker'
import { parseTextLevel } from '../formats/text/text-level'
import type { Shape } from '../level/shapes'
import { parseInputs } from '../physics/buttons'
import { findPreset } from '../physics/presets'
import { updateProfileValues } from '../physics/profile'
import { Simulation } from '../physics/simulation'
import { diffSimulations } from '../physics/simulation-diff'
import { playInputs } from '../playtest/runs'
import { SeededRandom } from '../testing/seeded-random'
import { createWorld } from '.'

/** The floor is at y = 8, and the goal is on a ledge that is 6 above it. */
const ROWS = ['............', '...........G', ...Array<string>(5).fill('.........###'), '.P.......###', '############']
const FLOOR_Y = 8

function createSimulation(shapes: Shape[], set: Record<string, unknown> = {}, rows = ROWS): Simulation {
  const level = { ...parseTextLevel(rows.join('\n')), shapes }
  return new Simulation(createWorld(level), updateProfileValues(findPreset('asymmetric')!, set))
}

function play(simulation: Simulation, inputs: string) {
  let minFeetY = Infinity
  const groundedByTick: boolean[] = []
  const player = playInputs(simulation, parseInputs(inputs), (state) => {
    minFeetY = Math.min(minFeetY, simulation.getFeetPosition(state).y)
    groundedByTick.push(state.grounded)
  })
  return { player, feet: simulation.getFeetPosition(player), minFeetY, groundedByTick }
}

/** The goal's verdict, after checking the bound against random play. */
function getGoalStatus(simulation: Simulation): string {
  expect(new BoundSoundnessChecker(simulation).findCounterexample(new SeededRandom(1), 60)).toBeNull()
  return createSettledAnalysis(simulation, { skipWindows: true }).getReport().goal!.status
}

describe('a spring shape', () => {
  const createSpring = (springSpeed?: number): Shape => ({
    role: 'spring',
    x: 1.2,
    y: 7.8,
    width: 5.5,
    height: 0.2,
    springSpeed,
  })

  test('launches at its own speed, or else at the profile’s', () => {
    const getLaunchSpeed = (springSpeed?: number) => {
      const simulation = createSimulation([createSpring(springSpeed)], { springSpeed: 9 })
      const speeds: number[] = []
      playInputs(simulation, parseInputs('1J 60-'), ({ vy }) => speeds.push(vy))
      return -Math.min(...speeds.slice(25))
    }
    expect([getLaunchSpeed(30), getLaunchSpeed()]).toEqual([30, 9])
  })

  test('decides the goal by its speed', () => {
    expect(getGoalStatus(createSimulation([createSpring(30)]))).toBe('reachable')
    expect(getGoalStatus(createSimulation([createSpring(18)]))).toBe('unreachable')
  })

  test('with a new speed needs a new analysis', () => {
    const [before, after] = [18, 30].map((speed) => createSimulation([createSpring(speed)]))
    expect(diffSimulations(before, after).scope).toBe('global')
  })
})

describe('a ladder shape', () => {
  const createLadder = (x: number, y: number, bottom = FLOOR_Y): Shape => ({
    role: 'ladder',
    x,
    y,
    width: 0.6,
    height: bottom - y,
  })

  test('centres the player, and its top is a floor that down passes', () => {
    const simulation = createSimulation([createLadder(1.5, 4.3)])
    const { player, feet } = play(simulation, '70U 30-')
    expect([feet.x, feet.y, player.grounded]).toEqual([expect.closeTo(1.8, 9), expect.closeTo(4.3, 9), true])
    expect(play(simulation, '70U 30- 70D').feet.y).toBeCloseTo(FLOOR_Y, 9)
  })

  test('has no floor where another continues it', () => {
    const { world } = createSimulation([createLadder(1.2, 6.5), createLadder(1.2, 4.5, 6.5)])
    expect([world.isFoothold(1, 6), world.isFoothold(1, 4)]).toEqual([false, true])
  })

  test('that is wide does not draw the player to its centre', () => {
    const { feet } = play(createSimulation([{ role: 'ladder', x: 0.5, y: 2.5, width: 6, height: 5.5 }]), '40U')
    expect([feet.x, feet.y]).toEqual([1.5, expect.closeTo(FLOOR_Y - 3, 9)])
  })

  test('decides the goal by its height', () => {
    expect(getGoalStatus(createSimulation([createLadder(7.2, 4.1)]))).toBe('reachable')
    expect(getGoalStatus(createSimulation([createLadder(7.2, 5.1)]))).toBe('unreachable')
  })
})

describe('a water shape', () => {
  const createPool = (y: number, x = 0.25, width = 8.5): Shape => ({ role: 'water', x, y, width, height: FLOOR_Y - y })

  test('moves a swimmer as water cells do, even where two shapes meet', () => {
    const inputs = '1J 10- 1J 10- 1J 20R'
    const rows = ROWS.map((row, y) => (y > 2 ? row.replaceAll('.', '~') : row))
    const inCells = createSimulation([{ role: 'water', x: 0, y: 3, width: 9, height: 5 }], { swims: true }, rows)
    const inShapes = createSimulation([createPool(3, 0.25, 1.25), createPool(3, 1.5, 7)], { swims: true })
    expect(play(inShapes, inputs).feet).toEqual(play(inCells, inputs).feet)
    expect(play(inShapes, inputs).feet).not.toEqual(play(createSimulation([], { swims: true }), inputs).feet)
  })

  test('decides the goal by its depth', () => {
    expect(getGoalStatus(createSimulation([createPool(1.7)], { swims: true }))).toBe('reachable')
    expect(getGoalStatus(createSimulation([createPool(3.3)], { swims: true }))).toBe('unreachable')
  })
})

describe('a hurt shape', () => {
  const curtain: Shape = { role: 'hurt', x: 5.4, y: 0, width: 0.2, height: 3 }
  const createCorridor = (cell: string) =>
    createSimulation([curtain], {}, ['#########', '.........', `P.${cell}.....G`, '#########'])

  test('stops a Small player, and a Big one passes it', () => {
    expect(play(createCorridor('.'), '90R').player.outcome).toBe('dead')
    expect(['.', '*'].map((cell) => getGoalStatus(createCorridor(cell)))).toEqual(['unreachable', 'reachable'])
  })
})

describe('a ramp', () => {
  const points = [
    [0, 8],
    [0, 5],
    [6, 8],
  ] as const

  test('that is a conveyor carries the player down and up without a hop', () => {
    for (const [role, direction] of [
      ['conveyorRight', 1],
      ['conveyorLeft', -1],
    ] as const) {
      const simulation = createSimulation([{ role, points }], {}, ROWS.with(7, '.........###').with(5, '..P......###'))
      const [before, after] = [play(simulation, '30-'), play(simulation, '40-')]
      expect(after.groundedByTick.slice(20)).not.toContain(false)
      expect([after.feet.x - before.feet.x, after.feet.y - before.feet.y]).toEqual([
        expect.closeTo(direction * 0.5, 9),
        expect.closeTo(direction * 0.25, 9),
      ])
      expect(new BoundSoundnessChecker(simulation).findCounterexample(new SeededRandom(1), 60)).toBeNull()
    }
  })

  test('of ice takes longer to speed up on', () => {
    const [onIce, onGround] = (['ice', 'solid'] as const).map(
      (role) =>
        play(createSimulation([{ role, points }], {}, ROWS.with(7, '.........###').with(5, '..P......###')), '30- 4R')
          .player.vx,
    )
    expect(onIce / onGround).toBeCloseTo(0.15, 9)
  })
})
