// The box around a rounded body overlaps the corners of ledges and ceilings. For such a body the cells there are
// therefore obstacles, which the collider and the bound test against the real outline.
import { CELL_KINDS, FLOOR, ONE_WAY, SOLID, UNMODELLED, type CellKind } from '../level/cells'
import { getShapeVertices } from '../level/shapes'
import { ConvexPolygon } from './convex-polygon'
import { Obstacle } from './obstacle-index'
import type { CornerRadii } from './rounded-corners'
import type { World } from './world'

const combineFlags = (kinds: CellKind[]) => kinds.reduce((union, { flags }) => union | flags, 0)
const SURFACE_FLAGS = combineFlags(CELL_KINDS.filter(({ flags }) => flags & FLOOR))
/** The top of a ladder stays a cell, with square corners. */
const ONE_WAY_TOP_FLAGS = combineFlags(CELL_KINDS.filter((kind: CellKind) => kind.hasOneWayTop))

const createRowPolygon = (width: number) => new ConvexPolygon(getShapeVertices({ x: 0, y: 0, width, height: 1 }))
const CELL_POLYGON = createRowPolygon(1)

function createCellObstacle(x: number, y: number, width: number, flags: number): Obstacle {
  const polygon = width === 1 ? CELL_POLYGON : createRowPolygon(width)
  return new Obstacle(polygon, { x, y }, flags, null, -1, /* isStatic */ true)
}

function listSolidCorners(world: World, radii: CornerRadii): Obstacle[] {
  const obstaclesByCell = new Map<number, Obstacle>()
  function addCell(x: number, y: number): void {
    const flags = world.getFlags(x, y)
    if (world.containsCell(x, y) && flags & SOLID && !(flags & UNMODELLED))
      obstaclesByCell.set(y * world.width + x, createCellObstacle(x, y, 1, flags & SURFACE_FLAGS))
  }

  function addCorner(x: number, y: number, sideX: number, sideY: number): void {
    for (let row = 0; row < radii.y; row++)
      for (let column = 0; column < radii.x; column++) addCell(x - sideX * column, y - sideY * row)
  }

  world.forEachCellWithFlags(SOLID, (x, y) => {
    for (const sideY of [-1, 1]) {
      if (world.getFlags(x, y + sideY) & SOLID) continue
      for (const sideX of [-1, 1]) if (!(world.getFlags(x + sideX, y) & SOLID)) addCorner(x, y, sideX, sideY)
    }
  })
  return [...obstaclesByCell.values()]
}

/** A run is one obstacle. Otherwise a player who drops through one cell would land on the corner of the next. */
function listOneWayRuns(world: World): Obstacle[] {
  const isInRun = (x: number, y: number) =>
    (world.getFlags(x, y) & (FLOOR | ONE_WAY_TOP_FLAGS | UNMODELLED)) === ONE_WAY
  const runs: Obstacle[] = []
  world.forEachCellWithFlags(ONE_WAY, (x, y) => {
    if (!isInRun(x, y) || isInRun(x - 1, y)) return
    let width = 1
    while (isInRun(x + width, y)) width++
    runs.push(createCellObstacle(x, y, width, ONE_WAY))
  })
  return runs
}

/** The obstacles that replace the cells that the box around a rounded body can overlap. `radii` are in cells. */
export function listCornerObstacles(world: World, radii: CornerRadii): Obstacle[] {
  return [...listSolidCorners(world, radii), ...listOneWayRuns(world)]
}
