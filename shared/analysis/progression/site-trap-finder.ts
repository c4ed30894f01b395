import { COIN } from '../../level/cells'
import type { Point } from '../../level/level'
import { getCellKey } from '../../mechanics/item-index'
import { copyItemState } from '../../mechanics/item-state'
import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import { getDistanceBetween } from '../../state-space/position-bounds'
import type { Trap, TrapSite } from '../report/report'
import { QUICK_TIER_COUNT } from '../search/search-config'
import { CoinJudge, followCoin } from '../traps/coin-judge'
import { canDieWithin, mayWinAt } from '../traps/exact-state-bound'
import type { Checkpoint } from '../traps/trap-finder'
import { describeSite } from '../traps/trap-site'
import { createWitness, type TrapWitness } from '../traps/trap-witness'
import type { ItemBound } from './item-bound'
import type { SoftLockJudge } from './soft-lock-judge'
import { formatItemState, type StageContexts } from './stage-contexts'
import type { StageSearch } from './stage-search'
import type { Stage, StageView } from './stage-view'
import type { WinBound } from './win-bound'

/** The item states in which a safe way to a coin is sought, besides that of its proof. */
const MAX_COIN_STAGE_COUNT = 8

const isFloor = (node: BoundNode): boolean => node.kind === 'span' || node.isPlatform

export interface SiteTrapFinderParts {
  contexts: StageContexts
  itemBound: ItemBound
  search: StageSearch
  winBound: WinBound
  judge: SoftLockJudge
}

/** Finds the traps of a level with an item state that are not floors: mechanics that hold the player, checkpoints and coins. */
export class SiteTrapFinder {
  /** A stage has a spring, a ladder, a pool or the like, which may be a trap with other items. */
  hasHoldingMechanics = false
  private readonly provedSites: TrapSite[] = []
  /** By cell key: those that a stage's bound allows, and that its search did not reach. */
  private readonly possibleSites = new Map<number, TrapSite>()
  private readonly witnesses = new Map<number, TrapWitness>()
  private readonly coinTraps = new Map<number, Trap>()

  constructor(private readonly parts: SiteTrapFinderParts) {}

  get sites(): TrapSite[] {
    const possibleSites = [...this.possibleSites.values()].filter((site) => !this.getWitness(site))
    return [...this.provedSites, ...possibleSites]
  }

  getWitness(cell: Point): TrapWitness | undefined {
    return this.witnesses.get(getCellKey(cell))
  }

  getCoinTrap(cell: Point): Trap | null {
    return this.coinTraps.get(getCellKey(cell)) ?? null
  }

  addSite(site: TrapSite, witness: TrapWitness): void {
    if (this.witnesses.has(getCellKey(site))) return
    this.provedSites.push(site)
    this.witnesses.set(getCellKey(site), witness)
  }

  /** Judges the springs, ladders and pools of a stage that lead to no floor, event or win. The floors judge all others. */
  *judgeMechanics(view: StageView): Generator<void> {
    const { contexts, itemBound } = this.parts
    const { graph, context, startNodes } = view
    const nodes = [...graph.nodes]
    const isUnjudged = (node: BoundNode) =>
      node.rule !== null && node.role === 'stop' && !isFloor(node) && !this.getWitness({ x: node.column, y: node.row })
    if (!nodes.some(isUnjudged)) return
    this.hasHoldingMechanics = true
    const isWayOn = (node: BoundNode) =>
      isFloor(node) ||
      node.role === 'unmodelled' ||
      view.isOpenGoal(node) ||
      (node.expansion?.isUnbounded ?? false) ||
      contexts.catalogue.getEventsAt(node).some((event) => contexts.catalogue.isPending(event, view.stage.player))
    const distances = graph.predecessors.getDistancesTo(nodes.filter(isWayOn))
    const deadEnds = nodes.filter((node) => isUnjudged(node) && !distances.has(node))
    if (deadEnds.length === 0) return

    const { reachedNodes } = yield* view.runScheduler(
      { provesAllTargets: true, getPriority: (node) => getDistanceBetween(startNodes[0], node) / 4 },
      { needsProof: () => false },
      (scheduler) => {
        scheduler.requireNodes(new Set(deadEnds), [])
        return scheduler.runTiers(QUICK_TIER_COUNT + 1)
      },
    )
    // Otherwise the player may still have speed or air moves that the stage's profile does not allow.
    const isBoundSound = contexts.catalogue.abilities.every((ability) => itemBound.isGain(ability))
    for (const node of deadEnds) {
      const reached = reachedNodes.get(node)
      const site = { ...describeSite(node, context.bound), state: context.bound.states.getLabel(node.stateId) }
      if (!reached) {
        const isSource = (other: BoundNode) => reachedNodes.get(other) !== undefined
        if (yield* view.refiner.hasRefinedPath({ targets: [node], isSource }))
          this.possibleSites.set(getCellKey(site), { ...site, trap: 'unknown' })
        continue
      }
      const canDie = yield* canDieWithin(node, context.bound, view.refiner)
      const trap = !isBoundSound ? 'unknown' : canDie ? 'doomed' : 'stuck'
      this.addSite({ ...site, trap }, createWitness(context, reached))
    }
  }

