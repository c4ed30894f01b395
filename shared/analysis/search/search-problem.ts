import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { BoundNode } from '../../state-space/bound-node'
import type { PositionBounds } from '../../state-space/position-bounds'
import { DistanceField, getSearchWindow } from './distance-field'
import type { MarginFilter, MarginRequest } from './margin-filter'
import type { ReachEstimator } from './reach-estimator'
import type { SearchConfig } from './search-config'

export interface SearchProblem {
  startStates: readonly Player[]
  /** What the heuristic steers for. */
  targetBounds: PositionBounds
  /** Intermediate targets that a trajectory may head for instead. */
  waypoints?: readonly PositionBounds[]
  /** A path to the target that has survived the bound's refinement, from its source to the node before the target. */
  corridor?: readonly BoundNode[]
  /** The path may pass a node where a new launch is possible, so falling short of the target means little. */
  allowsRelaunch: boolean
  /** The distances to steer by, if they are already known. */
  distanceField?: DistanceField
  excludedButtons?: number
  /** The discrete state that the search is for. A player who can no longer get into it is dropped. */
  requiredStateId?: number
  /** A goal state need not be in `AnalysisContext.scope`. */
  mayEndOutsideScope?: boolean
  marginRequest?: MarginRequest
  isGoalState(player: Player): boolean
}

/** A problem as the search algorithms take it: every field is present, so that all have one hidden class. */
export interface PreparedProblem extends Required<
  Omit<SearchProblem, 'requiredStateId' | 'mayEndOutsideScope' | 'distanceField' | 'marginRequest'>
> {
  distanceField: DistanceField
  /** `distanceField` was given, and covers more than the way to `targetBounds`. */
  hasGlobalField: boolean
  marginFilter: MarginFilter | null
  /** Whether a living player who is not in a goal state never will be. */
  isDeadEnd(player: Player): boolean
}

export interface SearchResult {
  /** An index into `startStates`. */
  startIndex: number
  inputs: number[]
}

const MAX_WINDOW_MARGIN = 40

export function getPlayerBounds({ tile }: Simulation, { x, y, height }: Player): PositionBounds {
  return { x0: x / tile, x1: x / tile, y0: (y + height) / tile, y1: (y + height) / tile }
}

/** The distances to the target, within a window that leaves room for a run-up and a jump around the whole problem. */
export function createLocalField(
  simulation: Simulation,
  estimator: ReachEstimator,
  { startStates, targetBounds, waypoints = [], corridor = [] }: SearchProblem,
  { margin }: SearchConfig,
): DistanceField {
  const starts = startStates.map((player) => getPlayerBounds(simulation, player))
  const runUpDistance = (estimator.topSpeed * estimator.topSpeed) / (2 * estimator.groundAcceleration)
  const marginX = Math.min(MAX_WINDOW_MARGIN, runUpDistance + margin)
  const marginY = Math.min(MAX_WINDOW_MARGIN, estimator.jumpTable.apexHeight + margin / 2)
  const window = getSearchWindow(
    simulation,
    [targetBounds, ...waypoints, ...corridor.slice(1), ...starts],
    marginX,
    marginY,
  )
  return new DistanceField(simulation, window, [targetBounds])
}
