import { describe, expect, test } from 'vitest'
import { createSettledAnalysis, listFootholds } from '../analysis/testing/analyse'
import { parseTextLevel } from '../formats/text/text-level'
import { Cell } from '../level/cells'
import type { Shape } from '../level/shapes'
import { createWorld } from '../mechanics'
import { runToCompletion } from '../slices'
import { createTestSimulation, playLevel } from '../testing/play'
import { SeededRandom } from '../testing/seeded-random'
import { JUMP, RIGHT } from './buttons'
import { findPreset } from './presets'
import { updateProfileValues } from './profile'
import { Simulation } from './simulation'
import { diffSimulations } from './simulation-diff'

const RADIUS = 0.5
const CAPSULE = { bodyShape: 'capsule', bodyWidth: 2 * RADIUS, bodyHeight: 1.5, instant: true }

/** The feet on the last tick on which a slow walk to the right is grounded. */
function walkOffLedge(rows: string[], set: Record<string, unknown>) {
  const simulation = createTestSimulation('asymmetric', rows, { set: { ...set, topSpeed: 0.06 } })
  const player = simulation.spawn()
  let feet = simulation.getFeetPosition(player)
  for (; player.grounded; simulation.step(player, RIGHT)) feet = simulation.getFeetPosition(player)
  return feet
}

describe.each(['#', '=', '_'])('on a ledge of %s', (cell) => {
  const rows = ['.....', '.P...', `.${cell.repeat(2)}..`, '.....', '.....']

  test('a capsule stands until it is 0.71 radii out and 0.29 down', () => {
    const feet = walkOffLedge(rows, CAPSULE)
    expect(feet.x).toBeCloseTo(3 + 0.707 * RADIUS, 2)
    expect(feet.y).toBeCloseTo(2 + 0.293 * RADIUS, 2)
  })

  test('a box stands while any of it is over the ledge', () => {
    const feet = walkOffLedge(rows, { ...CAPSULE, bodyShape: 'box' })
    expect([feet.x, feet.y]).toEqual([expect.closeTo(3 + RADIUS, 2), 2])
  })
})

test('a body that is larger than a cell rolls over the corner', () => {
  const rows = [...Array<string>(4).fill('.'), '..P......', ...Array<string>(4).fill('#####....')]
  const feet = walkOffLedge(rows, { bodyShape: 'circle', bodyWidth: 3, bodyHeight: 3, bigHeight: 3 })
  expect([feet.x, feet.y]).toEqual([expect.closeTo(5 + 0.707 * 1.5, 2), expect.closeTo(5 + 0.293 * 1.5, 2)])
})

test.each([
  ['capsule', 0.28, true],
  ['capsule', 0.31, false],
  ['box', 0.05, false],
])('a %s before a step of %f radii: walks up is %s', (bodyShape, heightInRadii, isClimbed) => {
  const height = heightInRadii * RADIUS
  const step: Shape = { role: 'solid', x: 4, y: 2 - height, width: 4, height }
  const level = { ...parseTextLevel('........\n.P......\n########'), shapes: [step] }
  const profile = updateProfileValues(findPreset('asymmetric')!, { ...CAPSULE, bodyShape, topSpeed: 6 })
  const simulation = new Simulation(createWorld(level), profile)
  const player = simulation.spawn()
  for (let tick = 0; tick < 50; tick++) {
    simulation.step(player, RIGHT)
    expect(player.grounded).toBe(true)
  }
  expect(simulation.getFeetPosition(player).y).toBeCloseTo(isClimbed ? 2 - height : 2, 9)
})

test('a capsule walks over slope cells without leaving the ground, and stops flush with a wall', () => {
  const rows = ['...........#', '...........#', '..../#\\....#', '.P./###\\...#', '############']
  const { getSeries, feet } = playLevel('asymmetric', rows, '120R', { set: CAPSULE })
  expect(getSeries('grounded')).not.toContain(false)
  expect([feet.x, feet.y]).toEqual([expect.closeTo(10.5, 9), expect.closeTo(4, 9)])
})

