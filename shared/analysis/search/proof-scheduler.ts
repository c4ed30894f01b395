import FlatQueue from 'flatqueue'
import type { Region } from '../../level/level'
import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import { INITIAL_STATE_ID } from '../../state-space/state-table'
import type { BoundRefiner } from '../bound/bound-refiner'
import type { AnalysisContext } from './analysis-context'
import type { DistanceField } from './distance-field'
import { EdgeProver, type CandidateEdge } from './edge-prover'
import { estimateEdgeCost, refineEdges, sortEdgesByEase } from './edge-ranking'
import { ProofTree } from './proof-tree'
import { ReachedNodeMap, type ReachedNode } from './reached-node-map'
import {
  DIRECT_SEARCH_TIERS,
  QUICK_TIER_COUNT,
  SEARCH_TIERS,
  STANDARD_TIER_COUNT,
  STEPS_PER_YIELD,
} from './search-config'
import type { SearchScope } from './search-scope'
import { SuccessorEnumerator } from './successor-enumerator'
import { findTimedWalk } from './timed-walk'
import { UnprovedTargetCache } from './unproved-target-cache'
import { getWaitInputs, getWalkInputs } from './walking'

/** A node that needs a proof, with all its candidate edges. */
interface TargetTask {
  target: BoundNode
  edges: CandidateEdge[]
  /** The next tier to run on all of `edges` together. */
  tier: number
  isQueued: boolean
  /** How many edges from another discrete state have been dequeued. */
  stateChangeCount: number
  /** The `estimatedCost` of each edge that has failed at tier 0. */
  failedCosts: number[]
}

type Task = CandidateEdge | TargetTask | { enumeration: Generator<void> }

export interface SchedulerOptions {
  /** Every foothold, coin and goal needs a proof. Otherwise the scheduler stops at the first win. */
  provesAllTargets: boolean
  /** Records which proofs are robust. A scope has a tree of its own, which decides that. */
  tracksMargins?: boolean
  /** Tightens the bound before a long search. Its roots must include the scheduler's start. */
  refiner: BoundRefiner
  /** The node of a start that is not at rest. */
  startNode?: BoundNode
  /** In cells: lower is tried sooner, and Infinity never. */
  getPriority(target: BoundNode): number
  /** The bound allows a win, so every tier is run until one is proved. */
  mayWin?(): boolean
  /** Coming to rest on such a span counts as a win. It is expected to be near. */
  isWinningSpan?(span: BoundNode): boolean
}

/** Priorities are cells within a tier, plus this for each tier. */
const TIER_PRIORITY = 1e6
/** An edge is not tried at tier 0 once this many that looked as easy have failed. */
const MAX_QUICK_FAILURES = 3
/** Transit nodes that are entered before the rest of an enumeration is deferred. */
const TRANSIT_BATCH_SIZE = 8
const DEFERRED_ENUMERATION_PRIORITY = TIER_PRIORITY / 4
/** Each discrete state has its own nodes to expand, so the initial one is explored as far as it goes first. */
const LATER_STATE_PRIORITY = TIER_PRIORITY / 3
/** Tiers by which a search is delayed when its target is already proved in another discrete state. */
const STATE_VARIANT_DELAY_TIERS = 2.25
/** Maximum source nodes that try a change of state for such a target. */
const MAX_STATE_VARIANT_SOURCES = 2
/** An edge beside something unmodelled probably depends on it, so it gets only this many tiers. */
const UNMODELLED_TIER_COUNT = 3

/** A priority queue that turns the bound's edges into proofs, running the cheapest searches first. */
export class ProofScheduler {
  readonly proofs: ProofTree
  readonly reachedNodes: ReachedNodeMap
  /** A search was skipped only because its budget was spent. */
  isBudgetExhausted = false
  private readonly queue = new FlatQueue<Task>()
  private readonly targetTasks = new Map<BoundNode, TargetTask>()
  private readonly scope: SearchScope | null
  private readonly footholdFailureCounts = new WeakMap<ReachedNode, number>()
  private readonly prover: EdgeProver
  private readonly enumerator: SuccessorEnumerator
  private readonly unprovedTargets: UnprovedTargetCache
  /** Nodes that need a proof for their own sake, and not only for the targets in or beyond them. */
  private requiredNodes: ReadonlySet<BoundNode> = new Set()
  private isOnWinningSpan = false
  private exploredCount = 0

