import { CELL_POLYGONS, Cell, isSolidCell } from '../../level/cells'
import type { Level } from '../../level/level'
import type { Vertex } from '../../level/polygon'
import {
  EASINGS,
  getShapeBounds,
  SHAPE_ROLES,
  type Easing,
  type Shape,
  type ShapeGeometry,
  type ShapeRole,
  type Waypoint,
} from '../../level/shapes'
import type { SeededRandom } from '../../testing/seeded-random'

const SLOPE_CELLS = CELL_POLYGONS.flatMap((polygon, value) => (polygon ? [value] : []))
const STILL_ROLES: ShapeRole[] = ['solid', 'solid', 'solid', 'solid', 'oneWay', 'oneWay', 'hazard']

/** A rectangle, a ramp of any steepness, a line, or a polygon that may be concave. Most are where the play is. */
export function drawShapeGeometry({ width, height }: Level, random: SeededRandom): ShapeGeometry {
  // Round coordinates make flush contacts and exact fits likely.
  const quantum = random.pickItem(1, 0.5, 0.25, 1 / 16, 0.1, 1e-9)
  const drawLength = (max: number) => Math.round((random.nextFraction() * max) / quantum) * quantum
  const x = drawLength(width + 4) - 2
  const y = random.pickItem(drawLength(height + 2) - 2, height - drawLength(5), height - 1 - random.nextInteger(2))
  const [sizeX, sizeY] = [drawLength(5) + 0.125, drawLength(3) + 0.125]
  const run = random.pickItem(sizeX, -sizeX, sizeY, -sizeY)
  const drawVertex = (): Vertex => [x + drawLength(4), y - drawLength(4)]
  const ramp: Vertex[] = [
    [x, y],
    [x + run, y - sizeY],
    [x + run, y],
  ]
  return random.pickItem<ShapeGeometry>(
    { x, y: y - sizeY, width: sizeX, height: sizeY },
    { x, y, width: sizeX, height: 0.25 },
    { points: ramp },
    { points: ramp },
    { points: ramp.slice(0, 2) },
    { points: Array.from({ length: 3 + random.nextInteger(4) }, drawVertex) },
  )
}

const MOVING_ROLES: ShapeRole[] = ['oneWay', 'oneWay', 'oneWay', 'solid', 'solid', 'solid', 'hazard', 'hurt']

/** Periods are often equal or multiples of each other, so that platforms can be out of step. */
function drawPath(random: SeededRandom): Waypoint[] {
  const [scaleX, scaleY] = random.pickItem([1, 0], [0, 1], [1, 1])
  const seconds = random.pickItem(1, 1, 0.5, 2, 0.05, 0.2 + random.nextFraction())
  const drawOffset = () => random.pickItem(random.nextInteger(13) - 6, random.nextFraction() * 10 - 5)
  return Array.from({ length: random.pickItem(2, 2, 2, 4) }, (_, index) => ({
    x: index === 0 ? 0 : drawOffset() * scaleX,
    y: index === 0 ? 0 : drawOffset() * scaleY,
    seconds,
    easing: random.pickItem<Easing>('linear', 'linear', ...EASINGS),
    arcDegrees: random.pickItem(0, 0, 0, 0, 0, 180, -70),
  }))
}

/** Adds platforms, saws, enemies and crumbling blocks. */
export function addMovingShapes(level: Level, random: SeededRandom): void {
  const hasSlopes = random.nextFraction() < 0.4
  for (let count = random.pickItem(2, 4, 8); count > 0; count--) {
    const role = random.pickItem(...MOVING_ROLES, random.pickItem(...SHAPE_ROLES))
    const geometry = drawShapeGeometry(level, random)
    const drawOptional = <Value>(probability: number, value: Value) =>
      random.nextFraction() < probability ? value : undefined
    level.shapes.push({
      role,
      ...(hasSlopes ? geometry : getShapeBounds(geometry)),
      path: drawOptional(0.8, drawPath(random)),
      offsetSeconds: random.pickItem(0, random.nextFraction() * 4),
      pathTrigger: drawOptional(0.15, { kind: 'stoodOn' } as const),
      bounceSpeed: role === 'hazard' || role === 'hurt' ? drawOptional(0.6, random.pickItem(4, 12, 25)) : undefined,
      crumble: drawOptional(0.3, { delaySeconds: random.pickItem(0, 0.3), respawnSeconds: random.pickItem(null, 0.4) }),
    })
  }
}

/** Adds shapes that do not move, slope cells on the ground, and slope cells of any kind anywhere. */
export function addStillShapes(level: Level, random: SeededRandom): void {
  const { width, cells } = level
  for (let count = random.pickItem(2, 6, 14); count > 0; count--) {
    const shape: Shape = { role: random.pickItem(...STILL_ROLES), ...drawShapeGeometry(level, random) }
    level.shapes.push(shape)
  }
  for (let count = random.pickItem(0, 2, 6); count > 0; count--) {
    const role = random.pickItem(...SHAPE_ROLES)
    const hasOwnSpeed = role === 'spring' && random.nextFraction() < 0.5
    const components = hasOwnSpeed ? { role, springSpeed: random.pickItem(4, 15, 30) } : { role }
    level.shapes.push({ ...components, ...drawShapeGeometry(level, random) })
  }
  const slopeShare = random.pickItem(0, 0.2, 0.6)
  for (let index = 0; index + width < cells.length; index++) {
    const isOnGround = cells[index] === Cell.empty && isSolidCell(cells[index + width])
    if (isOnGround && random.nextFraction() < slopeShare) cells[index] = SLOPE_CELLS[random.nextInteger(6)]
  }
  for (let count = random.pickItem(0, 8); count > 0; count--)
    cells[random.nextInteger(cells.length)] = random.pickItem(...SLOPE_CELLS)
}
