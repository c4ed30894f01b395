import { Cell } from '../../level/cells'
import { createLevel, DEFAULT_EDGES, EDGE_KINDS, SIDES, type Level } from '../../level/level'
import { PRESETS } from '../../physics/presets'
import { buildProfile, updateProfileValues, type Profile } from '../../physics/profile'
import type { SeededRandom } from '../../testing/seeded-random'

const KEEP_VALUE_PROBABILITY = 0.6

/**
 * A floor with gaps, under random rectangles of solid, one-way, hazard and water cells. `hasAllMechanics` adds ladders,
 * springs, power-ups and random edge kinds.
 */
export function generateRandomLevel(
  random: SeededRandom,
  width: number,
  height: number,
  { hasAllMechanics = true } = {},
): Level {
  const level = createLevel(width, height)
  const fillRect = (x: number, y: number, columnCount: number, rowCount: number, cell: number) => {
    for (let row = Math.max(0, y); row < Math.min(height, y + rowCount); row++)
      level.cells.fill(cell, row * width + x, row * width + Math.min(width, x + columnCount))
  }
  for (let x = 0; x < width;) {
    const floorRow = height - 1 - random.nextInteger(2)
    const floorWidth = 3 + random.nextInteger(8)
    fillRect(x, floorRow, floorWidth, 2, Cell.solid)
    const gapWidth = random.pickItem(0, 0, 1, 2, 4, 7)
    x += floorWidth + gapWidth
  }
  // Each returns a column count, a row count and a cell kind.
  const shapeGenerators = [
    () => [2 + random.nextInteger(5), 1 + random.nextInteger(3), Cell.solid],
    () => [1 + random.nextInteger(2), 1 + random.nextInteger(7), Cell.solid],
    () => [1 + random.nextInteger(6), 1, Cell.solid],
    () => [2 + random.nextInteger(4), 1, Cell.oneWay],
    () => [1, 1, Cell.hazard],
    () =>
      random.pickItem(
        [2 + random.nextInteger(6), 1 + random.nextInteger(5), Cell.water],
        [3, 1, Cell.solid],
        [2, 2, Cell.solid],
      ),
  ]
  if (hasAllMechanics)
    shapeGenerators.push(() =>
      random.pickItem(
        [1, 2 + random.nextInteger(6), Cell.ladder],
        [1, 1, Cell.spring],
        [1, 1 + random.nextInteger(3), Cell.powerUp],
        [1, 1, Cell.hurt],
      ),
    )
  for (let count = (width * height) / (24 + random.nextInteger(24)); count > 0; count--) {
    const [columnCount, rowCount, cell] = random.pickItem(...shapeGenerators)()
    fillRect(random.nextInteger(width), random.nextInteger(height), columnCount, rowCount, cell)
  }

  const [x, y] = [1 + random.nextInteger(3), height - 3]
  fillRect(x - 1, y - 2, 3, 3, Cell.empty)
  fillRect(x - 1, y + 1, 3, 1, Cell.solid)
  level.entities.push({ kind: 'start', x, y })
  const addEntity = (kind: 'goal' | 'coin', fromColumn: number) => {
    const cell = { x: fromColumn + random.nextInteger(width - fromColumn), y: random.nextInteger(height - 2) }
    fillRect(cell.x, cell.y, 1, 1, Cell.empty)
    if (kind === 'goal') fillRect(cell.x - 1, cell.y + 1, 3, 1, Cell.solid)
    level.entities.push({ kind, ...cell })
  }
  for (let coinCount = (width * height) / 100; coinCount > 0; coinCount--) addEntity('coin', 6)
  addEntity('goal', Math.max(7, width - 6))
  if (hasAllMechanics && random.nextFraction() < 0.3)
    for (const side of SIDES) level.edges[side] = random.pickItem(DEFAULT_EDGES[side], ...EDGE_KINDS)
  return level
}

const drawAssists = (random: SeededRandom) => ({
  integration: random.pickItem('accelerateFirst', 'moveFirst', 'average'),
  ceilingEndsRise: random.pickItem(true, true, false),
  instant: random.pickItem(false, false, true),
  coyoteTicks: random.pickItem(0, 3, 12),
  bufferTicks: random.pickItem(0, 6),
  variableHeight: random.pickItem('off', 'cut', 'sustain'),
  airJumps: random.pickItem(0, 0, 0, 1, 2),
  apexSpeed: random.pickItem(0, 3),
  terminalVelocity: random.pickItem(0, 6, 20),
  riseLimit: random.pickItem(0, 0, 10),
  fastFall: random.pickItem(1, 2),
  cornerCorrection: random.pickItem(0, 0.3),
  runSpeed: random.pickItem(0, 12),
  speedBonus: random.pickItem(0, 0.3),
  dropThrough: random.pickItem(true, false),
  swims: random.pickItem(true, false),
  bodyWidth: random.pickItem(0.4, 0.75, 1, 1.3),
  bodyHeight: random.pickItem(0.5, 0.9, 1, 1.5, 2),
})

/** The presets of `model`, or a profile of its defaults if it has none. */
export function listModelPresets(model: Profile['model']): Profile[] {
  const presets = PRESETS.filter((profile) => profile.model === model)
  return presets.length ? presets : [buildProfile({ id: model, model })]
}

/** A preset of `model`: unchanged, or with random assists and some numbers scaled by 0.6 to 1.4. */
export function generateRandomProfile(random: SeededRandom, model: Profile['model']): Profile {
  const preset = random.pickItem(...listModelPresets(model))
  if (random.nextFraction() < 0.3) return preset
  let profile = model === 'kinematic' ? updateProfileValues(preset, drawAssists(random)) : preset
  for (const [name, value] of Object.entries(profile.values)) {
    const isFixed = /body|tile|jumpSpeed|gravity$|Multiplier/.test(name)
    if (typeof value !== 'number' || isFixed || random.nextFraction() < KEEP_VALUE_PROBABILITY) continue
    const scaledValue = value * (0.6 + random.nextFraction() * 0.8)
    for (const candidate of [scaledValue, Math.round(scaledValue)])
      try {
        profile = updateProfileValues(profile, { [name]: candidate })
        break
      } catch {
        // `candidate` is out of range or not an integer, so the parameter keeps its value.
      }
  }
  return profile
}