  constructor(
    private readonly context: AnalysisContext,
    startState: Player,
    private readonly options: SchedulerOptions,
  ) {
    const onRest = (span: BoundNode) => (this.isOnWinningSpan ||= options.isWinningSpan?.(span) ?? false)
    this.scope = context.scope
    this.proofs = this.scope?.proofs ?? ProofTree.create(context.simulation, startState, options.tracksMargins)
    this.enumerator = new SuccessorEnumerator(context.bound, !options.isWinningSpan)
    this.reachedNodes = new ReachedNodeMap(context, this.proofs, onRest, options.startNode)
    this.prover = new EdgeProver(context, this.proofs, this.reachedNodes)
    this.unprovedTargets = new UnprovedTargetCache(
      context.bound,
      (node) => this.hasUnprovedTarget(node) || (this.requiredNodes.has(node) && this.needsProof(node)),
      (node) => !this.reachedNodes.get(node) && node.role !== 'unmodelled',
    )
  }

  get isFinished(): boolean {
    if (this.scope?.isFinished) return this.scope.isFinished()
    return !this.options.provesAllTargets && (this.isOnWinningSpan || this.proofs.hasWin)
  }

  private get isGoalUndecided(): boolean {
    return !this.proofs.hasWin && (this.options.mayWin?.() ?? false)
  }

  /** Searches until nothing is left to try at the first `tierCount` tiers. */
  *runTiers(tierCount = SEARCH_TIERS.length): Generator<void> {
    const { queue, context, reachedNodes } = this
    const getWork = () => context.searchWork + context.bound.work * 2
    let nextYieldWork = getWork() + STEPS_PER_YIELD
    while (!this.isFinished) {
      if (reachedNodes.unexplored.length > 0) this.exploreNode(reachedNodes.unexplored.pop()!)
      else if (queue.length === 0 || queue.peekValue()! >= (tierCount - 0.5) * TIER_PRIORITY) return
      else yield* this.runNextTask()
      if (getWork() < nextYieldWork) continue
      yield
      nextYieldWork = getWork() + STEPS_PER_YIELD
    }
  }

  /** Searches for a win across the whole level without the bound. That is enough for most levels, and far quicker. */
  *searchGoalDirectly(distanceField: DistanceField): Generator<void> {
    const { proofs, reachedNodes } = this
    const { root } = reachedNodes
    const problem = {
      startStates: [root.arrival.endState],
      targetBounds: { x0: -Infinity, x1: Infinity, y0: Infinity, y1: Infinity },
      allowsRelaunch: true,
      distanceField,
      isGoalState: (player: Player) => player.outcome === 'won',
      marginRequest: proofs.createMarginRequest([root.arrival]),
    }
    for (const config of DIRECT_SEARCH_TIERS) {
      const result = yield* this.context.searchWithConfig(problem, config)
      if (!result) continue
      if (this.options.provesAllTargets) reachedNodes.addPath(root, root.arrival, result.inputs, null)
      else proofs.addSegment(root.arrival, result.inputs)
      return
    }
  }

  /** Makes the next `runTiers` try to reach each of `nodes`, starting from `sources`. */
  requireNodes(nodes: ReadonlySet<BoundNode>, sources: readonly ReachedNode[]): void {
    this.requiredNodes = nodes
    this.clearTasks()
    for (const source of sources) this.reachedNodes.unexplored.push(source)
  }

  /** Whether `node` is a target without a proof, or a span over one. */
  hasUnprovedTarget(node: BoundNode): boolean {
    return node.isTarget ? this.needsProof(node) : this.listUnprovedColumns(node).length > 0
  }

  private *runNextTask(): Generator<void> {
    const { queue, prover } = this
    const priority = queue.peekValue()!
    const task = queue.pop()!
    if ('enumeration' in task) return this.continueEnumeration(task.enumeration, TRANSIT_BATCH_SIZE, priority)

    const { target } = task
    const targetTask = this.targetTasks.get(target)
    if (!targetTask || !this.needsProof(target)) return void this.targetTasks.delete(target)
    const isVariant = this.isStateVariant(target)
    const tier = 'source' in task ? 0 : Math.min(targetTask.tier, STANDARD_TIER_COUNT - 1)
    const delayedPriority = (tier + STATE_VARIANT_DELAY_TIERS) * TIER_PRIORITY
    if (isVariant && priority < delayedPriority) return queue.push(task, delayedPriority + (priority % TIER_PRIORITY))

    const workBefore = prover.work
    yield* 'source' in task ? this.runQuickSearch(task, targetTask, isVariant) : this.runNextTier(targetTask, isVariant)
    if (isVariant && this.needsProof(target)) this.context.stateVariantBudget.spendSteps(prover.work - workBefore)
  }

