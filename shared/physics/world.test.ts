import { describe, expect, test } from 'vitest'
import { COIN } from '../level/cells'
import { formatInputs, parseInputs } from './buttons'
import { listCaveats } from './caveats'
import { FLAT_LEVEL_ROWS, playLevel, createTestSimulation, FREE_FALL_ROWS } from '../testing/play'

describe('the start', () => {
  test('is at rest, with the bottom centre on that of the cell', () => {
    expect(playLevel('asymmetric', ['...', '.P.', '###'], '').start).toMatchObject({ x: 1.125, y: 1.1, vx: 0, vy: 0 })
    expect(playLevel('classic', ['...', '.P.', '###'], '').start).toMatchObject({ x: 32, y: 32 })
  })

  test.each([
    ['#', true],
    ['=', true],
    ['.', false],
    ['~', false],
  ])('over %s is grounded: %s', (below, grounded) => {
    expect(playLevel('asymmetric', ['P', below], '').start.grounded).toBe(grounded)
  })

  test('is rejected, with its cell, where the body does not fit', () => {
    expect(() => playLevel('climber', ['.#', '.P', '##'], '')).toThrow(/cell 1, 1 is inside a wall.*1 × 1.38 tiles/)
  })
})

describe('buttons', () => {
  test('left and right together cancel', () => {
    expect(playLevel('asymmetric', FLAT_LEVEL_ROWS, '10R 10LR').ticks).toEqual(
      playLevel('asymmetric', FLAT_LEVEL_ROWS, '10R 10-').ticks,
    )
  })

  test('holding jump is one press', () => {
    expect(playLevel('asymmetric', FLAT_LEVEL_ROWS, '100J').getSeries('grounded').slice(35)).not.toContain(false)
    expect(playLevel('asymmetric', FLAT_LEVEL_ROWS, '40J 1- 1J').lastTick.grounded).toBe(false)
  })

  test('formatInputs normalises the result of parseInputs', () => {
    expect(formatInputs(parseInputs('30rs 1SJR 0L 20- 2- 3LUDX'))).toBe('30RS 1RJS 22- 3LUDX')
  })

  test.each(['R', '10', '3Q', '-1R', '1.5R', '2000000R'])('the inputs %s are rejected', (inputs) => {
    expect(() => parseInputs(inputs)).toThrow(/inputs/)
  })
})

describe('collision', () => {
  test('a wall stops the box flush, and zeroes that speed', () => {
    expect(playLevel('asymmetric', ['P..#', '####'], '60R').lastTick).toMatchObject({ x: 2.25, vx: 0, grounded: true })
    expect(playLevel('asymmetric', ['#..P', '####'], '60L').lastTick).toMatchObject({ x: 1, vx: 0 })
  })

  test('a ceiling stops the box flush, and does not ground it', () => {
    const { ticks, findFirstTick } = playLevel('asymmetric', ['#', '.', 'P', '#'], '30J')
    expect(ticks[findFirstTick(({ y }) => y === 1) - 1]).toMatchObject({ vy: 0, grounded: false })
  })

  test('a flush box does not overlap: a body one tile wide falls down a shaft of hazards one tile wide', () => {
    expect(playLevel('classic', ['^P^', '^.^', '^.^', '###'], '60-').player).toMatchObject({
      outcome: 'playing',
      y: 64,
    })
  })

  test('the move in x is applied first, so that a falling box lands on a corner', () => {
    const fast = { set: { instant: true, topSpeed: 60, fallTime: 0.02 } }
    expect(playLevel('asymmetric', ['P.', '.#', '..'], '1R', fast).lastTick).toMatchObject({ x: 1.125, grounded: true })
  })

  test('nothing tunnels through one cell at 166 tiles a tick', () => {
    const fast = { set: { instant: true, topSpeed: 10_000, jumpHeight: 10_000, riseTime: 0.02, fallTime: 0.02 } }
    expect(playLevel('asymmetric', [`P.....#${'.'.repeat(200)}`, '#######'], '1R', fast).lastTick.x).toBe(5.25)
    expect(playLevel('asymmetric', ['#', '.', '.', 'P', '#'], '1J', fast).lastTick.y).toBe(1)
    expect(playLevel('asymmetric', ['P', '.', '.', '=', '.'], '1-', fast).feet.y).toBe(3)
  })

  test('a one-way cell blocks only a fall that enters its row', () => {
    expect(playLevel('asymmetric', ['.', '=', 'P', '#'], '60J').feet.y).toBe(1)
    expect(playLevel('asymmetric', ['P=..', '####'], '60R').lastTick.x).toBe(3.25)
    expect(playLevel('asymmetric', ['=', '.', 'P', '#'], '60J').feet.y).toBe(3)
  })

  test('walking off a ledge clears grounded', () => {
    const { ticks, findFirstTick } = playLevel('asymmetric', ['P...', '#...', '....'], '20R')
    expect(findFirstTick(({ grounded }) => !grounded)).toBe(findFirstTick(({ x }) => x >= 1))
    expect(ticks.at(-1)!.vy).toBeGreaterThan(0)
  })
})

