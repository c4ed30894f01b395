import { createLevel } from '../../level/level'
import { LEFT, RIGHT, RUN } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import { Simulation } from '../../physics/simulation'
import { createWorld } from '../../mechanics'
import type { TrajectoryBound } from '../../state-space/trajectory-bound'
import type { TrajectoryBounds } from '../../state-space/trajectory-bounds'
import type { PositionBounds } from '../../state-space/position-bounds'

const MAX_ACCELERATION_TICKS = 1200
/** Acceleration is measured until the speed has not increased for this many ticks. */
const MAX_PLATEAU_TICKS = 64
const MAX_TABLE_TICKS = 4800
/** In tiles below the launch. A deeper fall is extrapolated at the last tabulated speed. */
const MAX_TABLE_DEPTH = 24
/** In tiles per tick. It absorbs the padding of the tabulated displacements. */
const DY_TOLERANCE = 1e-5
// Lower limits of divisors, in tiles per tick.
const MIN_FALL_SPEED = 1e-9
const MIN_TOP_SPEED = 1e-6
/** A tile of missing height counts as this many tiles of missing horizontal range. */
const VERTICAL_SHORTFALL_WEIGHT = 2
/** In tiles. A larger horizontal margin does not lower the shortfall further. */
const MAX_HORIZONTAL_MARGIN = 4

/** The highest path of a `TrajectoryBound`, tabulated by tick. Lengths are in tiles, and positive is down. */
class TrajectoryTable {
  /** The vertical displacement during each tick. */
  private readonly displacements: number[] = []
  /** Prefix sums of `displacements`: the depth below the launch before each tick. */
  private readonly depths = [0]
  private apexTick = 0

  constructor(bound: TrajectoryBound) {
    for (let tick = 0; tick < MAX_TABLE_TICKS && (tick < 2 || this.depths[tick] < MAX_TABLE_DEPTH); tick++) {
      const { minDy } = bound.getStep(tick)
      this.displacements.push(minDy)
      this.depths.push(this.depths[tick] + minDy)
      if (minDy < 0) this.apexTick = tick + 1
    }
  }

  /** The height of the apex above the launch. */
  get apexHeight(): number {
    return -this.depths[this.apexTick]
  }

  /** The displacement during the first tick. */
  get launchDy(): number {
    return this.displacements[0]
  }

  /** The fractional tick count after which the last displacement is `dy`. At least 1. */
  getTickAtDy(dy: number): number {
    const { displacements } = this
    const tick = findLowerBound(displacements, dy - DY_TOLERANCE, 0)
    if (tick === 0 || tick === displacements.length) return Math.max(1, tick)
    const previousDy = displacements[tick - 1]
    return tick + Math.min(1, (dy - previousDy) / (displacements[tick] - previousDy))
  }

  /** Interpolates the depth at a fractional `tick`. */
  getDepthAtTick(tick: number): number {
    const index = Math.min(Math.floor(tick), this.displacements.length - 1)
    return this.depths[index] + (tick - index) * this.displacements[index]
  }

  /** The height still to be gained after `tick`. */
  getRemainingRise(tick: number): number {
    return tick < this.apexTick ? this.getDepthAtTick(tick) + this.apexHeight : 0
  }

  /** The fractional tick at which the descent passes `depth`, or the apex tick if `depth` is above the apex. */
  getTickAtDepth(depth: number): number {
    const { depths, displacements, apexTick } = this
    const tick = Math.min(findLowerBound(depths, depth, apexTick + 1), displacements.length) - 1
    const fraction = (depth - depths[tick]) / Math.max(displacements[tick], MIN_FALL_SPEED)
    return Math.max(apexTick, tick + fraction)
  }
}

/** Binary search for the first index from `startIndex` whose element is at least `value`, or the array's length. */
function findLowerBound(sortedValues: number[], value: number, startIndex: number): number {
  let low = startIndex
  let high = sortedValues.length
  while (low < high) {
    const middle = (low + high) >> 1
    if (sortedValues[middle] < value) low = middle + 1
    else high = middle
  }
  return low
}

/** Kinematic heuristics for the searches, in tiles and ticks. They affect the search order, and never soundness. */
export class ReachEstimator {
  /** The top running speed, in tiles per tick. */
  readonly topSpeed: number
  /** The mean acceleration from rest to top speed, in tiles per tick squared. It also estimates braking. */
  readonly airAcceleration: number
  readonly groundAcceleration: number
  readonly jumpTable: TrajectoryTable
  /** The trajectory with the fastest upward launch, among the jump and the mechanics' launches. */
  private readonly fastestLaunch: TrajectoryTable
  /** The largest height or horizontal range that one air move adds. */
  readonly airMoveReach: number
  /** The values of `Player.vx` and `Player.vy` that correspond to one tile per tick. */
  readonly vxPerTile: number
  readonly vyPerTile: number
  private readonly tileSize: number

  constructor(simulation: Simulation, trajectories: TrajectoryBounds) {
    const { tile, traits } = simulation
    this.tileSize = tile
    this.vxPerTile = traits.vxPerStep * tile
    this.vyPerTile = traits.vyPerStep * tile

    const groundRun = this.measureAcceleration(simulation, { isGrounded: true })
    this.topSpeed = groundRun.topSpeed
    this.groundAcceleration = groundRun.acceleration
    this.airAcceleration = this.measureAcceleration(simulation, { isGrounded: false }).acceleration

    this.jumpTable = new TrajectoryTable(trajectories.jump)
    this.fastestLaunch = trajectories.launches
      .map((bound) => new TrajectoryTable(bound))
      .reduce((fastest, table) => (table.launchDy < fastest.launchDy ? table : fastest), this.jumpTable)
    const airMoveRanges = trajectories.airMoves.kinds
      .flatMap((kind) => kind.trajectories)
      .map((bound) => new TrajectoryTable(bound))
      .flatMap((table) => [table.apexHeight, table.getTickAtDepth(0) * this.topSpeed])
    this.airMoveReach = Math.max(0, ...airMoveRanges)
  }