  /** Runs tier 0 on one edge. */
  private *runQuickSearch(edge: CandidateEdge, task: TargetTask, isVariant: boolean): Generator<void> {
    const { source, target, estimatedCost } = edge
    if (this.reachedNodes.get(target) || !(yield* this.isUseful(target))) return
    if (isVariant && source.node.stateId !== target.stateId && task.stateChangeCount++ >= MAX_STATE_VARIANT_SOURCES)
      return
    if (task.failedCosts.filter((cost) => cost <= estimatedCost).length >= MAX_QUICK_FAILURES) return
    // One moving shape keeps a quick search from every foothold beyond it, so the rest are left to the next tier.
    const mayBeBlocked = target.kind === 'foothold' && this.context.timing !== null
    const failureCount = (mayBeBlocked && this.footholdFailureCounts.get(source)) || 0
    if (failureCount >= MAX_QUICK_FAILURES) return
    yield* this.prover.proveEdges([edge], 0)
    if (mayBeBlocked && this.needsProof(target)) this.footholdFailureCounts.set(source, failureCount + 1)
    task.failedCosts.push(estimatedCost)
  }

  private *runNextTier(task: TargetTask, isVariant: boolean): Generator<void> {
    const { context, options } = this
    const { target } = task
    const tier = task.tier++
    task.isQueued = false
    const isLong = !isVariant && tier >= (options.isWinningSpan ? 1 : QUICK_TIER_COUNT)
    const budget = isVariant ? context.stateVariantBudget : isLong ? context.longSearchBudget : null
    const isAffordable = budget?.canAfford(SEARCH_TIERS[tier].steps * context.effort, this.isGoalUndecided) ?? true
    const currentEdges = task.edges.filter(({ source }) => this.reachedNodes.get(source.node) === source)
    const allEdges = (yield* this.isUseful(target)) ? sortEdgesByEase(context.estimator, currentEdges) : []
    const needsRefinement = isAffordable && tier >= QUICK_TIER_COUNT
    const { edges, corridor } = needsRefinement
      ? yield* refineEdges(options.refiner, allEdges, tier)
      : { edges: allEdges, corridor: [] }
    if (edges.length === 0) return
    if (!isAffordable) {
      this.isBudgetExhausted ||= tier < STANDARD_TIER_COUNT
      return
    }

    const workBefore = context.searchWork
    yield* this.prover.proveEdges(edges, tier, corridor)
    if (!this.needsProof(target)) return void this.targetTasks.delete(target)
    if (isLong) context.longSearchBudget.spendSteps(context.searchWork - workBefore)
    if (task.tier < this.getTierCount(target, edges)) this.enqueueTask(task)
  }

  private getTierCount(target: BoundNode, edges: CandidateEdge[]): number {
    const isBesideUnmodelled = ({ source }: CandidateEdge) =>
      source.node.expansion?.successors.some(
        ({ role, expansion }) => role === 'unmodelled' && !expansion?.isUnrecognised,
      )
    // Little is spent on stopping where the player already gets to.
    if (this.reachedNodes.get(target)) return QUICK_TIER_COUNT
    if (edges.every(isBesideUnmodelled) || this.requiredNodes.has(target)) return UNMODELLED_TIER_COUNT
    return this.isGoalUndecided || this.context.effort > 1 ? SEARCH_TIERS.length : STANDARD_TIER_COUNT
  }

  private needsProof(node: BoundNode): boolean {
    const { kind, column, row } = node
    const override = node.isTarget ? this.scope?.needsProof(node) : undefined
    if (override !== undefined) return override
    if (kind === 'item' && node.variant > 0) return false
    if (kind === 'item' || kind === 'goal' || kind === 'coin' || kind === 'foothold')
      return (this.options.provesAllTargets || kind === 'goal') && !this.proofs.hasProof(kind, column, row)
    const reached = this.reachedNodes.get(node)
    return node.role !== 'unmodelled' && (!reached || (node.isFloor && !reached.rest))
  }

  /** Reaching `node` proves no target by itself, as its footholds are proved in another discrete state. */
  private isStateVariant(node: BoundNode): boolean {
    if (!this.options.provesAllTargets || node.isTarget || node.stateId === INITIAL_STATE_ID) return false
    return this.listUnprovedColumns(node).length === 0
  }

  private *isUseful(target: BoundNode): Generator<void, boolean> {
    return !this.options.provesAllTargets || (yield* this.unprovedTargets.leadsToUnprovedTarget(target))
  }

