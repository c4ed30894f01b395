import { COIN } from '../../level/cells'
import type { Point } from '../../level/level'
import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import { INITIAL_STATE_ID } from '../../state-space/state-table'
import type { BoundRefiner, ReachableGraph } from '../bound/bound-refiner'
import type { Trap, TrapSite } from '../report/report'
import type { AnalysisContext } from '../search/analysis-context'
import type { ProofScheduler } from '../search/proof-scheduler'
import type { ReachedNode } from '../search/reached-node-map'
import { CoinJudge } from './coin-judge'
import { ConsumableShapes } from './consumable-shapes'
import { EscapeJudge } from './escape-judge'
import { ExhaustionSearch } from './exhaustion-search'
import { FootholdTraps } from './foothold-traps'
import { describeSite } from './trap-site'
import { createWitness, getWitnessInputs, type TrapWitness } from './trap-witness'

const COINS_PER_YIELD = 64
/** Calls of `ExhaustionSearch.findDetour` in one analysis at effort 1. */
const MAX_DETOURS = 12
/** The share of a whole analysis's budgets that the searches here get. */
const BUDGET_SHARE = 0.5

export interface Checkpoint {
  cell: Point
  /** The state in which the play-test respawns there. */
  player: Player
}

interface NodeTrap {
  node: BoundNode
  trap: Trap
  witness?: TrapWitness
}

/**
 * Finds where a run in a winnable level can lose the win. It judges the real states that proofs arrive in: one for each
 * span and discrete state, and one for each node of a mechanic that can hold the player.
 */
export class TrapFinder {
  readonly sites: TrapSite[] = []
  private readonly nodeTraps = new Map<BoundNode, NodeTrap>()
  private readonly footholdTraps = new FootholdTraps<NodeTrap>()
  private readonly siteTraps = new Map<number, NodeTrap>()
  private readonly coinTraps = new Map<number, Trap>()
  private detourCount = 0
  private lastExhaustedWitness: TrapWitness | null = null
  private graph!: ReachableGraph
  private judge!: EscapeJudge

  constructor(
    private readonly context: AnalysisContext,
    private readonly scheduler: ProofScheduler,
    private readonly refiner: BoundRefiner,
  ) {}

  private getKey(x: number, y: number): number {
    return (y + 1) * this.context.simulation.world.width + x
  }

  getFootholdTrap(x: number, y: number): Trap | null {
    return this.footholdTraps.get({ x, y })?.trap ?? null
  }

  getCoinTrap(x: number, y: number): Trap | null {
    return this.coinTraps.get(this.getKey(x, y)) ?? null
  }

  /** The run that ends in the trap at a foothold, or at the cell of a mechanic's `TrapSite`. */
  getTrapInputs(cell: Point): Uint8Array | null {
    const key = this.getKey(cell.x, cell.y)
    const onFloor = this.footholdTraps.get(cell)?.witness
    if (onFloor) return getWitnessInputs(this.context, onFloor, cell)
    const inMechanic = this.siteTraps.get(key)?.witness
    return inMechanic ? getWitnessInputs(this.context, inMechanic) : null
  }

  /** The scheduler has proved a win, and `checkpoints` are among the refiner's roots. */
  *findTraps(checkpoints: readonly Checkpoint[]): Generator<void> {
    const { context, scheduler, refiner } = this
    context.refillBudgets(BUDGET_SHARE)
    this.graph = yield* refiner.getGraph()
    this.judge = new EscapeJudge(context, refiner, this.graph)
    const { root } = scheduler.reachedNodes
    this.judge.addWinningProof(root.node, root.arrival.endState, scheduler.proofs.getWinningProof()!)

    yield* this.judgeReachedDeadEnds()
    const missingNodes = yield* this.reachMissingNodes()
    yield* this.judgeReachedDeadEnds()
    yield* this.judgeEscapes()
    yield* this.judgeUnreachedDeadEnds(missingNodes)
    this.addNodeSites()

    for (const { cell, player } of checkpoints) {
      const trap = yield* this.judge.judgeState(context.bound.getNodeAt(player), player)
      if (trap) this.sites.push({ kind: 'checkpoint', x: cell.x, y: cell.y, width: 1, height: 1, trap })
    }
    yield* this.judgeCoins()
  }

  private isDeadEnd(node: BoundNode): boolean {
    return !this.judge.distancesToWin.has(node)
  }

