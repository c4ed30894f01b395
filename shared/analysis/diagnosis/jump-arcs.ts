import { GOAL } from '../../level/cells'
import type { Point } from '../../level/level'
import { listAirMoveSequences } from '../../physics/air-moves'
import { DASH, JUMP, RUN, getDirectionButton, UP } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { findRide, placeOnRide, type Ride } from '../route/rides'
import { canStandUnhurt, getAdjacentFoothold, listFootholdsFrom } from './connected-ground'
import { recordPath, type FeetPath } from './feet-paths'

export interface JumpArc extends FeetPath {
  /** `boosted` uses the air jumps or dashes, and `wall` uses wall jumps. */
  style: 'standing' | 'running' | 'boosted' | 'wall'
}

const MAX_RUN_UP_TILES = 16
const MAX_RUN_UP_SECONDS = 10
const MAX_FLIGHT_SECONDS = 5
const MAX_WALL_JUMP_COUNT = 12

/** Runs until `hasArrived`. Returns that state, or else the last grounded one. */
function runUntil(
  simulation: Simulation,
  player: Player,
  direction: number,
  hasArrived: (player: Player) => boolean,
): Player {
  const previousState = player.clone()
  for (let tick = 0; tick < MAX_RUN_UP_SECONDS * simulation.tickRate && !hasArrived(player); tick++) {
    previousState.copyFrom(player)
    simulation.step(player, getDirectionButton(direction) | RUN)
    if (!player.grounded || player.outcome !== 'playing' || player.carrierIndex !== previousState.carrierIndex)
      return previousState
  }
  return player
}

/** Runs the length of a platform, so as to get to its end at the time of `ride`. */
function simulateRideRunUp(
  simulation: Simulation,
  standing: Player,
  { mover, pathTick }: Ride,
  direction: number,
): Player {
  const { periodTicks } = mover.timeline
  function runFrom(startTick: number): { player: Player; tickCount: number } {
    const player = standing.clone()
    if (!placeOnRide(simulation, player, { mover, pathTick: startTick }, -direction * Infinity))
      return { player: standing, tickCount: 0 }
    const { tick } = player
    const last = runUntil(simulation, player, direction, () => false)
    return { player: last, tickCount: last.tick - tick }
  }
  const { tickCount } = runFrom(pathTick)
  // A path with a trigger does not wrap round.
  const wrappedTick = mover.shape.pathTrigger ? Math.max(0, pathTick - tickCount) : (pathTick - tickCount) % periodTicks
  return runFrom(wrappedTick < 0 ? wrappedTick + periodTicks : wrappedTick).player
}

/** Runs along the floor toward `cell`. Returns the first state for which `hasArrived`, or else the last grounded one. */
function simulateRunUp(
  simulation: Simulation,
  cell: Point,
  direction: number,
  hasArrived: (player: Player) => boolean,
): Player | null {
  const { world } = simulation
  const ride = findRide(simulation, cell)
  const isRunnable = (each: Point) =>
    !ride &&
    Math.abs(each.x - cell.x) <= MAX_RUN_UP_TILES * world.cellsPerTile &&
    !(world.getFlags(each.x, each.y) & GOAL) &&
    canStandUnhurt(simulation, each)
  const player = simulation.trySpawn(listFootholdsFrom(world, cell, -direction, isRunnable).at(-1) ?? cell)
  if (!player) return null
  return ride
    ? simulateRideRunUp(simulation, player, ride, direction)
    : runUntil(simulation, player, direction, hasArrived)
}

/** A running player at the centre of `cell`, or `extraCells` past it if the floor extends that far. */
export const createRunningState = (
  simulation: Simulation,
  cell: Point,
  direction: number,
  extraCells = 0,
): Player | null =>
  simulateRunUp(
    simulation,
    cell,
    direction,
    (player) => (simulation.getFeetPosition(player).x - cell.x - 0.5) * direction >= extraCells,
  )

/** The furthest take-off states from `cell`: running on the last grounded tick, and on the last tick of coyote time. */
export function listEdgeTakeOffs(simulation: Simulation, cell: Point, direction: number): Player[] {
  const edge = createRunningState(simulation, cell, direction, 0.5 + simulation.traits.width / simulation.tile)
  if (!edge) return []
  const { coyoteTicks } = simulation.motion.createEnvelope(false)
  const late = edge.clone()
  for (let tick = 0; tick < coyoteTicks; tick++) simulation.step(late, getDirectionButton(direction) | RUN)
  return late.grounded || !coyoteTicks ? [edge] : [edge, late]
}

/** When the air moves are used, and in which order. */
interface AirMovePlan {
  sequence: number[]
  /** False: at the apex, for height. True: on falling back to the take-off height, for distance. */
  isLate: boolean
}