test('a capsule drops through a one-way platform beside a joint of its cells', () => {
  const rows = ['.....', '.P...', '.==..', '.....', '.....', '#####']
  const { feet } = playLevel('asymmetric', rows, '3R 1DJ 60-', { set: { ...CAPSULE, dropThrough: true } })
  expect(feet.y).toBeCloseTo(5, 9)
})

test('a start in the corner cell of a ledge is inside a wall', () => {
  const level = parseTextLevel('....\n.##.\nP...')
  level.entities = [{ kind: 'start', x: 1, y: 1 }]
  const simulation = new Simulation(createWorld(level), updateProfileValues(findPreset('asymmetric')!, CAPSULE))
  expect(() => simulation.spawn()).toThrow('inside a wall')
})

test('a rounded body has the same footholds, and its verdicts are decided', () => {
  const rows = [
    '..##........',
    '............',
    '............',
    '............',
    '......==....',
    '.P..#......G',
    '#######..###',
  ]
  const [box, capsule] = ['box', 'capsule'].map((bodyShape) => {
    const report = createSettledAnalysis(createTestSimulation('asymmetric', rows, { set: { bodyShape } })).getReport()
    return listFootholds(report).map(({ x, y, status }) => `${x},${y} ${status}`)
  })
  expect(capsule).toEqual(box)
  expect(capsule).toContain('2,-1 unreachable')
})

test('a rounded body climbs onto a ledge that is just too high for a box', () => {
  const rows = ['.......', '.......', '.....G.', '....###', '....###', '.P..###', '#######']
  const getStatus = (bodyShape: string) => {
    const set = { bodyShape, jumpHeight: 2.95, integration: 'average' }
    return createSettledAnalysis(createTestSimulation('asymmetric', rows, { set })).getReport().goal!.status
  }
  expect(['box', 'capsule'].map(getStatus)).toEqual(['unreachable', 'reachable'])
})

test('a change to the surface of a corner cell is a local edit', () => {
  const simulations = ['_##.', '_#_.'].map((row) => createTestSimulation('asymmetric', ['.P..', row], { set: CAPSULE }))
  expect(diffSimulations(simulations[0], simulations[1])).toEqual({
    scope: 'local',
    region: { x: 2, y: 1, width: 1, height: 1 },
  })
})

test('after each edit, the verdicts for a rounded body equal those of a new analysis', () => {
  const random = new SeededRandom(3)
  const level = parseTextLevel([...Array<string>(6).fill('.'.repeat(24)), 'P', '#'.repeat(24)].join('\n'))
  const profile = updateProfileValues(findPreset('asymmetric')!, { bodyShape: 'capsule' })
  const createSimulation = () => new Simulation(createWorld(level), profile)
  const analysis = createSettledAnalysis(createSimulation(), { skipWindows: true })
  for (let edit = 0; edit < 8; edit++) {
    const index = (3 + random.nextInteger(5)) * level.width + 3 + random.nextInteger(18)
    level.cells.fill(random.pickItem(Cell.solid, Cell.solid, Cell.oneWay, Cell.empty), index, index + 2)
    analysis.update(createSimulation())
    runToCompletion(analysis.runUntilSettled())
    const expected = createSettledAnalysis(createSimulation(), { skipWindows: true }).getReport()
    expect(listFootholds(analysis.getReport()), `edit ${edit}`).toEqual(listFootholds(expected))
  }
})

describe('a jump under the corner of a ceiling', () => {
  const rows = ['......', '......', '......', '......', '..###.', '..###.', '......', '......', '.P....', '######']
  const freeRise = playLevel('asymmetric', ['.P.', '###'], '40J', { set: CAPSULE }).maxRise

  /** `overlap` is how far the body is under the ceiling, in radii. */
  function jumpWithOverlap(bodyShape: string, overlap: number) {
    const simulation = createTestSimulation('asymmetric', rows, { set: { ...CAPSULE, bodyShape } })
    const player = simulation.spawn()
    const startY = player.y
    player.x += overlap * RADIUS
    let rise = 0
    for (let tick = 0; tick < 40; tick++) {
      simulation.step(player, JUMP)
      rise = Math.max(rise, startY - player.y)
    }
    return { rise, right: player.x + 2 * RADIUS }
  }

  test('a capsule slides past it, at full speed, from up to 0.29 radii under it', () => {
    expect(jumpWithOverlap('capsule', 0.28)).toEqual({ rise: expect.closeTo(freeRise, 9), right: expect.closeTo(2, 4) })
  })

  test('it stops a capsule that is further under it, where the head is at 45°', () => {
    expect(jumpWithOverlap('capsule', 0.3).rise).toBeCloseTo(1.5 + 0.29 * RADIUS, 2)
  })

  test('it stops a box', () => {
    expect(jumpWithOverlap('box', 0.05).rise).toBeCloseTo(1.5, 9)
  })
})

