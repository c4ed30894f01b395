import { DEADLY, HURT, ONE_WAY, POWER_UP, SHAPE, SOLID, TELEPORTER } from '../../level/cells'
import type { Point } from '../../level/level'
import { clamp } from '../../numbers'
import { getSegmentY, type Segment } from '../../physics/convex-polygon'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { isRideCell } from '../route/rides'
import { getStillFlags, getStillShapeFlags } from '../route/still-geometry'
import { getGroundPoint, isSafeFoothold, listFootholdsFrom } from './connected-ground'
import { simulateJumps, simulateWallJumps, listEdgeTakeOffs, createRunningState } from './jump-arcs'
import { getPointAt, getTickCount, type FeetPath } from './feet-paths'

/** The cell that a jump aims for. A foothold requires a landing, and any other target only an overlap. */
export interface JumpDestination extends Point {
  requiresLanding: boolean
}

/**
 * `ceiling` leaves an opening that is too small for the body. `floor` is a one-way floor, `size` a gap that fits only a
 * Small player, and `embedded` a destination in a solid. `timing` is a platform that the jump would land on if it
 * were there. `teleporter` is one in the foothold itself.
 */
export type MissObstacle = 'wall' | 'ceiling' | 'hazard' | 'floor' | 'size' | 'embedded' | 'timing' | 'teleporter'

/** The best of a sample of simulated jumps from a ledge, and its distance from `to`. Lengths are in cells. */
export interface Miss {
  from: Point
  to: JumpDestination
  path: FeetPath
  /** The position of the feet at the closest approach. */
  nearest: Point
  shortBy: number
  tooHighBy: number
  obstacle: MissObstacle | null
  /** The ranking key: smaller is nearer. */
  size: number
  cellsPerTile: number
}

const TAKE_OFF_RANGE_TILES = 7
/** Added to the `size` of an obstructed miss, so that it ranks behind unobstructed ones. */
const OBSTACLE_PENALTY_TILES = 3
/** In cells: a smaller distance counts as zero. */
export const DISTANCE_TOLERANCE = 0.01

/** The side of the square that stands for a point in a test against shapes, in cells. */
const POINT_SIZE = 1e-3
/** In cells. A longer move could climb through a sloped shape. */
const BODY_STEP = 0.125
/** In cells. A lower opening counts as none. */
const MIN_OPENING_HEIGHT = 0.05
/** In cells. The path has no position in a teleporter, so its closest approach is one tick short of it. */
const TELEPORTER_REACH = 0.5

/** What one jump is measured against. */
interface MissContext {
  simulation: Simulation
  /** Decides which shapes are present. */
  player: Player
  to: JumpDestination
  /** The ground in `to` if it requires a landing, and otherwise its bottom edge. */
  floors: readonly Segment[]
  /** The middle of `floors`. */
  floorPoint: Point
}

/** The flags of the cells and the still shapes along the segment from `a` to `b`. */
function getFlagsBetween({ simulation, player }: MissContext, a: Point, b: Point): number {
  const sampleCount = Math.ceil(4 * (Math.abs(b.x - a.x) + Math.abs(b.y - a.y)))
  const [dx, dy] = [(b.x - a.x) / sampleCount, (b.y - a.y) / sampleCount]
  const size = { width: Math.abs(dx) + POINT_SIZE, height: Math.abs(dy) + POINT_SIZE }
  let flags = 0
  for (let step = 1; step <= sampleCount; step++) {
    const [x, y] = [a.x + dx * step, a.y + dy * step]
    flags |= simulation.world.getFlags(Math.floor(x), Math.floor(y))
    if (!(flags & SHAPE)) continue
    // A thin shape may lie between two samples.
    flags |= getStillShapeFlags(simulation, { x: Math.min(x, x - dx), y: Math.min(y, y - dy), ...size }, player)
  }
  return flags
}

/** Half a cell above the floor. */
const getAimPoint = ({ floorPoint: { x, y } }: MissContext): Point => ({ x, y: y - 0.5 })

/** Samples the centre of the hurtbox and, if `feet` is level with the floor, the top of a hurtbox that stands on it. */
function hasHazardBetween(context: MissContext, feet: Point): boolean {
  const { simulation, floorPoint } = context
  const { traits, tile } = simulation
  const hurtboxHeight = (traits.height - (traits.hurtbox?.insetTop ?? 0)) / tile
  const topY = floorPoint.y - hurtboxHeight + DISTANCE_TOLERANCE
  let flags = getFlagsBetween(context, { x: feet.x, y: feet.y - hurtboxHeight / 2 }, getAimPoint(context))
  if (Math.abs(feet.y - floorPoint.y) < 1)
    flags |= getFlagsBetween(context, { x: feet.x, y: topY }, { x: floorPoint.x, y: topY })
  return (flags & (DEADLY | HURT)) !== 0
}