  /** A respawn keeps the items. They are those of the first stage in which `hasStoodAt` holds for its position. */
  *judgeCheckpoint({ cell, player }: Checkpoint, hasStoodAt: (player: Player) => boolean): Generator<void> {
    const { contexts, search, judge, winBound } = this.parts
    const respawnWith = (holder: Player) => {
      const respawned = player.clone()
      copyItemState(holder, respawned)
      return respawned
    }
    const respawned = [...search.stages.values()].map((stage) => respawnWith(stage.player)).find(hasStoodAt)
    const span = respawned && contexts.activate(respawned).context.bound.nodes.findSpanUnder(respawned)
    const trap = span
      ? yield* judge.judgeState(span, respawned, { expectsTrap: false })
      : yield* winBound.findTrap(respawnWith(search.proofs.getWinningState()!), { isThorough: false })
    if (trap) this.provedSites.push({ kind: 'checkpoint', x: cell.x, y: cell.y, width: 1, height: 1, trap })
  }

  /** Finds the coins after which the player gets to no floor and no win. A floor that is a trap is reported by itself. */
  *judgeCoins(): Generator<void> {
    const { contexts, search } = this.parts
    const coinsByStage = new Map<Stage, Point[]>()
    contexts.catalogue.world.forEachCellWithFlags(COIN, (x, y) => {
      const state = search.proofs.getArrivalState('coin', { x, y })
      if (!state) return
      const stage = search.stages.get(formatItemState(state)) ?? search.stages.values().next().value!
      if (!coinsByStage.has(stage)) coinsByStage.set(stage, [])
      coinsByStage.get(stage)!.push({ x, y })
    })

    let suspects: Point[] = []
    for (const [stage, coins] of coinsByStage) suspects.push(...(yield* this.selectUnsafeCoins(stage, coins)))
    // More items, or other switches, may give a safe way to it.
    const laterStages = [...search.stages.values()].reverse().sort((a, b) => b.occurred.size - a.occurred.size)
    for (const stage of laterStages.slice(0, MAX_COIN_STAGE_COUNT))
      if (suspects.length > 0) suspects = yield* this.selectUnsafeCoins(stage, suspects)
    if (suspects.length > 0) yield* this.classifyCoins(suspects)
  }

  private *selectUnsafeCoins(stage: Stage, coins: readonly Point[]): Generator<void, Point[]> {
    const { search } = this.parts
    const view = yield* search.createView(stage)
    const source = { proofs: search.proofs, getRestingState: (node: BoundNode) => view.getStartState(node) }
    const coinJudge = new CoinJudge(view.context, source, view.graph, () => true)
    const unsafeCoins: Point[] = []
    for (const coin of coins) if (yield* coinJudge.judgeCoin(coin)) unsafeCoins.push(coin)
    return unsafeCoins
  }

  /** A verdict is definite if it holds in the bound for all items together. */
  private *classifyCoins(coins: readonly Point[]): Generator<void> {
    const { itemBound, search } = this.parts
    const start = search.proofs.root.endState
    const items = search.createProvedItems()
    const origins = yield* itemBound.findFixedPoint(start, items, null)
    const closure = origins?.length === 1 ? yield* itemBound.getClosure(origins[0], items, null) : null
    for (const coin of coins) {
      const outcome = closure && (yield* followCoin(closure.bound, closure, coin))
      const isTrap = outcome && !outcome.following.some((node) => isFloor(node) || mayWinAt(node))
      this.coinTraps.set(getCellKey(coin), !isTrap ? 'unknown' : outcome.canDie ? 'doomed' : 'stuck')
    }
  }
}
