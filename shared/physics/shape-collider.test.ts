import { describe, expect, test } from 'vitest'
import { parseTextGrid } from '../formats/text/text-level'
import { Cell } from '../level/cells'
import { createLevel } from '../level/level'
import type { Shape } from '../level/shapes'
import { createWorld } from '../mechanics'
import { generateInputs } from '../testing/long-run'
import { createShuttle } from '../testing/moving-shapes'
import { SeededRandom } from '../testing/seeded-random'
import { LEFT, parseInputs, RIGHT, RUN } from './buttons'
import { listCaveats } from './caveats'
import { findPreset, PRESETS } from './presets'
import { Simulation } from './simulation'

function createSimulation(preset: string, rows: string[], shapes: Shape[] = []): Simulation {
  return new Simulation(createWorld({ ...parseTextGrid(rows.join('\n')), shapes }), findPreset(preset)!)
}

/** The body's left edge and feet in cells, after each tick. */
function play(simulation: Simulation, inputs: string | Uint8Array) {
  const player = simulation.spawn()
  return [...(typeof inputs === 'string' ? parseInputs(inputs) : inputs)].map((buttons) => {
    simulation.step(player, buttons)
    const { x, y, height, vx, grounded, outcome } = player
    return { x: x / simulation.tile, feetY: (y + height) / simulation.tile, vx, grounded, outcome }
  })
}

const ROOM = ['.', '.', '.', '.', '.', '.P..............', '################']

describe.each(PRESETS.map(({ id }) => id))('%s', (preset) => {
  function expectSmoothRun(simulation: Simulation, width: number): void {
    const player = simulation.spawn()
    for (const [direction, buttons] of [
      [1, RIGHT | RUN],
      [-1, LEFT | RUN],
    ]) {
      const hasArrived = () =>
        direction > 0 ? player.x / simulation.tile > width - 14 : player.x / simulation.tile < 2
      let isUnderWay = false
      for (let tick = 0; !hasArrived(); tick++) {
        const fromX = player.x
        simulation.step(player, buttons)
        const isMoving = (player.x - fromX) * direction > 0
        expect([tick < 5000, player.grounded, isMoving || !isUnderWay], `at ${player.x / simulation.tile}`).toEqual([
          true,
          true,
          true,
        ])
        isUnderWay ||= isMoving
      }
    }
  }

  test('runs over the joints, peaks and valleys of slope cells without stopping or leaving the ground', () => {
    const rows = [
      ...Array<string>(3).fill('.'),
      '........../\\..............({})',
      '........./##\\../\\/\\.....({####})',
      '.P....../####\\/####\\..({########})/#\\',
      '#'.repeat(60),
    ]
    expectSmoothRun(createSimulation(preset, rows), 60)
  })

  test.each(['polygon', 'solid lines', 'one-way lines'])('runs over random hills as %s', (form) => {
    const random = new SeededRandom(form.length)
    const points: [number, number][] = [[4, 20]]
    while (points.at(-1)![0] < 60) {
      const [x, y] = points.at(-1)!
      const run = 0.2 + 3 * random.nextFraction()
      points.push([x + run, Math.max(8, Math.min(20, y + run * random.pickItem(-1, -1, -0.5, -0.1, 0, 0.37, 1)))])
    }
    const lastX = points.at(-1)![0]
    points.push([lastX + 20, points.at(-1)![1]])
    const role = form === 'one-way lines' ? 'oneWay' : 'solid'
    const shapes: Shape[] =
      form === 'polygon'
        ? [{ role, points: [...points, [lastX + 20, 21], [4, 21]] }]
        : points.slice(1).map((point, index) => ({ role, points: [points[index], point] }))
    const level = createLevel(80, 22, { shapes, entities: [{ kind: 'start', x: 1, y: 19 }] })
    level.cells.fill(Cell.solid, 20 * 80)
    expectSmoothRun(new Simulation(createWorld(level), findPreset(preset)!), 74)
  })
})

const createRamp = (role: Shape['role'], run: number, rise: number): Shape => ({
  role,
  points: [
    [4, 6],
    [4 + run, 6 - rise],
    [4 + run, 6],
  ],
})

test.each([
  [3, 3],
  [3, 3.05],
])('a ramp that runs %d and rises %d is ground', (run, rise) => {
  const ticks = play(createSimulation('asymmetric', ROOM, [createRamp('solid', run, rise)]), '90R')
  expect(Math.min(...ticks.map(({ feetY }) => feetY))).toBeCloseTo(6 - rise, 9)
})

test('a face of 46° stops a walk, and a player who jumps onto it slides back to its foot', () => {
  const simulation = createSimulation('asymmetric', ROOM, [createRamp('solid', 4, 4.15)])
  const bodyWidth = simulation.traits.width / simulation.tile
  expect(play(simulation, '90R').at(-1)).toMatchObject({ x: 4 - bodyWidth, feetY: 6, vx: 0 })
  const ticks = play(simulation, '20R 25RJ 120-')
  expect(Math.max(...ticks.map(({ x }) => x))).toBeGreaterThan(5)
  expect(ticks.filter(({ grounded, feetY }) => grounded && feetY !== 6)).toEqual([])
  expect(ticks.at(-1)!.x).toBeLessThanOrEqual(4 - bodyWidth + 1e-5)
})

