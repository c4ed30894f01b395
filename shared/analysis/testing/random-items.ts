import { InputError } from '../../errors'
import { Cell, isSolidCell } from '../../level/cells'
import type { AbilityValues, Entity } from '../../level/entities'
import type { Level, Point } from '../../level/level'
import type { Shape } from '../../level/shapes'
import { createWorld } from '../../mechanics'
import { listAbilityPresets } from '../../mechanics/ability-presets'
import { MODELS, type ModelId } from '../../physics/models'
import type { Profile } from '../../physics/profile'
import { Simulation } from '../../physics/simulation'
import { SeededRandom } from '../../testing/seeded-random'
import { generateRandomLevel, generateRandomProfile } from './random-levels'

const COLORS = ['red', 'blue']

/** One to three parameters of any kind, each halved to doubled or otherwise changed. */
function drawParameterValues(random: SeededRandom, { model, values }: Profile): AbilityValues {
  const parameters = Object.entries(MODELS[model].parameters).filter(
    ([name, { applies }]) => !['tickRate', 'tileSize', 'unit'].includes(name) && (applies?.(values) ?? true),
  )
  const movementParameters = parameters.filter(([name]) => /jump|speed|gravity|^body/i.test(name))
  const changes: Record<string, AbilityValues[string]> = {}
  for (let count = 1 + random.nextInteger(3); count > 0; count--) {
    const [name, parameter] = random.pickItem(...random.pickItem(parameters, movementParameters))
    if (parameter.kind === 'switch') changes[name] = !values[name]
    else if (parameter.kind === 'choice') changes[name] = random.pickItem(...parameter.choices)
    else {
      const scaled = Math.max(
        parameter.min,
        Math.min(parameter.max, (Number(values[name]) || 1) * 2 ** (2 * random.nextFraction() - 1)),
      )
      changes[name] = parameter.isInteger ? Math.round(scaled) : scaled
    }
  }
  return changes
}

/** Adds keys, locks, switches, abilities, teleporters and breakable blocks, and may give the goal conditions. */
export function addRandomItems(level: Level, profile: Profile, random: SeededRandom): void {
  const { width, height, cells } = level
  const drawColor = () => random.pickItem(...COLORS)
  /** Most are on a floor, where play touches them. */
  function drawCell(): Point {
    const x = random.nextInteger(width)
    let y = random.nextInteger(height - 1)
    if (random.nextFraction() < 0.7) while (y < height - 2 && !isSolidCell(cells[(y + 1) * width + x])) y++
    cells[y * width + x] = Cell.empty
    return { x, y }
  }
  function drawBlock(): Shape {
    const { x, y } = drawCell()
    const blockHeight = random.pickItem(1, 3, height + 4)
    const offset = random.pickItem(0, 0, 0.3)
    return random.pickItem<Shape>(
      { role: 'solid', x: x + offset, y: y + 1 - blockHeight, width: 1, height: blockHeight },
      { role: 'solid', x, y: -6, width: 1, height: height + 6 },
      { role: random.pickItem('solid', 'oneWay', 'hazard'), x, y: y - offset, width: 3, height: 1 },
    )
  }
  const addSome = <Item>(list: Item[], create: () => Item) => {
    for (let count = random.pickItem(0, 1, 1, 2, 3); count > 0; count--) list.push(create())
  }
  const drawValues = () =>
    random.pickItem(drawParameterValues(random, profile), ...listAbilityPresets(profile).map(({ values }) => values))
  const { entities, shapes } = level
  addSome<Entity>(entities, () => ({ kind: 'key', ...drawCell(), color: drawColor() }))
  addSome<Entity>(entities, () => ({
    kind: 'switch',
    ...drawCell(),
    color: drawColor(),
    once: random.nextFraction() < 0.3,
  }))
  if (random.nextFraction() < 0.6)
    addSome<Entity>(entities, () => ({
      kind: 'ability',
      ...drawCell(),
      values: random.pickItem(drawValues(), drawParameterValues(random, profile)),
    }))
  if (random.nextFraction() < 0.4)
    addSome<Entity>(entities, () => ({ kind: 'teleporter', ...drawCell(), to: drawCell() }))
  addSome(shapes, () => ({ ...drawBlock(), lock: { color: drawColor(), consumesKey: random.nextFraction() < 0.6 } }))
  addSome<Shape>(shapes, () => ({
    ...drawBlock(),
    switch: { color: drawColor(), presentWhen: random.pickItem('on', 'off') },
  }))
  if (random.nextFraction() < 0.3) addSome(shapes, () => ({ ...drawBlock(), breakable: true }))
  const conditions = random.pickItem<Partial<Entity>>(
    {},
    {},
    { requiredCoins: 1 },
    { requiredCoins: 'all' },
    { requiredKey: drawColor() },
  )
  level.entities = entities.map((entity) => (entity.kind === 'goal' ? { ...entity, ...conditions } : entity))
}

/** A small level with random items, and a random profile. Null if the two do not suit each other. */
export function generateItemCase(seed: number, model: ModelId) {
  const random = new SeededRandom(seed)
  const level = generateRandomLevel(random, random.pickItem(14, 22), random.pickItem(9, 12), {
    hasAllMechanics: seed % 3 === 0,
  })
  const profile = generateRandomProfile(random, model)
  addRandomItems(level, profile, random)
  try {
    const simulation = new Simulation(createWorld(level), profile)
    simulation.spawn()
    return { random, level, simulation }
  } catch (error) {
    if (error instanceof InputError) return null
    throw error
  }
}
