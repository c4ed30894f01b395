import { InputError } from '../../errors'
import { Cell } from '../../level/cells'
import { EDGE_KINDS, SIDES, UNMODELLED_KINDS, type Level } from '../../level/level'
import { MODELS, type ModelId } from '../../physics/models'
import { LERP_PARAMETERS } from '../../physics/models/kinematic-parameters'
import type { ParameterValues } from '../../physics/parameters'
import { buildProfile, updateProfileValues, type Profile } from '../../physics/profile'
import { Simulation } from '../../physics/simulation'
import { createWorld, MECHANICS } from '../../mechanics'
import { listModelPresets, generateRandomLevel, generateRandomProfile } from './random-levels'
import { addMovingShapes, addStillShapes } from './random-shapes'
import { SeededRandom } from '../../testing/seeded-random'

const MAX_SIZE_FACTOR = 2.5

/** The kinematic model's order of integration, release, wall moves and dashes, in metres. Most are disabled in each sample. */
function drawKinematicMoves(random: SeededRandom): ParameterValues {
  const pickOptional = (probability: number, values: ParameterValues) =>
    random.nextFraction() < probability ? values : {}
  return {
    airJumpFactor: random.pickItem(1, 0.6, 1.3),
    ...pickOptional(0.3, { integration: 'launchAfterGravity' }),
    ...pickOptional(0.3, { variableHeight: 'clamp', releaseSpeed: random.pickItem(0, 3, 8) }),
    ...pickOptional(0.25, {
      wallJumpSpeedX: random.pickItem(0, 5, 14),
      wallJumpSpeedY: random.pickItem(0, 8, 18),
      wallJumpLockTicks: random.pickItem(0, 8, 30),
    }),
    ...pickOptional(0.25, {
      hurtboxWidth: random.pickItem(0, 0.2, 0.5, 1.6),
      hurtboxHeight: random.pickItem(0, 0.3, 0.7, 2.3),
      hurtboxShape: random.pickItem('box', 'box', 'capsule', 'circle'),
    }),
    ...pickOptional(0.3, { bodyShape: random.pickItem('capsule', 'circle') }),
    ...pickOptional(0.3, { uphillSpeed: random.pickItem('projected', 'constant') }),
    ...pickOptional(0.2, { wallSlideSpeed: random.pickItem(0.3, 3) }),
    ...pickOptional(0.25, {
      dashes: random.pickItem(1, 1, 2),
      dashSpeed: random.pickItem(5, 20, 40),
      dashTicks: random.pickItem(1, 6, 14),
      dashDirections: random.pickItem('horizontal', 'eightWay'),
    }),
  }
}

/** Exponential steering, gravity that depends on the jump button, and a delay after landing, in metres. */
export function drawKinematicResponse(random: SeededRandom): ParameterValues {
  const pickLerpRate = () => random.pickItem(0, 1.5, 6, 20, 70)
  const pureLerp = { groundAcceleration: 0.01, groundStopping: 0.01, airAcceleration: 0, airStopping: 0 }
  return {
    instant: false,
    ...random.pickItem<ParameterValues>(pureLerp, {}),
    ...Object.fromEntries(Object.values(LERP_PARAMETERS).map((name) => [name, pickLerpRate()])),
    releaseRiseGravity: random.pickItem(1, 1, 3),
    releaseFallGravity: random.pickItem(1, 1, 2),
    apexNeedsHold: random.pickItem(true, false),
    landingTicks: random.pickItem(0, 0, 1, 5),
  }
}

/** `drawKinematicResponse` gives these their values. */
const RESPONSE_NAMES = Object.keys(drawKinematicResponse(new SeededRandom(0)))