/** The player jumps from a wall on starting to fall beside it, for as long as each wall jump is higher than the last. */
interface WallJumpPlan {
  /** The maximum distance to the wall, in the profile's unit. */
  reach: number
  /** True: steers to the opposite wall after each wall jump. False: steers back to the same wall. */
  isAlternating: boolean
}

interface JumpPath extends FeetPath {
  wallJumpCount: number
}

/** Simulates one full-height jump until it lands. */
function simulateJump(
  simulation: Simulation,
  from: Player,
  initialDirection: number,
  airMove?: AirMovePlan,
  wallJump?: WallJumpPlan,
): JumpPath {
  const player = from.clone()
  const remainingMoves = [...(airMove?.sequence ?? [])]
  let direction = initialDirection
  let lastY = player.y
  let lastLaunchTick = 0
  let lastWallJumpY = Infinity
  let wallJumpCount = 0
  const canWallJump = ({ reach }: WallJumpPlan) =>
    wallJumpCount < MAX_WALL_JUMP_COUNT &&
    player.y < lastWallJumpY &&
    simulation.collider.isNearWall(player, direction, reach)

  const path = recordPath(simulation, player, (tick) => {
    const isTimedOut = tick - lastLaunchTick > MAX_FLIGHT_SECONDS * simulation.tickRate
    if ((tick > 1 && player.grounded) || isTimedOut) return undefined
    const held = getDirectionButton(direction) | RUN | JUMP
    const isFalling = tick > 1 && player.y > lastY
    lastY = player.y
    if (!isFalling) return held
    if (wallJump && canWallJump(wallJump)) {
      if (player.heldButtons & JUMP) return held & ~JUMP
      wallJumpCount++
      lastLaunchTick = tick
      lastWallJumpY = player.y
      if (wallJump.isAlternating) direction = -direction
      return held
    }
    if (remainingMoves.length === 0 || (airMove?.isLate && player.y < from.y)) return held
    if (player.heldButtons & remainingMoves[0] & (JUMP | DASH)) return held & ~remainingMoves[0]
    return held | remainingMoves.shift()!
  })
  return { ...path, wallJumpCount }
}

function listWallJumpPlans({ motion }: Simulation): WallJumpPlan[] {
  const { wall } = motion.createEnvelope(false)
  return wall?.jump ? [true, false].map((isAlternating) => ({ reach: wall.reach, isAlternating })) : []
}

function listAirMovePlans({ traits }: Simulation): AirMovePlan[] {
  return listAirMoveSequences(traits, [UP, 0]).flatMap((sequence) =>
    [false, true].map((isLate) => ({ sequence, isLate })),
  )
}

/** The plain jump, and one for each air move plan. */
export const simulateJumps = (simulation: Simulation, from: Player, direction: number): FeetPath[] =>
  [undefined, ...listAirMovePlans(simulation)].map((airMove) => simulateJump(simulation, from, direction, airMove))

/** The jumps that continue from a wall, with and without air moves. Empty if none reaches a wall. */
export function simulateWallJumps(simulation: Simulation, from: Player, direction: number): FeetPath[] {
  const airMoves = [undefined, ...listAirMovePlans(simulation)]
  return listWallJumpPlans(simulation)
    .flatMap((wallJump) => airMoves.map((airMove) => simulateJump(simulation, from, direction, airMove, wallJump)))
    .filter(({ wallJumpCount }) => wallJumpCount > 0)
}

/** The standing and running jumps from a foothold, collisions included. */
export function simulateJumpArcs(simulation: Simulation, cell: Point): JumpArc[] {
  const standing = simulation.trySpawn(cell)
  if (!standing) return []
  const arcs = [-1, 0, 1].map((direction): JumpArc => ({
    ...simulateJump(simulation, standing, direction),
    style: 'standing',
  }))
  const [airMove] = listAirMovePlans(simulation)
  for (const direction of [-1, 1]) {
    const isAtEdge = !getAdjacentFoothold(simulation.world, cell, direction)
    const running = isAtEdge
      ? listEdgeTakeOffs(simulation, cell, direction)[0]
      : createRunningState(simulation, cell, direction)
    if (!running) continue
    arcs.push({ ...simulateJump(simulation, running, direction), style: 'running' })
    if (airMove) arcs.push({ ...simulateJump(simulation, running, direction, airMove), style: 'boosted' })
    const [longestClimb] = listWallJumpPlans(simulation)
      .map((wallJump) => simulateJump(simulation, running, direction, /* airMove */ undefined, wallJump))
      .filter(({ wallJumpCount }) => wallJumpCount > 0)
      .sort((a, b) => b.wallJumpCount - a.wallJumpCount)
    if (longestClimb) arcs.push({ ...longestClimb, style: 'wall' })
  }
  return arcs
}
