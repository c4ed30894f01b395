import { describe, expect, test } from 'vitest'
import { parseInputs } from '../physics/buttons'
import { Simulation } from '../physics/simulation'
import { createCorridor, createItemLevel, createItemSimulation, type ItemLevelSetup } from '../testing/item-levels'
import { grantItems } from './grant-items'
import { createWorld } from './index'
import { getKeyCount, isShapeRemoved, isSwitchOn } from './item-state'

function playFrom(simulation: Simulation, inputs: string, player = simulation.spawn()) {
  let minFeetY = Infinity
  for (const buttons of parseInputs(inputs)) {
    simulation.step(player, buttons)
    minFeetY = Math.min(minFeetY, simulation.getFeetPosition(player).y)
  }
  return { simulation, world: simulation.world, player, feet: simulation.getFeetPosition(player), minFeetY }
}

const playRows = (rows: string[], inputs: string, setup?: ItemLevelSetup) => playFrom(createItemSimulation(rows, setup), inputs)
const playCorridor = (row: string, inputs: string, setup?: ItemLevelSetup) => playRows(createCorridor(row), inputs, setup)

describe('a lock', () => {
  test.each([
    ['P.k.D.D.G', 'won', 1],
    ['P.b.D.D.G', 'playing', 0],
    ['P.k.C.C.G', 'playing', 0],
    ['PkkkC.C.G', 'won', 1],
  ])('in %s leaves the run %s, with %i red keys', (row, expectedOutcome, expectedKeyCount) => {
    const { world, player } = playCorridor(row, '200R')
    expect([player.outcome, getKeyCount(world, player, 'red')]).toEqual([expectedOutcome, expectedKeyCount])
  })
})

describe('a switch', () => {
  test('toggles each time that it is entered, and not while it is overlapped', () => {
    const isOnAfter = (inputs: string) => {
      const { world, player } = playCorridor('.P..t#', inputs)
      return isSwitchOn(world, player, 'green')
    }
    expect(['100R', '101R', '100R 100L', '100R 100L 100R'].map(isOnAfter)).toEqual([true, true, true, false])
  })

  test('with once only turns on', () => {
    const legend = { t: { kind: 'switch', color: 'green', once: true } } as const
    expect(playCorridor('Pt.t.0.G', '200R', { legend }).player.outcome).toBe('won')
    expect(playCorridor('Pt.t.0.G', '200R').player.outcome).toBe('playing')
  })

  test('does not hold a player around whom its block appears', () => {
    const simulation = createItemSimulation(createCorridor('P.t...G'))
    const shapes = [{ role: 'solid', x: 1, y: 1, width: 3, height: 1, switch: { color: 'green', presentWhen: 'on' } }] as const
    const level = { ...createItemLevel(createCorridor('P.t...G')), shapes: [...shapes] }
    expect(playFrom(new Simulation(createWorld(level), simulation.profile), '200R').player.outcome).toBe('won')
  })
})

describe('an ability', () => {
  const rows = [...Array<string>(10).fill('.'), '#PA#', '####']
  const getJumpHeight = (inputs: string, setup: ItemLevelSetup) => 11 - playRows(rows, inputs, setup).minFeetY

  test.each([
    ['asymmetric', { jumpHeight: 5 }],
    ['classic', { jumpSpeed: 60 }],
    ['climber', { jumpSpeed: 200 }],
  ])('replaces parameters of %s', (preset, values) => {
    const setup = { preset, legend: { A: { kind: 'ability', values } } } as const
    expect(getJumpHeight('60R 30- 40J', setup)).toBeGreaterThan(getJumpHeight('90- 40J', setup) + 1)
  })

  test('that is collected last wins', () => {
    const legend = { A: { kind: 'ability', values: { topSpeed: 3 } }, Z: { kind: 'ability', values: { topSpeed: 5 } } } as const
    const getSpeed = (row: string) => playCorridor(row.padEnd(30, '.'), '100R', { legend }).player.vx
    expect([getSpeed('PA.Z'), getSpeed('PZ.A')]).toEqual([5, 3])
  })

  test('changes the body about the feet, and waits until that body fits', () => {
    const legend = { A: { kind: 'ability', values: { bodyHeight: 1.5 } } } as const
    const { player, feet } = playRows(rows, '60R', { legend })
    expect([player.height, feet.y]).toEqual([1.5, 11])
    expect(playCorridor('PA..', '60R', { legend }).player.height).toBeLessThan(1)
  })

  test.each([
    [{ airJumps: 1.5 }, /the ability "Wings" at 1, 1: airJumps must be a whole number from 0 to 5/],
    [{ wings: 2 }, /the ability "Wings" at 1, 1: the kinematic model has no parameter "wings"/],
    [{ tickRate: 30 }, /cannot change tickRate/],
  ])('with %j is refused', (values, expectedMessage) => {
    const legend = { A: { kind: 'ability', text: 'Wings', values } } as const
    expect(() => createItemSimulation(createCorridor('PA'), { legend })).toThrow(expectedMessage)
  })
})

describe('a teleporter', () => {
  const createLegend = (x: number) => ({ T: { kind: 'teleporter', to: { x, y: 1 } }, U: { kind: 'teleporter', to: { x: 1, y: 1 } } }) as const

  test('puts the player at rest, and the one that it leads to acts only when it is entered again', () => {
    const setup = { legend: createLegend(4) }
    const { player, feet } = playCorridor('PT#.U.', '6R 30-', setup)
    expect([feet.x, player.vx]).toEqual([expect.closeTo(4.5, 0), 0])
    expect(playCorridor('PT#.U.', '60R 100L', setup).feet.x).toBeLessThan(1)
  })

  test('that leads into a wall does nothing', () => {
    expect(playCorridor('PT.#.', '100R', { legend: createLegend(3) }).feet.x).toBeCloseTo(2.6, 0)
  })
})

test.each([
  ['PoG', { requiredCoins: 2 }, 'playing'],
  ['PooG', { requiredCoins: 2 }, 'won'],
  ['PoG#o', { requiredCoins: 'all' }, 'playing'],
  ['PkG', { requiredKey: 'red' }, 'won'],
  ['PkCG', { requiredKey: 'red' }, 'playing'],
] as const)('the goal of %s with %j leaves the run %s', (row, conditions, expectedOutcome) => {
  expect(playCorridor(row, '100R', { legend: { G: { kind: 'goal', ...conditions } } }).player.outcome).toBe(expectedOutcome)
})

test('only a Big player breaks a block, from below', () => {
  const isBroken = (floorRow: string) => isShapeRemoved(playRows(['....', '..X.', '....', '....', floorRow, '####'], '60R 5- 40J').player, 0)
  expect([isBroken('P*.#'), isBroken('P..#')]).toEqual([true, false])
})

test('each hit of a Small player costs a hit point', () => {
  const getOutcome = (hitPoints: number) => playCorridor('P.!........!.G', '200R', { set: { hitPoints, invincibleTicks: 30 } }).player.outcome
  expect([1, 2, 3].map(getOutcome)).toEqual(['dead', 'dead', 'won'])
})

test('a player can begin with chosen items', () => {
  const simulation = createItemSimulation(createCorridor('ktJ#P.D.0.G'))
  const player = simulation.spawn()
  grantItems(simulation, player, simulation.world.entities)
  expect([simulation.getVariant(player).profile.values.airJumps, player.airMoves]).toEqual([1, 1])
  expect(playFrom(simulation, '100R', player).player.outcome).toBe('won')
})
