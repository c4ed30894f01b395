import { MAX_WALKABLE_SLOPE } from '../../physics/convex-polygon'
import { MAX_TRAJECTORY_TICKS, type TrajectoryBound } from '../../state-space/trajectory-bound'
import type { TrajectoryBounds } from '../../state-space/trajectory-bounds'

/** In cells. The horizontal distance of each stage of a trajectory is rounded up to a multiple of this. */
const BIN_WIDTH = 1 / 8
const MAX_BIN_COUNT = 640
/** Most flood fills need no more, and chaining two tables costs the square of the count. */
const INITIAL_BIN_COUNT = 160

/** For each horizontal distance, in bins, a lower bound on the `y` of the feet at that distance or beyond. */
type MinDepths = Float64Array

function tabulateTrajectory(trajectory: TrajectoryBound, binCount: number, maxTicks = MAX_TRAJECTORY_TICKS): MinDepths {
  const depths = new Float64Array(binCount).fill(Infinity)
  depths[0] = 0
  let [x, y, tick] = [0, 0, 0]
  for (; tick < maxTicks && (x < binCount * BIN_WIDTH || trajectory.getStep(tick).minDy < 0); tick++) {
    x += trajectory.getStep(tick).maxAbsDx
    y += trajectory.getStep(tick).minDy
    const bin = Math.min(binCount - 1, Math.ceil(x / BIN_WIDTH))
    depths[bin] = Math.min(depths[bin], y)
  }
  // A trajectory that is too slow to follow to its end is assumed to continue without descending.
  if (tick === MAX_TRAJECTORY_TICKS) depths[binCount - 1] = trajectory.getStep(tick).minDy < 0 ? -Infinity : y
  for (let bin = binCount - 2; bin >= 0; bin--) depths[bin] = Math.min(depths[bin], depths[bin + 1])
  return depths
}

/** The horizontal moves up to and including the first tick that must descend. */
function measureRise(trajectory: TrajectoryBound): { distance: number; maxDx: number } {
  let [distance, maxDx] = [0, 0]
  for (let tick = 0; tick < MAX_TRAJECTORY_TICKS; tick++) {
    const { maxAbsDx, minDy } = trajectory.getStep(tick)
    distance += maxAbsDx
    maxDx = Math.max(maxDx, maxAbsDx)
    if (minDy > 0) break
  }
  return { distance, maxDx }
}

function uniteTables(tables: MinDepths[]): MinDepths {
  return tables.reduce((union, table) => union.map((depth, bin) => Math.min(depth, table[bin])))
}

/** The min-plus convolution: `second` may begin at any point of `first`. */
function chainTables(first: MinDepths, second: MinDepths): MinDepths {
  const chained = new Float64Array(first.length).fill(Infinity)
  for (let split = 0; split < first.length && first[split] < Infinity; split++)
    for (let bin = split; bin < first.length; bin++) {
      const depth = first[split] + second[bin - split]
      if (depth < chained[bin]) chained[bin] = depth
    }
  return chained
}

/**
 * How far a launch and the air moves after it can get in open air. It is sound among obstacles too: a wall only
 * shortens a move, and a ceiling only lowers a trajectory, to one that is included here.
 */
export class ReachTable {
  /** The longest horizontal move of one tick. */
  readonly maxDx: number
  /** The height that slopes can add, which is as far as the player moves sideways without descending. */
  readonly maxClimbHeight: number
  private depths: MinDepths

  constructor(
    private readonly trajectories: TrajectoryBounds,
    /** Null stands for a jump or a fall from a floor, and for all that can begin at a wall. */
    private readonly launch: TrajectoryBound | null,
    private readonly spentAirMovesId: number,
  ) {
    this.depths = this.tabulate(INITIAL_BIN_COUNT)
    const { fall, jump, wallJump, airMoves } = trajectories
    const stages = [
      { count: 2, trajectories: [fall] },
      { count: 1, trajectories: launch ? [launch] : [jump, wallJump ?? jump] },
      ...airMoves.kinds.map((kind, index) => ({ ...kind, count: airMoves.getCountLeft(spentAirMovesId, index) })),
    ]
    const rises = stages.map((stage) => stage.trajectories.map(measureRise))
    const getDistance = (index: number) => Math.max(...rises[index].map(({ distance }) => distance))
    this.maxDx = Math.max(...rises.flat().map(({ maxDx }) => maxDx))
    this.maxClimbHeight =
      MAX_WALKABLE_SLOPE * stages.reduce((sum, { count }, index) => sum + count * getDistance(index), 0)
  }

  private tabulate(binCount: number): MinDepths {
    const { envelope, fall, jump, wallJump, wallSlide, airMoves } = this.trajectories
    const tabulateAll = (...list: (TrajectoryBound | null)[]) =>
      uniteTables(list.flatMap((trajectory) => (trajectory ? [tabulateTrajectory(trajectory, binCount)] : [])))
    const tabulateFloorLaunches = () => {
      const lateJump = chainTables(tabulateTrajectory(fall, binCount, envelope.coyoteTicks), tabulateAll(jump))
      return uniteTables([lateJump, tabulateAll(fall, wallJump, wallSlide)])
    }

    let depths = this.launch ? tabulateAll(this.launch, fall) : tabulateFloorLaunches()
    airMoves.kinds.forEach((kind, kindIndex) => {
      const move = tabulateAll(fall, ...kind.trajectories)
      const countLeft = airMoves.getCountLeft(this.spentAirMovesId, kindIndex)
      for (let count = 0; count < countLeft; count++) depths = chainTables(depths, move)
    })
    return depths
  }

  /** The `y` of the highest point, relative to the start. It is negative or 0. */
  get apexY(): number {
    return this.depths[0]
  }

  /** How far to either side the feet can be when they are `depth` below their start. */
  getMaxDistance(depth: number): number {
    while (this.depths[this.depths.length - 1] <= depth) {
      if (this.depths.length === MAX_BIN_COUNT) return Infinity
      this.depths = this.tabulate(2 * this.depths.length)
    }
    let [within, beyond] = [0, this.depths.length - 1]
    while (beyond - within > 1) {
      const middle = (within + beyond) >> 1
      if (this.depths[middle] <= depth) within = middle
      else beyond = middle
    }
    return beyond * BIN_WIDTH
  }
}