/** Whether a body of `height` at `feet` that moves horizontally is stopped before the column of the destination. */
function isBodyBlocked({ simulation, player, to }: MissContext, feet: Point, height: number): boolean {
  const { collider, tile } = simulation
  const dx = (to.x + 0.5 - feet.x) * tile
  const distance = Math.abs(dx) - (collider.width + tile) / 2
  if (distance <= 0) return false
  const body = player.clone()
  // The recorded position is rounded, and nothing blocks a body that is already inside it.
  body.x = (feet.x - Math.sign(dx) * POINT_SIZE) * tile - collider.width / 2
  body.height = height - 2 * POINT_SIZE * tile
  body.y = (feet.y - POINT_SIZE) * tile - body.height
  const stepCount = Math.ceil(distance / tile / BODY_STEP)
  for (let step = 0; step < stepCount; step++)
    if (collider.moveX(body, (Math.sign(dx) * distance) / stepCount)) return true
  return false
}

function findObstacleBetween(context: MissContext, feet: Point): Miss['obstacle'] {
  const { traits, tile } = context.simulation
  const bodyCentre = { x: feet.x, y: feet.y - traits.height / tile / 2 }
  const aimPoint = getAimPoint(context)
  const flags = getFlagsBetween(context, bodyCentre, aimPoint)
  if (flags & SHAPE && isBodyBlocked(context, feet, context.player.height))
    return isBodyBlocked(context, feet, MIN_OPENING_HEIGHT * tile) ? 'wall' : 'ceiling'
  if (flags & SOLID) return 'wall'
  if (hasHazardBetween(context, feet)) return 'hazard'
  return flags & ONE_WAY && aimPoint.y > bodyCentre.y + 1 ? 'floor' : null
}

/** Jumps are simulated as Small, so one that arrives may be impossible for a player who must be Big. */
function fitsOnlySmall({ simulation, player, floorPoint: { x, y } }: MissContext): boolean {
  const height = simulation.traits.bigHeight / simulation.tile - 2 * DISTANCE_TOLERANCE
  const column = { x, y: y - DISTANCE_TOLERANCE - height, width: POINT_SIZE, height }
  return (simulation.world.presentFlags & POWER_UP) !== 0 && (getStillFlags(simulation, column, player) & SOLID) !== 0
}

/** Whether solids that are always there cover the centre and the corners of the cell `x`, `y`. */
export function isInsideSolid({ world }: Simulation, { x, y }: Point): boolean {
  if (world.getFlags(x, y) & SOLID) return true
  const solids = world.obstacles.list(x, x + 1, y, y + 1).filter(({ flags, isStatic }) => isStatic && flags & SOLID)
  const isSolidAt = (pointX: number, pointY: number) =>
    solids.some(({ polygon, origin }) => {
      const [u, v] = [pointX - origin.x, pointY - origin.y]
      return u >= polygon.minX && u <= polygon.maxX && v >= polygon.top.getValue(u) && v <= -polygon.bottom.getValue(u)
    })
  const offsets = [POINT_SIZE, 0.5, 1 - POINT_SIZE]
  return offsets.every((dx) => offsets.every((dy) => isSolidAt(x + dx, y + dy)))
}

/** The tick of `path` that comes nearest to one of the floors. */
function findClosestApproach({ simulation, to, floors }: MissContext, path: FeetPath) {
  const [width, height] = [simulation.traits.width, simulation.traits.height].map((length) => length / simulation.tile)
  let best = { nearest: getPointAt(path, 0), shortBy: 0, tooHighBy: Infinity, gap: Infinity }
  for (let tick = 0; tick <= getTickCount(path); tick++)
    for (const floor of floors) {
      const feet = getPointAt(path, tick)
      const shortBy = Math.max(0, floor.x0 - feet.x - width / 2, feet.x - width / 2 - floor.x1)
      const floorY = getSegmentY(floor, clamp(feet.x, floor.x0, floor.x1))
      const tooHighBy = Math.max(0, feet.y - (to.requiresLanding ? 0 : height) - floorY)
      const above = Math.max(0, floorY - 1 - feet.y)
      const gap = Math.sqrt(shortBy * shortBy + tooHighBy * tooHighBy + above * above)
      // A tick at sufficient height outranks any lower one, whatever their distances.
      const [isHighEnough, wasHighEnough] = [tooHighBy < DISTANCE_TOLERANCE, best.tooHighBy < DISTANCE_TOLERANCE]
      if (isHighEnough === wasHighEnough ? gap < best.gap : isHighEnough)
        best = { nearest: feet, shortBy, tooHighBy, gap }
    }
  return best
}

