import { DEADLY, HURT, SHAPE } from '../../level/cells'
import { isSamePoint } from '../../level/geometry'
import type { Point } from '../../level/level'
import type { Segment } from '../../physics/convex-polygon'
import type { Simulation } from '../../physics/simulation'
import type { World } from '../../physics/world'
import { getSurfaceCentre } from '../report/surface-table'
import { getHurtboxRegion, getStillFlags } from '../route/still-geometry'
import { isRideCell } from '../route/rides'
import { JOINT_TOLERANCE } from './ledges'

const getSegmentEnd = ({ x0, y0, x1, y1 }: Segment, direction: number): Point =>
  direction > 0 ? { x: x1, y: y1 } : { x: x0, y: y0 }

/** The last point in `direction` of the ground in `cell`, or null if it has none. */
export function getSurfaceEnd(world: World, { x, y }: Point, direction: number): Point | null {
  if (!world.isFoothold(x, y)) return null
  const ends = world.getFootholdSurfaces(x, y).map((surface) => getSegmentEnd(surface, direction))
  return ends.reduce((last, end) => ((end.x - last.x) * direction > 0 ? end : last))
}

/** The middle of the ground in the foothold `x`, `y`. */
export const getGroundPoint = (world: World, { x, y }: Point): Point =>
  world.getFlags(x, y) & SHAPE ? getSurfaceCentre(world.getFootholdSurfaces(x, y)) : { x: x + 0.5, y: y + 1 }

/** The foothold in which the ground of `cell` continues in `direction`, or null if it ends there. */
export function getAdjacentFoothold(world: World, cell: Point, direction: number): Point | null {
  const beside = { x: cell.x + direction, y: cell.y }
  if (!((world.getFlags(cell.x, cell.y) | world.getFlags(beside.x, beside.y)) & SHAPE))
    return world.isFoothold(beside.x, beside.y) ? beside : null
  const end = getSurfaceEnd(world, cell, direction)
  if (!end) return null
  const continuesGround = (surface: Segment) => {
    const start = getSegmentEnd(surface, -direction)
    const leadsOn = (getSegmentEnd(surface, direction).x - end.x) * direction > 0
    return leadsOn && Math.abs(start.x - end.x) + Math.abs(start.y - end.y) < JOINT_TOLERANCE
  }
  // The path of a platform does not continue still ground.
  const isSameKind = (other: Point) =>
    world.isFoothold(other.x, other.y) && isRideCell(world, other) === isRideCell(world, cell)
  for (const x of [cell.x, beside.x])
    for (const y of [cell.y, cell.y - 1, cell.y + 1])
      if (isSameKind({ x, y }) && world.getFootholdSurfaces(x, y).some(continuesGround)) return { x, y }
  return null
}

/** The footholds that follow `cell` along its ground in `direction`, up to the first that fails `isIncluded`. */
export function listFootholdsFrom(
  world: World,
  cell: Point,
  direction: number,
  isIncluded: (cell: Point) => boolean,
): Point[] {
  const cells: Point[] = []
  let next = getAdjacentFoothold(world, cell, direction)
  while (next && isIncluded(next)) {
    cells.push(next)
    next = getAdjacentFoothold(world, next, direction)
  }
  return cells
}

/** Whether nothing with `hazardFlags`, apart from what moves, is within the hurtbox's height over a foothold. */
export function isSafeFoothold(simulation: Simulation, cell: Point, hazardFlags = DEADLY | HURT): boolean {
  const { world, traits, tile } = simulation
  if (!world.isFoothold(cell.x, cell.y)) return false
  if (!(world.presentFlags & hazardFlags)) return true
  const { x, y } = getGroundPoint(world, cell)
  const height = (traits.height - (traits.hurtbox?.insetTop ?? 0)) / tile
  const halfWidth = Math.min(x - cell.x, cell.x + 1 - x, traits.width / tile / 2)
  const column = { x: x - halfWidth, y: y - height, width: 2 * halfWidth, height }
  return !(getStillFlags(simulation, column, simulation.motion.createPlayer()) & hazardFlags)
}

/** Whether the body fits in `cell`, with its hurtbox clear of the hazards that do not move. */
export function canStandUnhurt(simulation: Simulation, cell: Point): boolean {
  const player = simulation.trySpawn(cell)
  return player !== null && !(getStillFlags(simulation, getHurtboxRegion(simulation, player), player) & (DEADLY | HURT))
}

/** `cell`, and the safe footholds that its ground connects it to, from left to right. */
export function listLedgeCells(simulation: Simulation, { x, y }: Point): Point[] {
  const listSide = (direction: number) =>
    listFootholdsFrom(simulation.world, { x, y }, direction, (cell) => isSafeFoothold(simulation, cell))
  return [...listSide(-1).reverse(), { x, y }, ...listSide(1)]
}

export const sortByColumnDistance = (cells: Point[], x: number): Point[] =>
  cells.toSorted((a, b) => Math.abs(a.x - x) - Math.abs(b.x - x))

/** The cell of the ledge of `cell` that is nearest to column `x` and in which the body fits. `cell` wins a tie. */
export function findStandingCellOnLedge(simulation: Simulation, cell: Point, x = cell.x): Point | null {
  const others = listLedgeCells(simulation, cell).filter((each) => !isSamePoint(each, cell))
  const cells = sortByColumnDistance([{ x: cell.x, y: cell.y }, ...others], x)
  return cells.find((each) => simulation.trySpawn(each)) ?? null
}
