import type { TrajectoryBound, TrajectoryStep } from './trajectory-bound'
import type { TrajectoryBounds } from './trajectory-bounds'

/** A longer flight is not tabulated. */
export const MAX_FLIGHT_TICKS = 400

function uniteTables(tables: Float64Array[]): Float64Array {
  return tables.reduce((union, table) => union.map((sum, tick) => Math.min(sum, table[tick])))
}

/** The min-plus convolution: `second` may begin on any tick of `first`. */
function chainTables(first: Float64Array, second: Float64Array): Float64Array {
  return first.map((_, tick) => {
    let sum = Infinity
    for (let split = 0; split <= tick; split++) sum = Math.min(sum, first[split] + second[tick - split])
    return sum
  })
}

/** By tick count: the least sum of `select` over the steps of any flight from a floor. */
function tabulateFlights(
  { jump, fall, airMoves, envelope }: TrajectoryBounds,
  select: (step: TrajectoryStep) => number,
): Float64Array {
  function tabulate(trajectory: TrajectoryBound, maxTicks = MAX_FLIGHT_TICKS): Float64Array {
    const sums = new Float64Array(MAX_FLIGHT_TICKS + 1).fill(Infinity)
    sums[0] = 0
    for (let tick = 0; tick < Math.min(maxTicks, MAX_FLIGHT_TICKS); tick++)
      sums[tick + 1] = sums[tick] + select(trajectory.getStep(tick))
    return sums
  }

  const fallSums = tabulate(fall)
  let sums = chainTables(chainTables(tabulate(fall, envelope.coyoteTicks), tabulate(jump)), fallSums)
  for (const { count, trajectories } of airMoves.kinds) {
    const move = chainTables(uniteTables(trajectories.map((trajectory) => tabulate(trajectory))), fallSums)
    for (let index = 0; index < count; index++) sums = chainTables(sums, move)
  }
  return sums
}

/**
 * How far a player who leaves a floor can be after each number of ticks, with every air move. It holds among flat
 * obstacles too: a wall only shortens a move, and a ceiling only starts a fall.
 */
export class FlightTable {
  /** By tick count, in cells: the least depth of the feet below the floor, and the greatest horizontal distance. */
  readonly minDepths: Float64Array
  readonly maxDistances: Float64Array

  constructor(trajectories: TrajectoryBounds) {
    this.minDepths = tabulateFlights(trajectories, ({ minDy }) => minDy)
    this.maxDistances = tabulateFlights(trajectories, ({ maxAbsDx }) => -maxAbsDx).map((sum) => -sum)
  }
}