  /** Runs the model's velocity update from rest, with right and run held, in an empty level. */
  private measureAcceleration({ profile, world }: Simulation, { isGrounded }: { isGrounded: boolean }) {
    const emptyLevel = createLevel(1, 1, { cellSize: world.cellSize, cellsPerTile: world.cellsPerTile })
    const { motion, collider } = new Simulation(createWorld(emptyLevel), profile)
    const player = motion.createPlayer()
    let maxVx = 0
    let ticksToTopSpeed = 1
    let [vxSum, vxSumAtTopSpeed] = [0, 0]
    for (let tick = 1; tick < MAX_ACCELERATION_TICKS && tick < ticksToTopSpeed + MAX_PLATEAU_TICKS; tick++) {
      player.grounded = isGrounded
      motion.updateVelocity(player, RIGHT | RUN, 0, collider, false)
      vxSum += player.vx
      if (player.vx > maxVx) {
        vxSumAtTopSpeed = vxSum
        maxVx = player.vx
        ticksToTopSpeed = tick
      }
    }
    const topSpeed = Math.max(maxVx / this.vxPerTile, MIN_TOP_SPEED)
    // A lerp is near the top speed long before it arrives. A constant acceleration with the same lag takes this long.
    const equivalentTicks = maxVx > 0 ? Math.ceil(2 * (ticksToTopSpeed - vxSumAtTopSpeed / maxVx) + 1) : 1
    return { topSpeed, acceleration: topSpeed / Math.min(ticksToTopSpeed, equivalentTicks) }
  }

  /** `player.vx` in tiles per tick. */
  getDx(player: Player): number {
    return player.vx / this.vxPerTile
  }

  /** `player.vy` in tiles per tick. */
  getDy(player: Player): number {
    return player.vy / this.vyPerTile
  }

  /** The direction button, or 0, that stops the body's left edge within `tolerance` of `targetX`. Both are in tiles. */
  getSteeringButton(player: Player, targetX: number, tolerance = 0): number {
    const dx = this.getDx(player)
    const acceleration = player.grounded ? this.groundAcceleration : this.airAcceleration
    const brakingDistance = (dx * Math.abs(dx)) / (2 * acceleration)
    const offset = targetX - player.x / this.tileSize - brakingDistance - dx / 2
    if (Math.abs(offset) < Math.max(acceleration, tolerance)) return 0
    return offset > 0 ? RIGHT : LEFT
  }

  /** Tiles by which optimal steering without obstacles would miss `target`. A negative value is a margin. */
  estimateShortfall(player: Player, target: PositionBounds, airMoveCount: number): number {
    const x = player.x / this.tileSize
    const dy = this.getDy(player)
    const trajectory = dy < this.jumpTable.launchDy ? this.fastestLaunch : this.jumpTable
    const tick = trajectory.getTickAtDy(dy)
    const targetDepth = target.y1 - (player.y + player.height) / this.tileSize
    const verticalShortfall = -targetDepth - trajectory.getRemainingRise(tick)

    const arrivalTick = trajectory.getTickAtDepth(trajectory.getDepthAtTick(tick) + targetDepth)
    const remainingTicks = Math.max(0, arrivalTick - tick) + 1
    const approachSpeed = x < target.x0 ? this.getDx(player) : -this.getDx(player)
    const accelerationTicks = Math.min(
      remainingTicks,
      Math.max(0, this.topSpeed - approachSpeed) / this.airAcceleration,
    )
    const accelerationRange = (approachSpeed + (this.airAcceleration * accelerationTicks) / 2) * accelerationTicks
    const topSpeedRange = Math.max(approachSpeed, this.topSpeed) * (remainingTicks - accelerationTicks)
    const gap = Math.max(target.x0 - x, x - target.x1)
    const horizontalShortfall = gap > 0 ? gap - (accelerationRange + topSpeedRange) : -Infinity

    const shortfall =
      verticalShortfall > 0
        ? VERTICAL_SHORTFALL_WEIGHT * verticalShortfall + Math.max(0, horizontalShortfall)
        : Math.max(horizontalShortfall, -MAX_HORIZONTAL_MARGIN)
    return shortfall - airMoveCount * this.airMoveReach
  }

  /** The smaller of the vertical and horizontal margins of a running jump from `source` to `target`, in tiles. */
  estimateMargin(source: PositionBounds, target: PositionBounds): number {
    const verticalMargin = this.jumpTable.apexHeight + target.y1 - source.y0 + this.airMoveReach
    return Math.min(verticalMargin, this.estimateHorizontalMargin(source, target))
  }

  /** The range of a running jump with one air move, minus the gap between `source` and `target`, in tiles. */
  estimateHorizontalMargin(source: PositionBounds, target: PositionBounds): number {
    const gap = Math.max(0, target.x0 - source.x1, source.x0 - target.x1)
    return this.jumpTable.getTickAtDepth(target.y1 - source.y0) * this.topSpeed - gap + this.airMoveReach
  }
}
