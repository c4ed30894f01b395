import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import { getDistanceBetween, growBounds } from '../../state-space/position-bounds'
import type { BoundRefiner, ReachableGraph } from '../bound/bound-refiner'
import type { Trap } from '../report/report'
import type { AnalysisContext } from '../search/analysis-context'
import { ProofScheduler } from '../search/proof-scheduler'
import { concatenateInputs } from '../search/proof-tree'
import { getPlayerBounds } from '../search/search-problem'
import { canDieWithin, ExactStateBound, mayWinAt } from './exact-state-bound'
import { PositionCoverage } from './position-coverage'

/** One edge of the bound counts as this many cells when choosing which node to search for first. */
const CELLS_PER_EDGE = 12
/** In cells. A search counts a player this near to the end of a span as on it. */
const SPAN_TOLERANCE = 2e-6

/** Ground that may be absent says nothing of a player who comes to it at another time. */
const isPermanentSpan = ({ kind, variant }: BoundNode): boolean => kind === 'span' && variant === 0

/** The inputs with which `scheduler` has won or arrived on one of `endSpans`. Null if it has done neither. */
function getEscapeInputs(scheduler: ProofScheduler, endSpans: ReadonlySet<BoundNode>): Uint8Array | null {
  const end = [...scheduler.reachedNodes.values()].find(({ node, rest }) => rest && endSpans.has(node))
  return end ? concatenateInputs(end.arrival) : scheduler.proofs.getWinningProof()
}

/** Decides whether a real state can still win: by a proof that leads to a winning span, or by the bound. */
export class EscapeJudge {
  /** For each node from which the bound allows a win, the fewest edges to one. */
  readonly distancesToWin: Map<BoundNode, number>
  /** Spans from which a player at rest in any position is proved to win. */
  private readonly winningSpans = new Set<BoundNode>()
  /** Those of them from which that takes no cell that may have been used up. */
  private readonly selfSufficientSpans = new Set<BoundNode>()
  /** Nodes that a failed search has reached, so that a search from them would fail too. */
  private readonly searchedNodes = new Set<BoundNode>()
  private readonly winNodes: BoundNode[]
  private readonly exactStateBound: ExactStateBound

  constructor(
    private readonly context: AnalysisContext,
    private readonly refiner: BoundRefiner,
    graph: ReachableGraph,
  ) {
    this.winNodes = [...graph.nodes].filter(mayWinAt)
    this.distancesToWin = graph.predecessors.getDistancesTo(this.winNodes)
    this.exactStateBound = new ExactStateBound(context, this.winningSpans)
  }

  /** Takes the inputs that win from `player`, who is at the start, unless they depend on that exact position. */
  addWinningProof(node: BoundNode, player: Player, inputs: Uint8Array): void {
    if (!isPermanentSpan(node) || this.createCoverage(node, player, this.winningSpans).toleratesStep(inputs))
      this.winningSpans.add(node)
  }

  /** Null if `player`, who is in `node`, is proved to win. */
  *judgeState(node: BoundNode, player: Player): Generator<void, Trap | null> {
    if (!this.distancesToWin.has(node)) return yield* this.classifyDeadEnd(node)
    if (this.winningSpans.has(node)) return null

    let reachedNodes = new Set([node])
    if (!this.searchedNodes.has(node)) {
      const scheduler = yield* this.searchEscape(node, player, this.winningSpans)
      if (scheduler.isFinished) {
        if (!isPermanentSpan(node)) return null
        if (!(yield* this.coversSpan(node, player, scheduler, this.winningSpans))) return 'unknown'
        return this.recordWin(node, player, scheduler)
      }
      reachedNodes = new Set([...scheduler.reachedNodes.values()].map((reached) => reached.node))
      for (const reached of reachedNodes) this.searchedNodes.add(reached)
    }

    const query = {
      targets: [...this.winNodes, ...this.winningSpans],
      isSource: (other: BoundNode) => reachedNodes.has(other),
    }
    const mayWin = [...reachedNodes].some(mayWinAt) || (yield* this.refiner.hasRefinedPath(query))
    if (!mayWin) return yield* this.classifyDeadEnd(node)
    return (node.rule ? null : yield* this.exactStateBound.findTrap(player)) ?? 'unknown'
  }