function measureMiss(context: MissContext, path: FeetPath, from: Point): Miss {
  const { simulation, to } = context
  const { nearest, shortBy, tooHighBy, gap } = findClosestApproach(context, path)
  // The destination's own floor is no obstacle to a jump from below.
  const obstacleInLine =
    to.requiresLanding && tooHighBy >= DISTANCE_TOLERANCE ? null : findObstacleBetween(context, nearest)
  let obstacle = obstacleInLine
  const isInReach = !obstacleInLine && Math.max(shortBy, tooHighBy) < TELEPORTER_REACH
  if (isInsideSolid(simulation, to)) obstacle = 'embedded'
  else if (isInReach && to.requiresLanding && simulation.world.getFlags(to.x, to.y) & TELEPORTER)
    obstacle = 'teleporter'
  else if (!obstacleInLine && gap < DISTANCE_TOLERANCE && fitsOnlySmall(context)) obstacle = 'size'
  else if (!obstacleInLine && gap < DISTANCE_TOLERANCE && to.requiresLanding && isRideCell(simulation.world, to))
    obstacle = 'timing'
  const { cellsPerTile } = simulation.world
  const size = gap + (obstacleInLine ? OBSTACLE_PENALTY_TILES * cellsPerTile : 0)
  return { from, to, path, nearest, shortBy, tooHighBy, obstacle, size, cellsPerTile }
}

function createMissContext(simulation: Simulation, player: Player, to: JumpDestination): MissContext {
  const { world } = simulation
  const { x, y } = to
  if (to.requiresLanding && world.isFoothold(x, y))
    return { simulation, player, to, floors: world.getFootholdSurfaces(x, y), floorPoint: getGroundPoint(world, to) }
  const floors = [{ x0: x, y0: y + 1, x1: x + 1, y1: y + 1 }]
  return { simulation, player, to, floors, floorPoint: { x: x + 0.5, y: y + 1 } }
}

/** The sampled jumps in `direction` from the foothold `from`, in which the body fits. */
function listJumpPaths(simulation: Simulation, from: Point, direction: number, setback: number): FeetPath[] {
  const standing = simulation.spawn(from)
  const runningStates = setback
    ? [createRunningState(simulation, from, direction)]
    : listEdgeTakeOffs(simulation, from, direction)
  const paths = [standing, ...runningStates].flatMap((player) =>
    player
      ? [...simulateJumps(simulation, player, direction), ...simulateWallJumps(simulation, player, direction)]
      : [],
  )
  // Below the destination's floor, a vertical jump must start one tile to the side.
  if (setback <= simulation.world.cellsPerTile) paths.push(...simulateJumps(simulation, standing, 0))
  return paths
}

/** The best of the jumps to `to` from `takeOffCell`, in which the body must fit, and from the ground behind it. */
export function findBestMiss(simulation: Simulation, takeOffCell: Point, to: JumpDestination): Miss {
  const { world } = simulation
  const context = createMissContext(simulation, simulation.spawn(takeOffCell), to)
  const isUsable = (cell: Point) =>
    Math.abs(cell.x - takeOffCell.x) < TAKE_OFF_RANGE_TILES * world.cellsPerTile &&
    isSafeFoothold(simulation, cell) &&
    simulation.trySpawn(cell) !== null
  const directions = takeOffCell.x === to.x ? [1, -1] : [Math.sign(to.x - takeOffCell.x)]
  const misses = directions.flatMap((direction) =>
    [takeOffCell, ...listFootholdsFrom(world, takeOffCell, -direction, isUsable)].flatMap((from, setback) =>
      listJumpPaths(simulation, from, direction, setback).map((path) => measureMiss(context, path, from)),
    ),
  )
  return misses.reduce((best, miss) => (miss.size < best.size - 1e-4 ? miss : best))
}

export const isZeroDistanceMiss = ({ size, obstacle, path }: Miss): boolean =>
  size < DISTANCE_TOLERANCE && !obstacle && path.outcome !== 'dead'
