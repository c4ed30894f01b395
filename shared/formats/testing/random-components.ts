import { Cell, CELL_KINDS } from '../../level/cells'
import type { Entity } from '../../level/entities'
import { createLevel, type Level } from '../../level/level'
import type { Vertex } from '../../level/polygon'
import { EASINGS, SHAPE_ROLES, type Shape, type ShapeGeometry, type Waypoint } from '../../level/shapes'
import { SeededRandom } from '../../testing/seeded-random'

const SIZE = 12
/** Each has a meaning in XML, JSON, a Godot scene or an import's guesses. */
const TEXTS = ['red', 'true', '12', 'a "b" \\ c', '<&amp;/>', 'x"]\n[node name="y', 'Lava door', 'ключ 🔑']

/** Multiples of 1/8 are exact in pixels, and in the six digits that Tiled writes. */
const drawNumber = (random: SeededRandom, min: number, max: number) => min + random.nextInteger(8 * (max - min)) / 8
const drawOptional = <Fields extends object>(random: SeededRandom, fields: Fields) =>
  random.nextInteger(3) === 0 ? fields : {}

function drawGeometry(random: SeededRandom): ShapeGeometry {
  const [x, y] = [drawNumber(random, -1, SIZE), drawNumber(random, -1, SIZE)]
  const [width, height] = [drawNumber(random, 1, 4), drawNumber(random, 1, 4)]
  const createPolygon = (...points: Vertex[]) => ({
    points: points.map(([u, v]): Vertex => [x + u * width, y + v * height]),
  })
  // prettier-ignore
  return random.pickItem<ShapeGeometry>(
    { x, y, width, height },
    { x: Math.floor(x), y: Math.floor(y), width: 2, height: 1 },
    createPolygon([0, 0], [1, 1]),
    createPolygon([0, 1], [1, 0], [1, 1]),
    createPolygon([0, 0], [0.5, 0.5], [1, 0], [1, 1], [0, 1]),
  )
}

function drawWaypoint(random: SeededRandom): Waypoint {
  return {
    x: drawNumber(random, -3, 3),
    y: drawNumber(random, -3, 3),
    seconds: drawNumber(random, 0, 3),
    ...drawOptional(random, { easing: random.pickItem(...EASINGS.slice(1)) }),
    ...drawOptional(random, { arcDegrees: random.pickItem(-90, 180, 22.5) }),
  }
}

function drawShape(random: SeededRandom): Shape {
  const role = random.pickItem(...SHAPE_ROLES)
  const color = random.pickItem(...TEXTS)
  return {
    role,
    ...drawGeometry(random),
    ...drawOptional(random, { name: random.pickItem(...TEXTS) }),
    ...(role === 'spring' && drawOptional(random, { springSpeed: 17.5 })),
    ...(role === 'hurt' && drawOptional(random, { bounceSpeed: 12 })),
    ...drawOptional(random, { breakable: true }),
    ...drawOptional(random, { lock: { color, ...drawOptional(random, { consumesKey: true }) } }),
    ...drawOptional(random, { switch: { color, presentWhen: random.pickItem('on' as const, 'off' as const) } }),
    ...drawOptional(random, { crumble: { delaySeconds: 0.4, respawnSeconds: random.pickItem(2, null) } }),
    ...drawOptional(random, {
      path: Array.from({ length: 1 + random.nextInteger(4) }, () => drawWaypoint(random)),
      ...drawOptional(random, { offsetSeconds: drawNumber(random, -2, 2) }),
      ...drawOptional(random, { pathTrigger: { kind: 'stoodOn' as const } }),
      ...drawOptional(random, { pathTrigger: { kind: 'switch' as const, color } }),
    }),
  }
}

function drawItem(random: SeededRandom, x: number): Entity {
  const color = random.pickItem(...TEXTS)
  const fields = random.pickItem<Omit<Entity, 'x' | 'y'>>(
    { kind: 'key', color },
    { kind: 'switch', color, ...drawOptional(random, { once: true }) },
    { kind: 'ability', values: { airJumps: 1, jumpHeight: 3.25, swims: true, variableHeight: 'cut' } },
    { kind: 'teleporter', to: { x: random.nextInteger(SIZE), y: 1, ...drawOptional(random, { level: color }) } },
    {
      kind: 'goal',
      requiredCoins: random.pickItem<number | 'all'>(3, 'all'),
      ...drawOptional(random, { requiredKey: color }),
    },
  )
  return {
    ...fields,
    x,
    y: 1,
    ...drawOptional(random, { text: random.pickItem(...TEXTS) }),
    ...drawOptional(random, { properties: { [random.pickItem(...TEXTS)]: 'mine' } }),
  }
}

/** A level with every kind of cell in its last two rows, and random shapes and items. */
export function createComponentLevel(seed: number): Level {
  const random = new SeededRandom(seed)
  const level = createLevel(SIZE, SIZE, {
    cellSize: random.pickItem(8, 16, 24),
    entities: [{ kind: 'start', x: 0, y: 0 }, ...[2, 4, 6, 8, 10].map((x) => drawItem(random, x))],
    shapes: Array.from({ length: 6 }, () => drawShape(random)),
  })
  level.cells.set(
    CELL_KINDS.map(({ id }) => Cell[id]),
    SIZE * (SIZE - 2),
  )
  return level
}