  private recordTrap(nodeTrap: NodeTrap): void {
    const { node } = nodeTrap
    this.nodeTraps.set(node, nodeTrap)
    if (node.kind !== 'span') return
    this.context.bound.nodes.forEachFoothold(node, node.row + 1, (x, y) => this.footholdTraps.add({ x, y }, nodeTrap))
  }

  private *judgeReachedDeadEnds(): Generator<void> {
    for (const reached of [...this.scheduler.reachedNodes.values()]) {
      const { node } = reached
      if (!this.isDeadEnd(node) || this.nodeTraps.has(node)) continue
      this.recordTrap({
        node,
        trap: yield* this.judge.classifyDeadEnd(node),
        witness: createWitness(this.context, reached),
      })
    }
  }

  /** Whether a node that no proof has needed so far may be a trap that is not yet reported. */
  private isWorthReaching(node: BoundNode, hasSeveralStates: boolean): boolean {
    const { bound } = this.context
    const reached = this.scheduler.reachedNodes.get(node)
    if (node.role !== 'stop' || (reached && (reached.rest || node.kind !== 'span'))) return false
    if (node.rule) return this.isDeadEnd(node) || !node.rule.allowsRelaunch
    if (node.kind !== 'span' || this.scheduler.hasUnprovedTarget(node)) return false
    let isReported = this.hasFoothold(node)
    bound.nodes.forEachFoothold(node, node.row + 1, (x, y) => (isReported &&= this.getFootholdTrap(x, y) !== null))
    return !isReported && (this.isDeadEnd(node) || (hasSeveralStates && !bound.states.isTransient(node.stateId)))
  }

  /** False for a span in a wedge of steep faces, or on a shape outside the level. */
  private hasFoothold(node: BoundNode): boolean {
    let hasFoothold = false
    if (node.kind === 'span') this.context.bound.nodes.forEachFoothold(node, node.row + 1, () => (hasFoothold = true))
    return hasFoothold
  }

  /** Searches for the nodes that are worth reaching, and returns those that it did not reach. */
  private *reachMissingNodes(): Generator<void, BoundNode[]> {
    const { reachedNodes } = this.scheduler
    const nodes = [...this.graph.nodes]
    const hasSeveralStates = nodes.some(({ stateId }) => stateId !== INITIAL_STATE_ID)
    const targets = nodes.filter((node) => this.isWorthReaching(node, hasSeveralStates))
    if (targets.length === 0) return []

    const sources = this.refiner.findSources({ targets, isSource: (node) => reachedNodes.get(node) !== undefined })
    this.scheduler.requireNodes(
      new Set(targets),
      sources.map((node) => reachedNodes.get(node)!),
    )
    yield* this.scheduler.runTiers()
    return targets.filter((node) => !reachedNodes.get(node))
  }

  /** Nodes nearer to a win go first, so that each search can end at a span that is already known to win. */
  private *judgeEscapes(): Generator<void> {
    const { context, judge, scheduler } = this
    const winners: TrapWitness[] = []
    const hasConsumableShapes = !new ConsumableShapes(context.simulation).isEmpty
    for (const node of judge.distancesToWin.keys()) {
      const reached = scheduler.reachedNodes.get(node)
      const witness = reached && this.findRestingWitness(reached)
      if (!witness) continue
      const trap = yield* judge.judgeState(node, witness.player)
      if (trap) this.recordTrap({ node, trap, witness })
      else if (node.kind === 'span' && (witness.player.collectedCells || (hasConsumableShapes && node.variant === 0)))
        winners.push(witness)
    }

    // Another run may come here in the same discrete state with more cells used up.
    context.refillBudgets(BUDGET_SHARE)
    for (const witness of winners)
      if (!(yield* judge.winsWhenExhausted(witness.reached.node, witness.player)))
        this.recordTrap(yield* this.judgeExhaustion(witness))
  }

