import { getCellRegion, roundRegionOutward, translateShape, uniteRegions } from '../../level/geometry'
import type { Point, Region } from '../../level/level'
import { JUMP, RUN, getDirectionButton } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { World } from '../../physics/world'
import type { BoundNode } from '../../state-space/bound-node'
import { getDistanceBetween } from '../../state-space/position-bounds'
import type { Bound } from '../bound/bound'
import type { ReachableGraph } from '../bound/bound-refiner'
import type { Trap } from '../report/report'
import type { AnalysisContext } from '../search/analysis-context'
import { createArrivalTest } from '../search/arrival-test'
import type { ProofTree } from '../search/proof-tree'
import { QUICK_TIER_COUNT, SEARCH_TIERS } from '../search/search-config'
import { brakeToRest } from '../search/walking'
import { mayWinAt } from './exact-state-bound'

const MAX_CONTINUATION_SECONDS = 4
/** The nearest safe spans that a search from a coin steers for, and the nearest sources of a search for the coin. */
const MAX_NEARBY_NODES = 4
const APPROACH_TIER_COUNT = 3

export interface ProofSource {
  proofs: ProofTree
  /** A real state in `node`, at rest if that is possible. */
  getRestingState(node: BoundNode): Player | undefined
}

function getPickupRegion(world: World, coin: Point): Region {
  const entities = world.getHitboxEntities(coin.x, coin.y)
  const hitboxes = entities.flatMap(({ x, y, hitbox }) => (x === coin.x && y === coin.y && hitbox ? hitbox.outer : []))
  return hitboxes
    .map((outer) => roundRegionOutward(translateShape(outer, coin.x, coin.y)))
    .reduce(uniteRegions, getCellRegion(coin))
}

/** The nodes that can follow taking `coin`, as far as the first spans of `graph`. Null if `graph` has no way to it. */
export function* followCoin(
  bound: Bound,
  graph: ReachableGraph,
  coin: Point,
): Generator<void, { following: BoundNode[]; canDie: boolean } | null> {
  const sources = graph.predecessors.getPredecessors(bound.nodes.getTarget('coin', coin.x, coin.y))
  if (sources.length === 0) return null
  const region = getPickupRegion(bound.model.cells.world, coin)
  const successors = new Set<BoundNode>()
  let canDie = false
  for (const source of sources) {
    const expansion = yield* bound.expandThroughRegion(source, region)
    if (expansion.isUnbounded) successors.add(source)
    for (const successor of expansion.successors) successors.add(successor)
    canDie ||= expansion.canDie
    yield
  }
  const endsClosure = (node: BoundNode) => node.kind === 'span' && graph.nodes.has(node)
  const following = [...(yield* bound.getClosure(successors, endsClosure))]
  return { following, canDie: canDie || following.some((node) => node.expansion?.canDie) }
}

/** Decides whether a coin can be taken without dying or giving up the win. */
export class CoinJudge {
  constructor(
    private readonly context: AnalysisContext,
    private readonly source: ProofSource,
    private readonly graph: ReachableGraph,
    /** False for a node that is known to be a trap. Defined for the nodes of `graph`. */
    private readonly isSafeNode: (node: BoundNode) => boolean,
  ) {}

  /** Null if some run takes `coin`, which has a proof, and then wins or stops on a span that is no trap. */
  *judgeCoin(coin: Point): Generator<void, Trap | null> {
    const { bound } = this.context
    const pickupState = this.source.proofs.getArrivalState('coin', coin)!
    if (this.canContinueSafely(pickupState)) return null

    const target = bound.nodes.getTarget('coin', coin.x, coin.y)
    const sources = this.graph.predecessors.getPredecessors(target)
    const outcome = yield* followCoin(bound, this.graph, coin)
    const isSafe = (node: BoundNode) => this.graph.nodes.has(node) && this.isSafeNode(node)
    const safeNodes = outcome?.following.filter((node) => (node.kind === 'span' ? isSafe(node) : mayWinAt(node))) ?? []
    if (outcome && safeNodes.length === 0) return outcome.canDie ? 'doomed' : 'stuck'

    const isProved =
      (yield* this.searchFromPickup(pickupState, target, safeNodes)) || (yield* this.searchApproach(target, sources))
    return isProved ? null : 'unknown'
  }

  private isSafeState(player: Player): boolean {
    const { bound, simulation, estimator } = this.context
    if (player.outcome === 'won') return true
    if (!player.grounded) return false
    const stopped = player.clone()
    const span = brakeToRest(simulation, estimator, stopped) && bound.nodes.findFloorUnder(stopped)
    return stopped.outcome === 'won' || (span ? this.isSafeNode(span) : false)
  }

  /** Tries holding each direction until the next landing. */
  private canContinueSafely(state: Player): boolean {
    const { simulation } = this.context
    if (this.isSafeState(state)) return true
    const forward = Math.sign(state.vx) || 1
    return [forward, 0, -forward].some((direction) => {
      const player = state.clone()
      const buttons = getDirectionButton(direction) | (state.heldButtons & (JUMP | RUN))
      for (let tick = 0; tick < MAX_CONTINUATION_SECONDS * simulation.tickRate; tick++) {
        simulation.step(player, buttons)
        if (player.outcome === 'dead' || simulation.collider.touchesUnmodelled(player)) return false
        if (player.grounded || player.outcome === 'won') return this.isSafeState(player)
      }
      return false
    })
  }

  private *searchFromPickup(state: Player, coin: BoundNode, safeNodes: BoundNode[]): Generator<void, boolean> {
    const nearest = selectNearest(safeNodes, coin)
    const isGoalState = (player: Player) => this.isSafeState(player)
    for (let tier = 0; tier < QUICK_TIER_COUNT; tier++)
      for (const targetBounds of nearest) {
        const problem = { startStates: [state], targetBounds, allowsRelaunch: true, isGoalState }
        if (yield* this.context.searchTier(problem, tier)) return true
      }
    return false
  }

  /** The proof may take the coin at a speed that nothing recovers from, so this searches for another approach. */
  private *searchApproach(coin: BoundNode, sources: readonly BoundNode[]): Generator<void, boolean> {
    const { context, source } = this
    const reachedSources = sources.filter((node) => source.getRestingState(node) && this.isSafeNode(node))
    const startStates = selectNearest(reachedSources, coin).map((node) => source.getRestingState(node)!)
    const hasCoin = createArrivalTest(coin, context)
    const isGoalState = (player: Player) => hasCoin(player) && this.canContinueSafely(player)
    for (let tier = 1; tier < APPROACH_TIER_COUNT && startStates.length > 0; tier++) {
      if (!context.longSearchBudget.canAfford(SEARCH_TIERS[tier].steps, false)) return false
      if (yield* context.searchTier({ startStates, targetBounds: coin, allowsRelaunch: true, isGoalState }, tier))
        return true
      context.longSearchBudget.spendSteps(SEARCH_TIERS[tier].steps)
    }
    return false
  }
}

function selectNearest(nodes: readonly BoundNode[], origin: BoundNode): BoundNode[] {
  return nodes
    .toSorted((a, b) => getDistanceBetween(a, origin) - getDistanceBetween(b, origin))
    .slice(0, MAX_NEARBY_NODES)
}