  /** The columns of a span's footholds that have no proof yet. */
  private listUnprovedColumns(node: BoundNode): number[] {
    const columns: number[] = []
    if (node.kind === 'span')
      this.context.bound.nodes.forEachFoothold(node, node.row + 1, (x, y) => {
        if (!this.proofs.hasProof('foothold', x, y)) columns.push(x)
      })
    return columns
  }

  private exploreNode(source: ReachedNode): void {
    const { provesAllTargets } = this.options
    if (provesAllTargets && source.node.kind === 'span') this.walkSpan(source)
    if (provesAllTargets && source.node.isPlatform) this.ridePlatform(source)
    const enumeration = this.enumerator.visitSuccessors(source.node, (target, allowsRelaunch) =>
      this.addEdge(source, target, allowsRelaunch),
    )
    // A flood fill meets dozens of walls, and most nodes are proved without any.
    const batchSize = provesAllTargets && this.context.bound.trajectories.allowsMidAirLaunch ? 1 : TRANSIT_BATCH_SIZE
    // The newest node's enumeration continues first, as it is the nearest to whatever is still unproved.
    this.exploredCount++
    this.continueEnumeration(enumeration, batchSize, DEFERRED_ENUMERATION_PRIORITY + 1 / this.exploredCount)
  }

  /** Proves a span's footholds by walking to each end, and queues a search for any that are left. */
  private walkSpan(source: ReachedNode): void {
    const { bound, simulation } = this.context
    const { node } = source
    const start = source.rest ?? source.arrival
    const columns = this.listUnprovedColumns(node)
    if (columns.length === 0) return
    for (const centreX of [columns[0] + 0.9, columns[columns.length - 1] + 0.1]) {
      const x = (centreX - bound.nodes.bodyWidth / 2) * simulation.tile
      const inputs = source.rest
        ? findTimedWalk(this.context, start.endState, x)
        : getWalkInputs(simulation, start.endState, x)
      this.proofs.addSegment(start, inputs)
    }
    for (const column of this.listUnprovedColumns(node))
      this.addEdge(source, bound.nodes.getTarget('foothold', column, node.row), false)
  }

  /** Proves the footholds that a platform passes, by standing on it for one loop. */
  private ridePlatform({ node, rest }: ReachedNode): void {
    if (rest) this.proofs.addSegment(rest, getWaitInputs(this.context.simulation, rest.endState, node.periodTicks))
  }

  private continueEnumeration(enumeration: Generator<void>, batchSize: number, priority: number): void {
    for (let count = 0; count < batchSize; count++) if (enumeration.next().done) return
    this.queue.push({ enumeration }, priority)
  }

  private addEdge(source: ReachedNode, target: BoundNode, allowsRelaunch: boolean): void {
    if (!this.needsProof(target) || target === source.node) return
    const priority = this.getTargetPriority(target)
    if (priority === Infinity) return
    const estimatedCost = estimateEdgeCost(this.context.estimator, { source, target, allowsRelaunch })
    const edge = { source, target, allowsRelaunch, estimatedCost }
    // Most footholds that a platform passes are proved by riding it, once there is a state at rest on it.
    const isDeferred = target.kind === 'foothold' && source.node.isPlatform && !source.rest
    this.queue.push(edge, priority + estimatedCost + (isDeferred ? DEFERRED_ENUMERATION_PRIORITY : 0))

    let task = this.targetTasks.get(target)
    if (!task) {
      task = { target, edges: [], tier: 1, isQueued: false, stateChangeCount: 0, failedCosts: [] }
      this.targetTasks.set(target, task)
    }
    task.edges.push(edge)
    task.tier = 1
    this.enqueueTask(task)
  }

  private getTargetPriority(target: BoundNode): number {
    const isLaterState = this.options.provesAllTargets && target.stateId !== INITIAL_STATE_ID
    return this.options.getPriority(target) + (isLaterState ? LATER_STATE_PRIORITY : 0)
  }

  private enqueueTask(task: TargetTask): void {
    if (!task.isQueued) this.queue.push(task, task.tier * TIER_PRIORITY + this.getTargetPriority(task.target))
    task.isQueued = true
  }

  private clearTasks(): void {
    for (const collection of [this.targetTasks, this.enumerator, this.queue, this.unprovedTargets]) collection.clear()
  }

  /** Applies an edit within `region`, after the bound has. */
  update(region: Region): void {
    const { simulation, bound } = this.context
    this.proofs.update(simulation, bound.nodes.createEditTest(region))
    this.reachedNodes.update()
    this.prover.update(region)
    this.isBudgetExhausted = false
    this.requiredNodes = new Set()
    this.clearTasks()
  }
}
