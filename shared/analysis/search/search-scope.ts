import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import type { FailedSearchCache } from './failed-search-cache'
import type { ProofTree, Segment } from './proof-tree'
import type { PreparedProblem } from './search-problem'

/** Confines the searches of one scheduler to states that the bound's present assumptions describe. */
export interface SearchScope {
  proofs: ProofTree
  /** Segments of `proofs` from which to search. There is at least one. */
  starts: readonly { node: BoundNode; segment: Segment }[]
  /** Null for a cache of the scheduler's own. */
  failedSearches: FailedSearchCache | null
  contains(player: Player): boolean
  /** Overrides whether a target needs a proof. Undefined leaves that to `proofs`. */
  needsProof(target: BoundNode): boolean | undefined
  /** Overrides the test for arriving at a target. */
  getArrivalTest?(target: BoundNode): ((player: Player) => boolean) | undefined
  /** Receives each path to a target that ends outside the scope. */
  onExit?(segment: Segment): void
  /** Overrides when a scheduler that does not prove all targets stops. */
  isFinished?(): boolean
}

/** Makes a state outside `scope` a dead end, unless it is a win or `mayEndOutside` lets it be a goal state. */
export function restrictToScope(problem: PreparedProblem, scope: SearchScope, mayEndOutside: boolean): void {
  const { isGoalState, isDeadEnd } = problem
  problem.isDeadEnd = (player) => !scope.contains(player) || isDeadEnd(player)
  if (!mayEndOutside)
    problem.isGoalState = (player) => isGoalState(player) && (player.outcome === 'won' || scope.contains(player))
}
