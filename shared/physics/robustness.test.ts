import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { InputError } from '../errors'
import { Cell, CELL_KINDS, SOLID } from '../level/cells'
import { createLevel, type Level } from '../level/level'
import { MODELS, type ModelId } from './models'
import type { Parameter, ParameterValue } from './parameters'
import type { Player } from './player'
import { findPreset } from './presets'
import { buildProfile, updateProfileValues } from './profile'
import { Simulation } from './simulation'
import { generateInputs } from '../testing/long-run'
import { createWorld } from '../mechanics'
import { SeededRandom } from '../testing/seeded-random'

/** Generates the default, either limit, or a log-uniform value between the limits. */
function createValueArbitrary(parameter: Parameter): fc.Arbitrary<ParameterValue> {
  if (parameter.kind === 'switch') return fc.boolean()
  if (parameter.kind === 'choice') return fc.constantFrom(...parameter.choices)
  const { min, max, isInteger } = parameter
  const lowerBound = min || max / 1e4
  const intermediateValues = fc.nat(1000).map((step) => Math.min(max, lowerBound * (max / lowerBound) ** (step / 1000)))
  return fc.oneof(
    fc.constant(parameter.default),
    fc.constantFrom(min, max),
    intermediateValues.map(isInteger ? Math.ceil : Number),
  )
}

function createProfileArbitrary(model: ModelId) {
  const values = fc.record(
    Object.fromEntries(
      Object.entries(MODELS[model].parameters).map(([name, parameter]) => [name, createValueArbitrary(parameter)]),
    ),
  )
  const tiles = fc.constantFrom(1 / 32, 0.3, 0.75, 0.99999, 0.9999997, 1, 1.0000003, 1.00001, 1.4, 2, 3)
  return fc.tuple(values, tiles, tiles, tiles, tiles, tiles).map(([generatedValues, ...body]) => {
    const [bodyWidth, bodyHeight, bigHeight, hurtboxWidth, hurtboxHeight] = body.map((tileFraction) =>
      Math.min(Math.max(tileFraction * Number(generatedValues.tileSize), 0.01), 4096),
    )
    const hurtbox = generatedValues.hurtboxWidth === undefined ? {} : { hurtboxWidth, hurtboxHeight }
    return buildProfile({
      id: 'any',
      model,
      values: { ...generatedValues, bodyWidth, bodyHeight, bigHeight, ...hurtbox },
    })
  })
}

const SIZE = 22
const START = { x: 11, y: 12 }
/** The row and column indices of the walls of a closed room, which are one cell thick and surrounded by empty cells. */
const [FIRST_WALL_INDEX, LAST_WALL_INDEX] = [2, SIZE - 3]
const WEIGHTED_CELLS = [...Array(14).fill(Cell.empty), Cell.solid, Cell.solid, ...CELL_KINDS.keys()].filter(
  (cell) => cell !== Cell.hazard,
)

const rooms = fc
  .array(fc.constantFrom(...WEIGHTED_CELLS), { minLength: SIZE * SIZE, maxLength: SIZE * SIZE })
  .map((randomCells) => {
    const cells = Uint8Array.from(randomCells, (cell, index) => {
      const [x, y] = [index % SIZE, Math.floor(index / SIZE)]
      if (Math.min(x, y) < FIRST_WALL_INDEX || Math.max(x, y) > LAST_WALL_INDEX) return Cell.empty
      if (Math.min(x, y) === FIRST_WALL_INDEX || Math.max(x, y) === LAST_WALL_INDEX) return Cell.solid
      return CELL_KINDS[cell].flags & SOLID && Math.abs(x - START.x) < 3 && y <= START.y && y > START.y - 4
        ? Cell.empty
        : cell
    })
    return createLevel(SIZE, SIZE, { cells, entities: [{ kind: 'start', ...START }] })
  })