/** Multiplies or divides about 30% of a profile's numeric parameters by a factor of up to `maxFactor`. */
function generateFuzzProfile(random: SeededRandom, model: ModelId, maxFactor: number): Profile {
  const values = {
    ...(random.nextFraction() < 0.7 ? generateRandomProfile(random, model) : listModelPresets(model)[0]).values,
    ...(model === 'kinematic' && drawKinematicMoves(random)),
  }
  for (const [name, parameter] of Object.entries(MODELS[model].parameters)) {
    if (parameter.kind !== 'number' || RESPONSE_NAMES.includes(name) || random.nextFraction() < 0.7) continue
    const isSizeParameter = /^body|^big|^tile/.test(name)
    const factorLimit = isSizeParameter ? Math.min(maxFactor, MAX_SIZE_FACTOR) : maxFactor
    const factor = factorLimit ** (random.nextFraction() * 2 - 1)
    const value = Math.max(parameter.min, Math.min(parameter.max, Number(values[name]) * factor))
    values[name] = parameter.isInteger ? Math.round(value) : value
  }
  return buildProfile({ id: 'fuzz', model, values })
}

/** Draws settings for each registered mechanic, and places short rows and columns of its cells. */
function addMechanics(level: Level, random: SeededRandom): void {
  const { width, height, cells } = level
  level.settings = {}
  for (const mechanic of MECHANICS) {
    for (const [name, { min, max, default: value }] of Object.entries(mechanic.settings ?? {}))
      level.settings[name] = random.pickItem(value, min + (max - min) * random.nextFraction() ** 3)
    if (mechanic.cells.length === 0) continue
    for (let count = random.pickItem(0, 0, 2, 6); count > 0; count--) {
      const cell = Cell[random.pickItem(...mechanic.cells)]
      const [dx, dy] = random.pickItem([1, 0], [1, 0], [0, 1])
      // Half of them are at the height of the floor, where most play is.
      let x = random.nextInteger(width)
      let y = random.pickItem(random.nextInteger(height), height - 1 - random.nextInteger(3))
      for (let length = random.pickItem(1, 1, 3, 5); length > 0 && x < width && y < height; length--) {
        cells[y * width + x] = cell
        x += dx
        y += dy
      }
    }
  }
}

/** A random level with instances of every mechanic, random edge kinds, unmodelled regions and a random start. */
function generateFuzzLevel(random: SeededRandom): Level {
  const level = generateRandomLevel(random, random.pickItem(14, 22, 22, 40), random.pickItem(10, 14, 14, 44))
  const drawCell = () => ({ x: random.nextInteger(level.width), y: random.nextInteger(level.height) })
  for (let count = random.pickItem(0, 4, 12); count > 0; count--)
    level.cells[random.nextInteger(level.cells.length)] = Cell.solid
  addMechanics(level, random)
  if (random.nextFraction() < 0.3) for (const side of SIDES) level.edges[side] = random.pickItem(...EDGE_KINDS, 'open')
  if (random.nextFraction() < 0.4) Object.assign(level.entities[0], drawCell())
  for (let count = random.pickItem(0, 0, 0, 4); count > 0; count--)
    level.unmodelled.push({
      ...drawCell(),
      width: 1 + random.nextInteger(3),
      height: 1 + random.nextInteger(2),
      type: 'lift',
      treatedAs: null,
      kind: [undefined, ...UNMODELLED_KINDS][count % 3],
    })
  return level
}

/** Replaces every empty cell from `surfaceRow` down with water. */
function fillWithWater({ cells, width }: Level, surfaceRow: number): void {
  for (let index = surfaceRow * width; index < cells.length; index++)
    if (cells[index] === Cell.empty) cells[index] = Cell.water
}

/** A valid level and profile with extreme values, or null if the body for `seed` does not fit at the start. */
export function generateFuzzCase(seed: number, model: ModelId, maxFactor: number, { hasMotion = false } = {}) {
  const random = new SeededRandom(seed)
  const level = generateFuzzLevel(random)
  if (seed % 2 === 1) addStillShapes(level, random)
  if (hasMotion) addMovingShapes(level, random)
  if (seed % 5 === 4) fillWithWater(level, seed % 7)
  try {
    let profile = generateFuzzProfile(random, model, maxFactor)
    if (hasMotion && model === 'kinematic')
      profile = updateProfileValues(profile, { platformVelocity: random.pickItem('none', 'addUpward', 'add') })
    if (seed % 3 === 2 && model === 'kinematic') profile = updateProfileValues(profile, drawKinematicResponse(random))
    const simulation = new Simulation(createWorld(level), profile)
    simulation.spawn()
    return { random, level, simulation }
  } catch (error) {
    if (error instanceof InputError) return null
    throw error
  }
}
