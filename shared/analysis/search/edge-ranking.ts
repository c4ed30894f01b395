import type { BoundNode } from '../../state-space/bound-node'
import { getDistanceBetween } from '../../state-space/position-bounds'
import { MAX_REFINEMENT_LEVEL } from '../bound/bound'
import type { BoundRefiner } from '../bound/bound-refiner'
import type { CandidateEdge } from './edge-prover'
import type { ReachEstimator } from './reach-estimator'
import { QUICK_TIER_COUNT } from './search-config'

/** In cells: half the distance, a penalty for a margin under two cells, and one for a relaunch. */
export function estimateEdgeCost(
  estimator: ReachEstimator,
  { source, target, allowsRelaunch }: Omit<CandidateEdge, 'estimatedCost'>,
): number {
  const margin = estimator.estimateMargin(source.node, target.entryBounds)
  const distanceCost = Math.min(getDistanceBetween(source.node, target.entryBounds), 40) * 0.5
  const marginCost = Math.max(0, Math.min(2 - margin, 4)) * 5
  return distanceCost + marginCost + (allowsRelaunch ? 6 : 0)
}

/** Sorts `edges` in place, the easiest first. */
export function sortEdgesByEase(estimator: ReachEstimator, edges: CandidateEdge[]): CandidateEdge[] {
  const getEase = ({ source, target }: CandidateEdge) =>
    Math.min(2, estimator.estimateMargin(source.node, target)) - getDistanceBetween(source.node, target) / 8
  return edges.sort((a, b) => getEase(b) - getEase(a))
}

/**
 * Refines the bound for `edges`, which have one target, and further for a later `tier`. Returns the edges that are
 * left, and a path of the first of them.
 */
export function* refineEdges(
  refiner: BoundRefiner,
  edges: CandidateEdge[],
  tier: number,
): Generator<void, { edges: CandidateEdge[]; corridor: BoundNode[] }> {
  // A foothold of a reached span follows from it without an edge of the bound.
  const isWithinSpan = ({ source: { node }, target }: CandidateEdge) =>
    target.kind === 'foothold' && node.kind === 'span' && getDistanceBetween(node, target) === 0
  if (edges.length === 0 || edges.some(isWithinSpan)) return { edges, corridor: [] }
  const sources = new Set(edges.map(({ source }) => source.node))
  const isSource = (node: BoundNode) => sources.has(node)
  const isTransit = (node: BoundNode) => node.role === 'transit'
  const level = Math.min(tier - QUICK_TIER_COUNT + 1, MAX_REFINEMENT_LEVEL)
  const query = { targets: [edges[0].target], isSource, canPass: isTransit, level }
  const corridor = yield* refiner.findRefinedPath(query)
  if (!corridor) return { edges: [], corridor: [] }

  const remainingSources = new Set(refiner.findSources(query))
  const remainingEdges = edges.filter(({ source }) => remainingSources.has(source.node))
  const isInCorridor = ({ source }: CandidateEdge) => Number(source.node === corridor[0])
  return { edges: remainingEdges.sort((a, b) => isInCorridor(b) - isInCorridor(a)), corridor }
}
