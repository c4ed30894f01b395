import { getHoldings, isGoalOpen, meetsChallenge } from '../../mechanics/goal'
import type { Player } from '../../physics/player'
import { BoundNode } from '../../state-space/bound-node'
import { getDistanceBetween } from '../../state-space/position-bounds'
import { BoundRefiner, type ReachableGraph } from '../bound/bound-refiner'
import type { AnalysisContext } from '../search/analysis-context'
import { ProofScheduler, type SchedulerOptions } from '../search/proof-scheduler'
import type { ProofTree, Segment } from '../search/proof-tree'
import type { SearchScope } from '../search/search-scope'
import type { ItemEvent } from './item-catalogue'
import { createItemStateTest, type StageContext, type StageContexts } from './stage-contexts'

/** One edge of the bound counts as this many cells when choosing which node to search for first. */
const CELLS_PER_EDGE = 12
/** Box sweeps that one view may spend on refinement. */
const REFINEMENT_WORK = 1_500_000

/** The real states that proofs reach with one item state. */
export class Stage {
  /** By node, the states from which a search may continue. The first is the one that the stage was entered with. */
  readonly segments: Segment[] = []
  /** The events, other than switches, that have occurred. */
  readonly occurred: ReadonlySet<ItemEvent>
  /** The spans that the bound allowed when the stage was last examined. */
  spans: BoundNode[] = []
  /** The events that the bound allows, and that no search has been for. */
  readonly untriedEvents = new Set<ItemEvent>()
  /** The events that a search has found, each with the states that follow it. */
  readonly foundEvents = new Map<ItemEvent, readonly Segment[]>()
  isExamined = false

  constructor(
    readonly player: Player,
    occurred: Iterable<ItemEvent>,
  ) {
    this.occurred = new Set(occurred)
  }

  /** A copy that is not examined, without the segments that an edit has invalidated. */
  cloneValidPart(): Stage {
    const copy = new Stage(this.player, this.occurred)
    copy.spans = this.spans
    for (const segment of this.segments) if (segment.isValid) copy.segments.push(segment)
    for (const [event, segments] of this.foundEvents)
      if (segments.every(({ isValid }) => isValid)) copy.foundEvents.set(event, segments)
    return copy
  }
}

type ScopeOverrides = Partial<
  Pick<SearchScope, 'needsProof' | 'getArrivalTest' | 'onExit' | 'isFinished' | 'starts' | 'proofs' | 'failedSearches'>
>

/** A stage with its bound, ready for searches. It is valid until another item state is activated. */
export class StageView {
  readonly context: AnalysisContext
  graph!: ReachableGraph
  private readonly stageContext: StageContext
  readonly refiner: BoundRefiner
  private readonly startsByNode = new Map<BoundNode, Segment>()

  private constructor(
    private readonly contexts: StageContexts,
    private readonly proofs: ProofTree,
    readonly stage: Stage,
  ) {
    this.stageContext = contexts.activate(stage.player)
    this.context = this.stageContext.context
    this.refiner = new BoundRefiner(this.context.bound)
    for (const segment of stage.segments) this.startsByNode.set(this.getNode(segment.endState), segment)
  }

  /** It has no `graph`, so the bound is expanded only as far as a quick search needs. */
  static createLocal(contexts: StageContexts, proofs: ProofTree, stage: Stage): Pick<StageView, 'runScheduler'> {
    return new StageView(contexts, proofs, stage)
  }

  static *create(contexts: StageContexts, proofs: ProofTree, stage: Stage): Generator<void, StageView> {
    const view = new StageView(contexts, proofs, stage)
    view.refiner.reset(view.startNodes, { limitsRunUp: false, workBudget: REFINEMENT_WORK * contexts.effort })
    view.graph = yield* view.refiner.getGraph()
    stage.spans = [...view.graph.nodes].filter(({ kind }) => kind === 'span')
    const { catalogue } = contexts
    for (const node of stage.isExamined ? [] : view.graph.nodes)
      for (const event of catalogue.getEventsAt(node))
        if (catalogue.isPending(event, stage.player) && !stage.foundEvents.has(event)) stage.untriedEvents.add(event)
    stage.isExamined = true
    return view
  }

  get startNodes(): BoundNode[] {
    return [...this.startsByNode.keys()]
  }

  getStartState(node: BoundNode): Player | undefined {
    return this.startsByNode.get(node)?.endState
  }

  /** A player in mid-air may be rising, so its node is one from which a jump can begin. */
  private getNode(player: Player): BoundNode {
    const node = this.context.bound.getNodeAt(player)
    if (node.isGrounded || (player.vx === 0 && player.vy === 0)) return node
    return new BoundNode({ kind: 'start', bounds: node, column: node.column, row: node.row, stateId: node.stateId })
  }

  isOpenGoal({ kind, column: x, row: y }: BoundNode): boolean {
    if (kind !== 'goal') return false
    const { world } = this.contexts.catalogue
    const holdings = getHoldings(world, this.stage.player)
    return isGoalOpen(world, { x, y }, holdings) && meetsChallenge(world, holdings)
  }

  /** Runs `search` on a scheduler that continues from the stage's states, and adds the states that it reaches. */
  *runScheduler(
    options: Omit<SchedulerOptions, 'refiner'>,
    overrides: ScopeOverrides,
    search: (scheduler: ProofScheduler) => Generator<void>,
  ): Generator<void, ProofScheduler> {
    const { context, startsByNode, stage } = this
    const scope: SearchScope = {
      proofs: this.proofs,
      starts: [...startsByNode].map(([node, segment]) => ({ node, segment })),
      failedSearches: this.stageContext.failedSearches,
      contains: createItemStateTest(stage.player),
      needsProof: (node) => (node.kind === 'goal' && !this.isOpenGoal(node) ? false : undefined),
      ...overrides,
    }
    context.scope = scope
    const scheduler = new ProofScheduler(context, scope.starts[0].segment.endState, {
      ...options,
      refiner: this.refiner,
    })
    yield* search(scheduler)
    context.scope = null
    if (scope.proofs !== this.proofs) return scheduler
    for (const { node, rest } of scheduler.reachedNodes.values()) {
      if (!rest || startsByNode.get(node)?.endState.vx === 0) continue
      startsByNode.set(node, rest)
      stage.segments.push(rest)
    }
    return scheduler
  }

  /** Priorities that lead a scheduler toward `targets`, and nowhere else. */
  createPriorities(
    targets: readonly BoundNode[],
    origin: BoundNode,
    distances = this.graph.predecessors.getDistancesTo(targets),
  ) {
    return (node: BoundNode) =>
      getDistanceBetween(origin, node.entryBounds) / 4 + (distances.get(node) ?? Infinity) * CELLS_PER_EDGE
  }
}
