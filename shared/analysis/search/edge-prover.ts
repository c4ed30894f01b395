import type { Region } from '../../level/level'
import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import { CHUNK_COLUMNS } from '../../state-space/node-index'
import type { AnalysisContext } from './analysis-context'
import { createArrivalTest } from './arrival-test'
import { FailedSearchCache } from './failed-search-cache'
import type { ProofTree, Segment } from './proof-tree'
import type { ReachedNode, ReachedNodeMap } from './reached-node-map'
import { QUICK_ROLLOUT_CONFIG, QUICK_TIER_COUNT, ROBUST_ROLLOUT_CONFIG } from './search-config'
import type { SearchProblem } from './search-problem'
import { findStateChange, StateChangeSearch } from './state-change-search'
import { brakeToRest, getWaitInputs, getWalkInputs } from './walking'

/** The bound allows `target` to follow from `source`, and no proof of that is known. */
export interface CandidateEdge {
  source: ReachedNode
  target: BoundNode
  allowsRelaunch: boolean
  /** In cells. */
  estimatedCost: number
}

/** Each tier starts from this many more of a target's edges. */
const SOURCES_PER_TIER = 4
/** From this tier on, a search also starts one node earlier, since some jumps need the speed that another leaves. */
const FIRST_LOOK_BACK_TIER = 3

interface SearchOptions {
  tier: number
  mustStop: boolean
  corridor: readonly BoundNode[]
}

interface SearchStart {
  reached: ReachedNode
  segment: Segment
}

function listStarts(reached: ReachedNode): SearchStart[] {
  const { arrival, rest } = reached
  return (rest && rest !== arrival ? [arrival, rest] : [arrival]).map((segment) => ({ reached, segment }))
}

/** Runs the searches for candidate edges, and records what they find. */
export class EdgeProver {
  private readonly failedSearches: FailedSearchCache
  private readonly stateChanges: StateChangeSearch

  constructor(
    private readonly context: AnalysisContext,
    private readonly proofs: ProofTree,
    private readonly reachedNodes: ReachedNodeMap,
  ) {
    this.failedSearches = context.scope?.failedSearches ?? new FailedSearchCache(context.bound.states)
    this.stateChanges = new StateChangeSearch(context)
  }

  /** Skipped searches count too. Otherwise the budget that they save would go to others that fail as surely. */
  get work(): number {
    return this.context.searchWork + this.stateChanges.skippedWork
  }

  /** `allEdges` have one target, and are sorted with the easiest first. */
  *proveEdges(allEdges: CandidateEdge[], tier: number, corridor: readonly BoundNode[] = []): Generator<void> {
    const edges = allEdges.slice(0, SOURCES_PER_TIER * Math.max(1, tier))
    if (edges.length === 0) return
    const { target } = edges[0]
    const mustStop = this.reachedNodes.get(target) !== undefined
    const searches = edges.map(({ source }) => ({ source: source.node, target, tier, mustStop }))
    if (searches.slice(0, SOURCES_PER_TIER).every((search) => this.failedSearches.has(search))) return
    const isProved = yield* this.searchEdges(edges, { tier, mustStop, corridor })
    if (!isProved) for (const search of searches) this.failedSearches.add(search)
  }

  private *searchEdges(edges: CandidateEdge[], { tier, mustStop, corridor }: SearchOptions): Generator<void, boolean> {
    const { context, proofs } = this
    const { source, target, allowsRelaunch } = edges[0]
    const sources = edges.map((edge) => edge.source)
    const predecessors = tier >= FIRST_LOOK_BACK_TIER ? sources.flatMap(({ predecessor }) => predecessor ?? []) : []
    let starts = [...new Set([...sources, ...predecessors])].flatMap(listStarts)

    const change = tier < QUICK_TIER_COUNT ? findStateChange(source.node, target, context) : null
    if (change) {
      const segments = starts.map(({ segment }) => segment)
      const marginRequest = proofs.createMarginRequest(segments)
      const changed = yield* this.stateChanges.findInputs(segments, { allowsRelaunch, marginRequest, ...change }, tier)
      if (!changed) return false
      const { reached, segment } = starts[changed.startIndex]
      starts = [{ reached, segment: proofs.addSegment(segment, changed.inputs) }]
    }

    const hasArrived =
      (target.isTarget ? context.scope?.getArrivalTest?.(target) : undefined) ??
      createArrivalTest(target, context, proofs.hasWin ? proofs.goalGroups : undefined)
    const canStop = (player: Player) => brakeToRest(context.simulation, context.estimator, player.clone()) !== null
    const problem: SearchProblem = {
      startStates: starts.map(({ segment }) => segment.endState),
      targetBounds: target.entryBounds,
      corridor,
      waypoints: predecessors.length > 0 ? sources.map(({ node }) => node) : [],
      allowsRelaunch: edges.some((edge) => edge.allowsRelaunch),
      requiredStateId: target.isTarget ? undefined : target.stateId,
      mayEndOutsideScope: target.isTarget,
      marginRequest: proofs.createMarginRequest(starts.map(({ segment }) => segment)),
      isGoalState: mustStop ? (player) => hasArrived(player) && canStop(player) : hasArrived,
    }
    const quickResult = tier === 1 ? yield* context.searchWithConfig(problem, QUICK_ROLLOUT_CONFIG) : null
    const isLongRobustSearch = proofs.isRobustView && tier >= QUICK_TIER_COUNT
    const result =
      quickResult ??
      (yield* isLongRobustSearch
        ? context.searchWithConfig(problem, {
            ...ROBUST_ROLLOUT_CONFIG,
            steps: ROBUST_ROLLOUT_CONFIG.steps * context.effort,
          })
        : context.searchTier(problem, tier))
    if (!result) return false
    const { reached, segment } = starts[result.startIndex]
    const last = this.reachedNodes.addPath(reached, segment, result.inputs, target)
    if (target.kind === 'foothold' && context.timing) this.proveNeighbours(last, target)
    return true
  }

  /** Something that moves ends a plain walk. Once past it, walking on or riding on proves many more footholds. */
  private proveNeighbours(arrival: Segment, { column, row }: BoundNode): void {
    const { simulation, bound, estimator } = this.context
    const { proofs } = this
    const floor = bound.nodes.findFloorUnder(arrival.endState)
    const stopped = arrival.endState.clone()
    const braking = floor?.isPlatform && brakeToRest(simulation, estimator, stopped)
    if (braking) proofs.addSegment(arrival, [...braking, ...getWaitInputs(simulation, stopped, floor.periodTicks)])

    const isUnproved = (x: number) => simulation.world.isFoothold(x, row) && !proofs.hasProof('foothold', x, row)
    for (const direction of [-1, 1]) {
      let lastColumn = column
      while (isUnproved(lastColumn + direction) && Math.abs(lastColumn - column) < CHUNK_COLUMNS)
        lastColumn += direction
      const x = (lastColumn + 0.5 - bound.nodes.bodyWidth / 2) * simulation.tile
      if (lastColumn !== column) proofs.addSegment(arrival, getWalkInputs(simulation, arrival.endState, x))
    }
  }

  update(region: Region): void {
    this.failedSearches.invalidateNear(region)
    this.stateChanges.clear()
  }
}