  /** Whether a player on a winning span is also proved to win with every consumable cell and shape used up. */
  *winsWhenExhausted(span: BoundNode, player: Player): Generator<void, boolean> {
    if (this.selfSufficientSpans.has(span)) return true
    const exhausted = this.exactStateBound.consumeAll(player)
    if (!exhausted) return true
    // The level's own bound would send the search to every shape that is gone.
    if (!this.exactStateBound.shapes.isEmpty && (yield* this.findExactTrap(exhausted))) return false
    const endSpans = this.selfSufficientSpans
    const scheduler = yield* this.searchEscape(span, exhausted, endSpans)
    const isWinning = scheduler.isFinished && (yield* this.coversSpan(span, exhausted, scheduler, endSpans))
    if (isWinning) endSpans.add(span)
    return isWinning
  }

  /** Null unless the bound shows that `player`, with exactly the cells that it has used up, cannot win. */
  *findExactTrap(player: Player): Generator<void, Trap | null> {
    return yield* this.exactStateBound.findTrap(player)
  }

  /** For a node from which the bound allows no win. */
  *classifyDeadEnd(node: BoundNode): Generator<void, Trap> {
    return (yield* canDieWithin(node, this.context.bound, this.refiner)) ? 'doomed' : 'stuck'
  }

  private *searchEscape(node: BoundNode, player: Player, endSpans: Set<BoundNode>): Generator<void, ProofScheduler> {
    const getRemainingCost = (target: BoundNode) =>
      target.kind === 'goal' || endSpans.has(target)
        ? 0
        : ((this.distancesToWin.get(target) ?? Infinity) + 1) * CELLS_PER_EDGE
    const scheduler = new ProofScheduler(this.context, player, {
      provesAllTargets: false,
      refiner: this.refiner,
      startNode: node,
      isWinningSpan: (span) => endSpans.has(span),
      getPriority: (target) => getDistanceBetween(node, target) / 4 + getRemainingCost(target),
    })
    yield* scheduler.runTiers()
    yield
    return scheduler
  }

  private *findEscapeInputs(span: BoundNode, player: Player, endSpans: Set<BoundNode>) {
    return getEscapeInputs(yield* this.searchEscape(span, player, endSpans), endSpans)
  }

  /** Whether the grounded `player` is on one of `spans`. Where two spans meet, it is on both. */
  private isOnAnySpan(player: Player, spans: ReadonlySet<BoundNode>): boolean {
    const { simulation, bound } = this.context
    const position = growBounds(getPlayerBounds(simulation, player), SPAN_TOLERANCE, 0, 0)
    let isOnSpan = false
    bound.nodes.forEachSpan(position, bound.states.getStateId(player), (span) => (isOnSpan ||= spans.has(span)))
    return isOnSpan
  }

  private createCoverage(span: BoundNode, player: Player, endSpans: Set<BoundNode>): PositionCoverage {
    const { nodes } = this.context.bound
    return new PositionCoverage(this.context, player, {
      isOnWinningGround: (state) => this.isOnAnySpan(state, endSpans),
      searchEscape: (state) => this.findEscapeInputs(nodes.findSpanUnder(state) ?? span, state, endSpans),
    })
  }

  /** Whether every resting position on `span` escapes, given that `finished` has found an escape for `player`. */
  private *coversSpan(span: BoundNode, player: Player, finished: ProofScheduler, endSpans: Set<BoundNode>) {
    const inputs = getEscapeInputs(finished, endSpans)
    return inputs !== null && (yield* this.createCoverage(span, player, endSpans).coversPlatform(inputs))
  }

  private recordWin(node: BoundNode, player: Player, scheduler: ProofScheduler): null {
    const end = [...scheduler.reachedNodes.values()].find(
      (reached) => reached.rest && this.winningSpans.has(reached.node),
    )
    const endState = end?.rest?.endState ?? scheduler.proofs.getWinningState()
    const consumesNothing = endState && !this.exactStateBound.shapes.hasConsumedSince(player, endState)
    const isSelfSufficient = consumesNothing && (!end || this.selfSufficientSpans.has(end.node))
    this.winningSpans.add(node)
    if (isSelfSufficient) this.selfSufficientSpans.add(node)
    return null
  }
}
