import type { BoundRefiner } from '../bound/bound-refiner'
import type { AnalysisContext } from './analysis-context'
import { ProofScheduler } from './proof-scheduler'
import { QUICK_TIER_COUNT } from './search-config'

/** The quick tiers and one long search. Later tiers almost never find a robust proof where these have failed. */
export const ROBUST_TIER_COUNT = QUICK_TIER_COUNT + 1
/** Of the usual budget for long searches. */
export const ROBUST_BUDGET_SHARE = 0.25

/** Searches for a robust proof of each target that `finished` has proved without one, from its robust states. */
export function* findRobustProofs(
  context: AnalysisContext,
  finished: ProofScheduler,
  refiner: BoundRefiner,
): Generator<void> {
  if (!finished.proofs.hasMarginalProof) return
  const proofs = finished.proofs.createRobustView()
  const starts = [...finished.reachedNodes.values()].flatMap(({ node, arrival }) =>
    proofs.canContinueFrom(arrival) ? { node, segment: arrival } : [],
  )
  context.scope = { proofs, starts, failedSearches: null, contains: () => true, needsProof: () => undefined }
  context.refillBudgets(ROBUST_BUDGET_SHARE)
  const options = { provesAllTargets: true, refiner, getPriority: () => 0 }
  yield* new ProofScheduler(context, proofs.root.endState, options).runTiers(ROBUST_TIER_COUNT)
  context.scope = null
}