/** Checks the player's position against `cells`, independently of the collider. */
function findViolation(
  { cells }: Level,
  { tile, traits, corners }: Simulation,
  { x, y, vx, vy, height }: Player,
): string | null {
  if (![x, y, vx, vy].every(Number.isFinite)) return 'is not a number'
  const [left, top] = [x, y].map((edge) => Math.floor(edge / tile + 1e-5))
  const [right, bottom] = [x + traits.width, y + height].map((edge) => Math.floor(edge / tile - 1e-5))
  if (Math.min(left, top) < FIRST_WALL_INDEX || Math.max(right, bottom) > LAST_WALL_INDEX)
    return 'has tunnelled out of the room'
  // The box around a rounded body may overlap a corner, so only the rows of its straight sides are tested.
  const radiusY = corners?.radii.y ?? 0
  const firstRow = Math.floor(y / tile + radiusY + 1e-5)
  const lastRow = Math.floor((y + height) / tile - radiusY - 1e-5)
  for (let row = firstRow; row <= lastRow; row++)
    for (let column = left; column <= right; column++)
      if (CELL_KINDS[cells[row * SIZE + column]].flags & SOLID) return 'is in a wall'
  return null
}

/**
 * Makes a tick throw if it reads more than four times the level's cell count. Returns a function that resets the count.
 */
function limitCellReads({ world }: Simulation): () => void {
  const readFlags = world.getFlags.bind(world)
  let readCount = 0
  world.getFlags = (x, y) => {
    if (++readCount > 4 * SIZE * SIZE) throw new Error('a tick does unbounded work')
    return readFlags(x, y)
  }
  return () => (readCount = 0)
}

describe.each(Object.keys(MODELS) as ModelId[])('with any valid values of %s', (model) => {
  test('the player never tunnels or sticks in a wall', async () => {
    const property = fc.property(createProfileArbitrary(model), rooms, fc.nat(), (profile, level, seed) => {
      const simulation = new Simulation(createWorld(level), profile)
      const resetReadCount = limitCellReads(simulation)
      let player = simulation.spawn()
      for (const [tick, buttons] of generateInputs(new SeededRandom(seed), 400).entries()) {
        resetReadCount()
        simulation.step(player, buttons)
        const violation = findViolation(level, simulation, player)
        if (violation) throw new Error(`at tick ${tick} the player ${violation}: ${JSON.stringify(player)}`)
        if (player.outcome !== 'playing') player = simulation.spawn()
      }
    })
    await fc.assert(property, { seed: 3, numRuns: 250, endOnFailure: true })
  }, 60_000)

  test('a tick outside the level has bounded cost and finite results, at any distance', async () => {
    const edges = { left: 'open', right: 'open', top: 'open', bottom: 'open' } as const
    const level = createLevel(SIZE, SIZE, { edges, entities: [{ kind: 'start', ...START }] })
    level.cells.fill(Cell.solid, (START.y + 1) * SIZE)
    const property = fc.property(createProfileArbitrary(model), fc.nat(), (profile, seed) => {
      const simulation = new Simulation(createWorld(level), profile)
      const resetReadCount = limitCellReads(simulation)
      const player = simulation.spawn()
      for (const buttons of generateInputs(new SeededRandom(seed), 300)) {
        resetReadCount()
        simulation.step(player, buttons)
      }
      return Number.isFinite(player.x + player.y + player.vx + player.vy)
    })
    await fc.assert(property, { seed: 4, numRuns: 150, endOnFailure: true })
  }, 60_000)
})

test.each([0, -1, NaN, Infinity, 11, '', 'soon', null, true])(
  'a rise time of %s is rejected with its name and range',
  (riseTime) => {
    const setRiseTime = () => updateProfileValues(findPreset('moon')!, { riseTime })
    expect(setRiseTime).toThrow(InputError)
    expect(setRiseTime).toThrow(/^riseTime must be a number from 0.02 to 10, not /)
  },
)

test('an unknown parameter, a fractional tick count and an invalid body size are rejected', () => {
  const moon = findPreset('moon')!
  expect(() => updateProfileValues(moon, { toString: 1 })).toThrow(/no parameter "toString"; it has .*jumpHeight/)
  expect(() => updateProfileValues(moon, { coyoteTicks: 1.5 })).toThrow(
    /coyoteTicks must be a whole number from 0 to 30/,
  )
  expect(() => updateProfileValues(moon, { bodyWidth: 64 })).toThrow(/bodyWidth must be from/)
  expect(() => updateProfileValues(moon, { bodyHeight: 1.000001 })).toThrow(/bodyHeight is a millionth/)
})