test('a circle passes between two diagonal corners that are too close for its box', () => {
  const rows = ['.....#..', '.P...#..', '.....#..', '........', '####...G', '####....', '########']
  const getStatus = (bodyShape: string) => {
    const set = { bodyShape, bodyWidth: 1.3, bodyHeight: 1.3 }
    return createSettledAnalysis(createTestSimulation('asymmetric', rows, { set })).getReport().goal!.status
  }
  expect(['box', 'circle'].map(getStatus)).toEqual(['unreachable', 'reachable'])
})

describe.each([
  ['cell', { rows: ['....', 'P.^.', '####'] }],
  ['shape', { rows: ['....', 'P...', '####'], shapes: [{ role: 'hazard', x: 2, y: 1, width: 0.9, height: 0.9 }] }],
])('at the corner of a hazard %s', (_, { rows, shapes }) => {
  /** Whether a body dies with the corner of its box `depth` radii inside that corner, in x and in y. */
  function isKilled(set: Record<string, unknown>, depth: number): boolean {
    const simulation = createTestSimulation('asymmetric', rows, { set: { ...CAPSULE, ...set }, shapes })
    const player = simulation.spawn()
    const position = { x: 1 + depth * RADIUS, y: 1 + depth * RADIUS - player.height }
    // The first tick measures the fall, so that the second ends at `position`.
    const falling = Object.assign(simulation.spawn(), { y: -10, grounded: false })
    simulation.step(falling, 0)
    Object.assign(player, { x: position.x, y: position.y - (falling.y + 10), grounded: false })
    simulation.step(player, 0)
    return player.outcome === 'dead'
  }

  test.each([
    [{ bodyShape: 'box' }, 0.02, true],
    [{}, 0.27, false],
    [{}, 0.31, true],
    [{ hurtboxWidth: 1 }, 0.02, true],
    [{ bodyShape: 'box', hurtboxWidth: 1, hurtboxShape: 'capsule' }, 0.27, false],
    [{ bodyShape: 'box', hurtboxWidth: 1, hurtboxShape: 'capsule' }, 0.31, true],
  ])('a capsule with %j at a depth of %f radii: dies is %s', (set, depth, expected) => {
    expect(isKilled(set, depth)).toBe(expected)
  })
})

test('a rounded body does not cross a row of hazards, and that is decided', () => {
  const rows = ['.P....', '##....', '##^^^^', '##....', '##..G.', '######']
  const { goal } = createSettledAnalysis(createTestSimulation('asymmetric', rows, { set: CAPSULE })).getReport()
  expect(goal!.status).toBe('unreachable')
})

test('a rounded body misses a hitbox that only the corner of its box overlaps', () => {
  const region = { x: 0, y: 0.9, width: 1, height: 0.1 }
  const level = parseTextLevel('....\nP...\n####')
  level.entities.push({ kind: 'coin', x: 2, y: 1, hitbox: { inner: region, outer: region } })
  const countCoins = (bodyShape: string, depth: number) => {
    const profile = updateProfileValues(findPreset('asymmetric')!, { ...CAPSULE, bodyShape })
    const simulation = new Simulation(createWorld(level), profile)
    const player = Object.assign(simulation.spawn(), { x: 1 + depth })
    let coinCount = 0
    simulation.forEachCoin(player, () => coinCount++)
    return coinCount
  }
  expect([countCoins('box', 0.1), countCoins('capsule', 0.1), countCoins('capsule', 0.3)]).toEqual([1, 0, 1])
})