test('a player who is wedged between a steep face and a wall is grounded, and can jump', () => {
  const face: Shape = {
    role: 'solid',
    points: [
      [0, 3],
      [3, 9],
      [0, 9],
    ],
  }
  const simulation = createSimulation('asymmetric', ['.P.', ...Array<string>(9).fill('...')], [face])
  const ticks = play(simulation, '120- 10J')
  const bodyWidth = simulation.traits.width / simulation.tile
  expect(ticks[119].grounded).toBe(true)
  expect(ticks[119].feetY).toBeCloseTo(9 - 2 * bodyWidth, 2)
  expect(ticks[129].feetY).toBeLessThan(ticks[119].feetY - 1)
})

test('a one-way slope is passed from its high side and from below, and is landed on', () => {
  const rows = ROOM.with(5, '...........P....')
  const simulation = createSimulation('asymmetric', rows, [createRamp('oneWay', 4, 2)])
  expect(play(simulation, '120L').every(({ feetY }) => feetY === 6)).toBe(true)
  const underSlope = createSimulation('asymmetric', ROOM.with(5, '......P.........'), [createRamp('oneWay', 4, 2)])
  const end = play(underSlope, '30J 60-').at(-1)!
  expect(end.feetY).toBeCloseTo(6 - (end.x + underSlope.traits.width / underSlope.tile - 4) / 2, 9)
})

test('a sloped ceiling ends a rise where the corner of the head meets it', () => {
  const simulation = createSimulation('asymmetric', ROOM.with(3, '.`'))
  const { width, height } = simulation.traits
  const rightX = 1.5 + width / simulation.tile / 2
  const minFeetY = Math.min(...play(simulation, '40J').map(({ feetY }) => feetY))
  expect(minFeetY).toBeCloseTo(3 + (rightX - 1) + height / simulation.tile, 9)
})

test('a start inside a ramp has a caveat', () => {
  expect(listCaveats(createSimulation('asymmetric', ROOM, [createRamp('solid', 4, 2)]))).toEqual([])
  const inside = createSimulation('asymmetric', ROOM.with(5, '......P.........'), [createRamp('solid', 4, 2)])
  expect(listCaveats(inside)).toEqual([expect.stringContaining('The start is inside a solid shape')])
})

test('a start has a caveat only if a moving hazard covers it on tick 1', () => {
  const listCaveatsAtPhase = (offsetSeconds: number) => {
    const saw = createShuttle('hazard', { x: 0, y: 1, width: 1, height: 1 }, { x: 3, seconds: 1 })
    return listCaveats(createSimulation('modern', ['....', 'P...', '####'], [{ ...saw, offsetSeconds }]))
  }
  expect(listCaveatsAtPhase(0)).toEqual([expect.stringContaining('dies at the start on tick 1')])
  expect(listCaveatsAtPhase(1)).toEqual([])
})

test('only the outline of a hazard kills', () => {
  const spike = (top: number): Shape => ({
    role: 'hazard',
    points: [
      [5, 2],
      [6, 2],
      [5.5, top],
    ],
  })
  const headY = 6 - findPreset('asymmetric')!.values.bodyHeight / findPreset('asymmetric')!.values.tileSize
  expect(play(createSimulation('asymmetric', ROOM, [spike(headY)]), '90R').at(-1)!.outcome).toBe('playing')
  expect(play(createSimulation('asymmetric', ROOM, [spike(headY + 0.01)]), '90R').at(-1)!.outcome).toBe('dead')
})

test.each(['classic', 'modern', 'climber'])('with %s, rectangles off the grid collide as cells do', (preset) => {
  const random = new SeededRandom(preset.length)
  const level = createLevel(30, 16, { entities: [{ kind: 'start', x: 15, y: 3 }] })
  const shapes: Shape[] = []
  for (let y = 5; y < 16; y++)
    for (let x = 0; x < 30; x++) {
      const isBorder = y === 15 || x < 2 || x >= 28
      if (!isBorder && random.nextFraction() > 0.2) continue
      const role = isBorder ? 'solid' : random.pickItem('solid', 'solid', 'oneWay')
      level.cells[y * 30 + x] = Cell[role]
      shapes.push({ role, x, y: y + 0.25, width: 1, height: 1 })
    }
  const inCells = new Simulation(createWorld(level), findPreset(preset)!)
  const inShapes = new Simulation(createWorld({ ...level, cells: new Uint8Array(30 * 16), shapes }), inCells.profile)
  for (let round = 0; round < 10; round++) {
    const [expected, actual] = [inCells.spawn(), inShapes.spawn()]
    actual.y += 0.25 * inShapes.tile
    for (const buttons of generateInputs(random, 300)) {
      inCells.step(expected, buttons)
      inShapes.step(actual, buttons)
    }
    expect(actual.x).toBeCloseTo(expected.x, 6)
    expect(actual.y - 0.25 * inShapes.tile).toBeCloseTo(expected.y, 6)
  }
})