describe('contacts', () => {
  test('a hazard kills, a goal wins, and a hazard takes precedence over a goal', () => {
    expect(playLevel('asymmetric', ['P^', '##'], '30R').player.outcome).toBe('dead')
    expect(playLevel('asymmetric', ['PG', '##'], '30R').player.outcome).toBe('won')
    expect(playLevel('climber', ['.^', 'PG', '##'], '30R').player.outcome).toBe('dead')
  })

  test('step has no effect after a win', () => {
    const { simulation, player } = playLevel('asymmetric', ['PG.', '###'], '30R')
    const won = player.clone()
    simulation.step(player, parseInputs('1RJ')[0])
    expect(player).toEqual(won)
  })

  test.each([
    ['.', 1],
    ['^', 0],
  ])('a coin under %s is collected %i times', (above, count) => {
    const { simulation, player } = playLevel('climber', [`.${above}`, 'Po', '##'], '1R')
    const coins: number[] = []
    simulation.forEachOverlappedCell(player, COIN, (x) => coins.push(x))
    expect(coins).toHaveLength(count)
  })

  test('the player dies when its top reaches the bottom edge', () => {
    const { player, ticks } = playLevel('asymmetric', ['P', '.', '.'], '60-')
    expect(player.outcome).toBe('dead')
    expect(ticks.at(-2)!.y).toBeLessThan(3)
    expect(ticks.at(-1)!.y).toBeGreaterThanOrEqual(3)
  })
})

describe('footholds', () => {
  test('are open cells over solid or one-way ones, the row above the level included', () => {
    const { world } = createTestSimulation('asymmetric', ['#P^.', '##=.'])
    expect([-1, 0].map((y) => [0, 1, 2, 3].filter((x) => world.isFoothold(x, y)))).toEqual([[0], [1, 2]])
  })

  test('are occupied by the bottom row of a grounded box', () => {
    const listOccupiedFootholds = (inputs: string) => {
      const { simulation, player } = playLevel('classic', ['P..', '###'], inputs)
      const cells: number[][] = []
      simulation.forEachOccupiedFoothold(player, (...cell) => cells.push(cell))
      return cells.join(' ')
    }
    expect(['1-', '5R', '1J'].map(listOccupiedFootholds)).toEqual(['0,0', '0,0 1,0', ''])
  })
})

describe('edges', () => {
  const ROOM = ['...', '.P.', '###']

  test('by default the sides are solid at any height, and the top is open', () => {
    const { ticks, maxRise } = playLevel('moon', ROOM, '40LJ')
    expect(maxRise).toBeCloseTo(4.861, 3)
    expect(Math.min(...ticks.map(({ x }) => x))).toBe(0)
  })

  const SIDES = { left: [ROOM, '90L'], right: [ROOM, '90R'], top: [ROOM, '90J'], bottom: [['P', '.'], '90-'] } as const
  describe.each(['left', 'right', 'top', 'bottom'] as const)('the %s edge', (side) => {
    const [rows, inputs] = SIDES[side]
    const playWithEdge = (kind: 'wall' | 'open' | 'deadly' | 'exit') =>
      playLevel('moon', [...rows], inputs, { edges: { [side]: kind } })
    const exitsLevel = (kind: 'wall' | 'open') =>
      playWithEdge(kind).ticks.some(({ x, y }) => x < 0 || x > 2.25 || y < 0 || y > rows.length - 0.9)

    test('blocks the player as a wall, and not when open', () => {
      expect([exitsLevel('wall'), exitsLevel('open'), playWithEdge('wall').player.outcome]).toEqual([
        false,
        true,
        'playing',
      ])
    })

    test('kills when deadly, and wins as an exit', () => {
      expect([playWithEdge('deadly').player.outcome, playWithEdge('exit').player.outcome]).toEqual(['dead', 'won'])
      expect(playWithEdge('deadly').ticks).toEqual(playWithEdge('exit').ticks)
    })
  })
})

describe('scale', () => {
  test('a stated cell size replaces the tile of a profile in pixels, and rescales nothing else', () => {
    const [defaultResult, overriddenResult] = [null, 16].map((cellSize) =>
      playLevel('classic', FLAT_LEVEL_ROWS, '30RJ', { cellSize }),
    )
    expect([defaultResult.simulation.tile, overriddenResult.simulation.tile]).toEqual([32, 16])
    expect(overriddenResult.maxRise).toBeCloseTo(defaultResult.maxRise, 9)
    expect(overriddenResult.getSeries('vx')).toEqual(defaultResult.getSeries('vx'))
  })

  test('a profile in metres uses its own tileSize', () => {
    expect(playLevel('moon', FREE_FALL_ROWS, '9-', { cellSize: 16 }).ticks).toEqual(
      playLevel('moon', FREE_FALL_ROWS, '9-').ticks,
    )
    expect(createTestSimulation('moon', FREE_FALL_ROWS, { set: { tileSize: 0.5 } }).tile).toBe(0.5)
  })
})

test('the caveats report water that a profile cannot swim in, and undecoded values', () => {
  const formatCaveats = (preset: string) => listCaveats(createTestSimulation(preset, ['..', 'P~', '##'])).join(' ')
  expect(formatCaveats('moon')).toMatch(/cannot swim/)
  expect(formatCaveats('recovered')).toMatch(/undecoded values: tileSize, tickRate, bodyWidth, bodyHeight/)
  expect(formatCaveats('classic') + formatCaveats('modern')).toBe('')
})
