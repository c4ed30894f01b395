import { Cell, CELL_KINDS, CELL_POLYGONS, ONE_WAY, SOLID, type CellKind } from '../level/cells'
import { containsRegion, getBoundsRegion, type Size } from '../level/geometry'
import { containsPoint, type Point, type Region } from '../level/level'
import { splitIntoConvex } from '../level/polygon'
import { getShapeVertices, isStaticShape, type Shape } from '../level/shapes'
import { ConvexPolygon } from './convex-polygon'
import { Obstacle, ObstacleIndex } from './obstacle-index'
import { MIN_PENETRATION } from './tolerances'
import type { World } from './world'

const SLOPE_POLYGONS = CELL_POLYGONS.map((vertices) => vertices && new ConvexPolygon(vertices))
const ORIGIN: Point = { x: 0, y: 0 }

/** Shapes are immutable, so an edit leaves the pieces of every other shape as they are. */
const piecesByShape = new WeakMap<Shape, ConvexPolygon[]>()

export const getShapeFlags = ({ role }: Shape): number => CELL_KINDS[Cell[role]].flags

export function createSlopeObstacle(cell: Point, value: number): Obstacle {
  return new Obstacle(SLOPE_POLYGONS[value]!, cell, SOLID, null, -1, /* isStatic */ true)
}

export function createShapeObstacles(shape: Shape, shapeIndex: number): Obstacle[] {
  let pieces = piecesByShape.get(shape)
  if (!pieces) {
    const outlines = splitIntoConvex(getShapeVertices(shape)).filter(({ length }) => length > 0)
    pieces = outlines.map((vertices) => new ConvexPolygon(vertices))
    piecesByShape.set(shape, pieces)
  }
  const [flags, isStatic] = [getShapeFlags(shape), isStaticShape(shape)]
  return pieces.map((polygon) => new Obstacle(polygon, ORIGIN, flags, shape, shapeIndex, isStatic))
}

function hasOneWayTop({ shape }: Obstacle): boolean {
  const kind: CellKind | null = shape && CELL_KINDS[Cell[shape.role]]
  return kind?.hasOneWayTop ?? false
}

/** The floors that `CellKind.hasOneWayTop` gives to `obstacles`. One that a cell or shape of its kind continues has none. */
export function createOneWayTops(obstacles: readonly Obstacle[], world: World): Obstacle[] {
  const owners = obstacles.filter(hasOneWayTop)
  const stillOwners = new ObstacleIndex(
    owners.filter(({ isStatic }) => isStatic),
    world,
  )
  function isContinued(owner: Obstacle): boolean {
    const { polygon, flags } = owner
    const x = (polygon.minX + polygon.maxX) / 2
    const y = polygon.top.getValue(x) - MIN_PENETRATION
    if (world.getFlags(Math.floor(x), Math.floor(y)) & flags) return true
    const coversPoint = ({ polygon: { top, bottom } }: Obstacle) => top.getValue(x) <= y && -bottom.getValue(x) >= y
    return stillOwners.list(x, x, y, y).some(coversPoint)
  }

  return owners
    .filter((owner) => !owner.isStatic || !isContinued(owner))
    .map(
      ({ polygon, origin, flags, shape, shapeIndex, isStatic }) =>
        new Obstacle(polygon, origin, flags | ONE_WAY, shape, shapeIndex, isStatic),
    )
}

/** The cells that act exactly as `shape` does when they have its flags, or null. Cells are much quicker to test. */
export function findEquivalentCells(shape: Shape, size: Size, entryCells: readonly Point[]): Region | null {
  if ('points' in shape || !isStaticShape(shape) || shape.springSpeed || shape.bounceSpeed) return null
  const kind: CellKind = CELL_KINDS[Cell[shape.role]]
  // Only the top of a one-way shape has an effect.
  const { x, y, width, height } = shape.role === 'oneWay' ? { ...shape, height: 1 } : shape
  const region = { x, y, width, height }
  const isAligned = [x, y, width, height].every(Number.isInteger) && width > 0 && height > 0
  if (!isAligned || kind.hasOneWayTop || !containsRegion(getBoundsRegion(size), region)) return null
  return entryCells.some((cell) => containsPoint(region, cell.x, cell.y)) ? null : region
}