  /** Searches for a run that returns to the span of `initialWitness` with too many cells used up to win. */
  private *judgeExhaustion(initialWitness: TrapWitness): Generator<void, NodeTrap> {
    const { node } = initialWitness.reached
    const search = new ExhaustionSearch(this.context, this.refiner, this.graph)
    // A run that is already trapped, on a neighbouring span, only has to come here.
    const walk = this.lastExhaustedWitness && (yield* search.findWalk(this.lastExhaustedWitness, node))
    const trapAfterWalk = walk && (yield* this.judge.findExactTrap(walk.player))
    if (walk && trapAfterWalk) return { node, trap: trapAfterWalk, witness: (this.lastExhaustedWitness = walk) }

    let witness: TrapWitness | null = initialWitness
    while (witness && this.detourCount++ < MAX_DETOURS * this.context.effort) {
      witness = yield* search.findDetour(witness)
      const trap: Trap | null = witness && (yield* this.judge.findExactTrap(witness.player))
      if (witness && trap) return { node, trap, witness: (this.lastExhaustedWitness = witness) }
    }
    return { node, trap: 'unknown' }
  }

  /** Null where the player only passes through. */
  private findRestingWitness(reached: ReachedNode): TrapWitness | null {
    const { node } = reached
    if (node.rule) return node.rule.allowsRelaunch ? null : createWitness(this.context, reached)
    if (!reached.rest) return null
    const witness = createWitness(this.context, reached)
    return this.context.bound.states.hasRunningTimer(witness.player) ? null : witness
  }

  /** A span or a mechanic that would be a trap, and that the bound allows but no proof reaches, is a possible trap. */
  private *judgeUnreachedDeadEnds(missingNodes: readonly BoundNode[]): Generator<void> {
    const isSource = (node: BoundNode) => this.scheduler.reachedNodes.get(node) !== undefined
    for (const node of missingNodes) {
      if (!this.isDeadEnd(node)) continue
      if (yield* this.refiner.hasRefinedPath({ targets: [node], isSource })) this.recordTrap({ node, trap: 'unknown' })
    }
  }

  private addNodeSites(): void {
    const { bound } = this.context
    const trappedSpans = [...this.nodeTraps.keys()].filter((node) => this.hasFoothold(node))
    const isTrapped = (node: BoundNode) => this.nodeTraps.has(node) || node.role === 'transit'
    const aboveTrappedSpans = new Set(trappedSpans)
    for (const node of aboveTrappedSpans)
      for (const predecessor of this.graph.predecessors.getPredecessors(node))
        if (isTrapped(predecessor)) aboveTrappedSpans.add(predecessor)

    for (const nodeTrap of this.nodeTraps.values()) {
      const { node, trap } = nodeTrap
      const state = bound.states.getLabel(node.stateId)
      if ((node.rule || node.kind === 'span') && !aboveTrappedSpans.has(node)) {
        // What leads to a floor that is a trap is reported with that floor.
        const site = describeSite(node, bound)
        // One wedge may have a span on each face, and in two rows.
        if (!node.rule && [-1, 0, 1].some((dy) => this.siteTraps.has(this.getKey(site.x, site.y + dy)))) continue
        this.sites.push({ ...site, trap, state })
        this.siteTraps.set(this.getKey(site.x, site.y), nodeTrap)
      } else if (node.kind === 'span' && state) {
        const columns: number[] = []
        bound.nodes.forEachFoothold(node, node.row + 1, (x, y) => {
          if (this.footholdTraps.get({ x, y }) === nodeTrap) columns.push(x)
        })
        const width = columns[columns.length - 1] - columns[0] + 1
        if (columns.length > 0)
          this.sites.push({ kind: 'floor', x: columns[0], y: node.row, width, height: 1, trap, state })
      }
    }
  }

  private *judgeCoins(): Generator<void> {
    const { context, scheduler } = this
    const coins: Point[] = []
    context.simulation.world.forEachCellWithFlags(COIN, (x, y) => {
      if (scheduler.proofs.hasProof('coin', x, y)) coins.push({ x, y })
    })
    if (coins.length === 0) return

    context.refillBudgets(BUDGET_SHARE)
    const isSafeNode = (node: BoundNode) =>
      !this.isDeadEnd(node) && (this.nodeTraps.get(node)?.trap ?? 'unknown') === 'unknown'
    const getRestingState = (node: BoundNode) => {
      const reached = scheduler.reachedNodes.get(node)
      return reached && (reached.rest ?? reached.arrival).endState
    }
    const coinJudge = new CoinJudge(context, { proofs: scheduler.proofs, getRestingState }, this.graph, isSafeNode)
    for (const [index, coin] of coins.entries()) {
      const trap = yield* coinJudge.judgeCoin(coin)
      if (trap) this.coinTraps.set(this.getKey(coin.x, coin.y), trap)
      if (index % COINS_PER_YIELD === COINS_PER_YIELD - 1) yield
    }
  }
}
