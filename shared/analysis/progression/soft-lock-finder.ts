import type { Point } from '../../level/level'
import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import { getDistanceBetween } from '../../state-space/position-bounds'
import type { Trap, TrapSite } from '../report/report'
import { QUICK_TIER_COUNT } from '../search/search-config'
import { getPlayerBounds } from '../search/search-problem'
import { FootholdTraps } from '../traps/foothold-traps'
import type { Checkpoint } from '../traps/trap-finder'
import { describeSite } from '../traps/trap-site'
import { createWitness, getWitnessInputs, type TrapWitness } from '../traps/trap-witness'
import { ExhaustionJudge } from './exhaustion-judge'
import type { ItemBound } from './item-bound'
import type { ItemEvent } from './item-catalogue'
import type { MonotoneEvents } from './monotone-events'
import { OrderProver } from './order-prover'
import { SiteTrapFinder } from './site-trap-finder'
import { describeFatalMove, describeMissingItems, describeSuspect, describeUnjudgedOrders } from './soft-lock-cause'
import { SoftLockJudge } from './soft-lock-judge'
import { formatItemState, type StageContexts } from './stage-contexts'
import { QUICK_PASS, type StageSearch } from './stage-search'
import type { Stage, StageView } from './stage-view'
import { WinBound } from './win-bound'
import { WinningStates } from './winning-states'

/** Besides once for each event, this many that may do harm are tried in another order at effort 1, and then any. */
const HARMFUL_ORDER_COUNT = 48
const OTHER_ORDER_COUNT = 16
/** The share of a whole analysis's budgets that the searches here get. */
const BUDGET_SHARE = 0.5
/** In cells. */
const POSITION_TOLERANCE = 1e-3

interface SoftLock {
  trap: Trap
  /** Null if only the bound allows the state. */
  witness: TrapWitness | null
  cause?: string
  footholds: Point[]
  label: string | undefined
  /** It is due to shapes that are gone, and not to the item state. */
  isExhausted?: boolean
}

type WitnessedSoftLock = SoftLock & { witness: TrapWitness }

const formatSpan = ({ x0, x1, row, stateId }: BoundNode): string => `${x0} ${x1} ${row} ${stateId}`

/**
 * Finds where a run in a winnable level with an item state can lose the win. It judges the spans of each stage that the
 * search has entered. Unless every other order is then proved to win, it enters the stages that the search had no use
 * for: a key spent on another door, a switch pressed again, an item taken before another.
 */
export class SoftLockFinder {
  readonly sites: TrapSite[] = []
  private readonly softLocksByFoothold = new FootholdTraps<SoftLock>()
  private readonly winBound: WinBound
  private readonly winningStates: WinningStates
  private readonly judge: SoftLockJudge
  private readonly siteTraps: SiteTrapFinder
  /** Those on a span that has no foothold. */
  private readonly wedges: WitnessedSoftLock[] = []
  /** By profile: the spans from which a way on has been proved, in some item state. */
  private readonly escapedSpanKeys = new Map<unknown, Set<string>>()
  /** By item state: the spans that have been judged, or that needed no judging. */
  private readonly verdictsByState = new Map<string, Map<string, { span: BoundNode; isSafe: boolean }>>()

  constructor(
    private readonly contexts: StageContexts,
    private readonly itemBound: ItemBound,
    private readonly search: StageSearch,
    private readonly monotoneEvents: MonotoneEvents,
  ) {
    this.winBound = new WinBound(itemBound, contexts.effort)
    this.winningStates = new WinningStates(itemBound, monotoneEvents, (player) => {
      const { states } = contexts.getContext(player).context.bound
      return states.getLabel(states.getStateId(player))
    })
    this.judge = new SoftLockJudge(contexts, this.winBound, this.winningStates)
    this.siteTraps = new SiteTrapFinder({ contexts, itemBound, search, winBound: this.winBound, judge: this.judge })
  }

  getFootholdTrap(x: number, y: number): Trap | null {
    return this.softLocksByFoothold.get({ x, y })?.trap ?? null
  }

  getCoinTrap(x: number, y: number): Trap | null {
    return this.siteTraps.getCoinTrap({ x, y })
  }

  getTrapInputs(cell: Point): Uint8Array | null {
    const inSite = this.siteTraps.getWitness(cell)
    const witness = this.softLocksByFoothold.get(cell)?.witness
    if (!witness && inSite) return getWitnessInputs(this.contexts.activate(inSite.player).context, inSite)
    if (!witness) return null
    const { context } = this.contexts.activate(witness.player)
    const node = context.bound.nodes.findSpanUnder(witness.player) ?? witness.reached.node
    return getWitnessInputs(context, { ...witness, reached: { ...witness.reached, node } }, cell)
  }

  /** The search has proved a win. */
  *findSoftLocks(checkpoints: readonly Checkpoint[]): Generator<void> {
    const { search, contexts } = this
    const { proofs } = search
    contexts.refillBudgets(BUDGET_SHARE)
    this.itemBound.refillBudget()
    this.winningStates.addRun(proofs.root.endState, proofs.getWinningProof()!)
    for (const stage of [...search.stages.values()]) yield* this.judgeStage(stage)

    yield* this.judgeExhaustion()

    yield* this.judgeOtherOrders()
    for (const checkpoint of checkpoints)
      yield* this.siteTraps.judgeCheckpoint(checkpoint, (player) => this.findVerdictsAt(player).length > 0)
    yield* this.siteTraps.judgeCoins()
    yield* this.addSites()
    this.addWedgeSites()
    this.sites.push(...this.siteTraps.sites)
  }

  /** Judges each span that is otherwise safe, in the first stage that has it. */
  private *judgeExhaustion(): Generator<void> {
    const { consumableShapes } = this.contexts.catalogue
    if (consumableShapes.isEmpty) return
    const judge = new ExhaustionJudge(consumableShapes, this.winBound)
    const judgedKeys = new Set<string>()
    for (const stage of [...this.search.stages.values()]) {
      const view = yield* this.search.createView(stage)
      const verdicts = this.verdictsByState.get(formatItemState(stage.player))
      const spans = stage.spans.filter(
        (span) => span.variant === 0 && verdicts?.get(formatSpan(span))?.isSafe && !judgedKeys.has(formatSpan(span)),
      )
      for (const initialWitness of yield* this.findWitnesses(view, spans)) {
        judgedKeys.add(formatSpan(initialWitness.reached.node))
        const result = yield* judge.judgeWitness(view, initialWitness)
        if (result)
          this.recordSoftLock({ ...this.createSoftLock(view, result.witness), trap: result.trap, isExhausted: true })
      }
    }
  }

  private *judgeOtherOrders(): Generator<void> {
    const { contexts, itemBound, search, judge, winBound, monotoneEvents } = this
    const isReported = ({ x, y }: Point) => this.getFootholdTrap(x, y) !== null
    const prover = new OrderProver({ contexts, itemBound, search, judge, winBound, monotoneEvents, isReported })
    const isProved = yield* prover.proveQuickly()
    const isFloorsOnly = isProved && this.softLocksByFoothold.listEntries().length === 0
    // The proof is about floors, and says nothing of those that are already reported.
    if (isFloorsOnly && !this.siteTraps.hasHoldingMechanics) return

    const triedEvents = new Set<ItemEvent>()
    yield* this.tryOtherOrders((event) => !triedEvents.has(event) && Boolean(triedEvents.add(event)))
    yield* this.tryFurtherOrders((event) => !monotoneEvents.isMonotone(event), HARMFUL_ORDER_COUNT * contexts.effort)
    yield* this.tryFurtherOrders(() => true, (isProved ? 1 : 4) * OTHER_ORDER_COUNT * contexts.effort)
    if (isProved) return

    const suspects = yield* prover.findSuspects()
    if (!suspects) this.addUnjudgedSite(prover.trackedEvents)
    for (const suspect of suspects ?? []) {
      const { footholds, label } = suspect
      const cause = yield* describeSuspect(contexts.catalogue, winBound, suspect)
      const softLock: SoftLock = { trap: 'unknown', witness: null, cause, footholds, label }
      for (const cell of footholds) this.softLocksByFoothold.add(cell, softLock)
    }
  }

  private addUnjudgedSite(events: readonly ItemEvent[]): void {
    const { x, y } = 'gate' in events[0] ? events[0].gate.region : events[0].cell
    const cause = describeUnjudgedOrders(events)
    this.sites.push({ kind: 'mechanic', name: 'item', x, y, width: 1, height: 1, trap: 'unknown', cause })
  }

  /** An event can lead back to an earlier stage at a new position, so the stages are gone through again. */
  private *tryFurtherOrders(isSelected: (event: ItemEvent) => boolean, maxCount: number): Generator<void> {
    let count = 0
    for (let previousCount = -1; count !== previousCount && count < maxCount;) {
      previousCount = count
      yield* this.tryOtherOrders((event) => isSelected(event) && count < maxCount && ++count > 0)
    }
  }

  /** Causes each event that `accept`s from each stage, the earliest first, and judges what follows. */
  private *tryOtherOrders(accept: (event: ItemEvent) => boolean): Generator<void> {
    const { search } = this
    for (const stage of search.stages.values())
      for (const event of [...stage.untriedEvents]) {
        if (!accept(event)) continue
        const result = yield* search.causeEvent(yield* search.createView(stage), new Set([event]), QUICK_PASS)
        stage.untriedEvents.delete(event)
        for (const next of result?.stages ?? []) yield* this.judgeStage(next)
      }
  }

  private *judgeStage(stage: Stage): Generator<void> {
    const { judge, search } = this
    const { player } = stage
    const stateKey = formatItemState(player)
    const verdicts = this.verdictsByState.get(stateKey) ?? new Map<string, { span: BoundNode; isSafe: boolean }>()
    this.verdictsByState.set(stateKey, verdicts)
    const variant = this.contexts.catalogue.simulation.getVariant(player)
    const escapedKeys = this.escapedSpanKeys.get(variant) ?? new Set()
    this.escapedSpanKeys.set(variant, escapedKeys)

    // Each round ends with a state that needs events to win, or cannot. If it wins, others may be led to it.
    for (let hasNewWin = true; hasNewWin;) {
      hasNewWin = false
      const view = yield* search.createView(stage)
      if (verdicts.size === 0) yield* this.siteTraps.judgeMechanics(view)
      const distances = this.findDistancesToWin(view, escapedKeys)
      const candidates = stage.spans.filter((span) => {
        const key = formatSpan(span)
        if (verdicts.has(key) || view.context.bound.states.isTransient(span.stateId)) return false
        const isSafe = distances.get(span) === 0 || (distances.has(span) && escapedKeys.has(key))
        if (!isSafe) return true
        verdicts.set(key, { span, isSafe })
        escapedKeys.add(key)
        return false
      })
      // Without a winning state in the stage, where it is entered is judged before anything else is searched for.
      const entries =
        distances.size === 0 ? view.startNodes.filter((node) => candidates.includes(node)).slice(0, 1) : []
      const isEntryOnly = entries.length > 0 && verdicts.size === 0
      const witnesses = yield* this.findWitnesses(view, isEntryOnly ? entries : candidates)
      const getDistance = ({ reached }: TrapWitness) => distances.get(reached.node) ?? Number.MAX_SAFE_INTEGER
      const remaining: WitnessedSoftLock[] = []
      for (const witness of witnesses.sort((a, b) => getDistance(a) - getDistance(b))) {
        const span = witness.reached.node
        if (distances.has(span) && (yield* judge.escapeWithinStage(view, span, witness.player, distances))) {
          verdicts.set(formatSpan(span), { span, isSafe: true })
          escapedKeys.add(formatSpan(span))
        } else remaining.push(this.createSoftLock(view, witness))
      }

      for (const softLock of remaining) {
        const { witness, footholds } = softLock
        const span = witness.reached.node
        const expectsTrap = [...verdicts.values()].some(({ isSafe }) => !isSafe)
        const isReported =
          footholds.length > 0 && footholds.every(({ x, y }) => (this.getFootholdTrap(x, y) ?? 'unknown') !== 'unknown')
        const trap = isReported ? 'unknown' : yield* judge.judgeState(span, witness.player, { expectsTrap })
        verdicts.set(formatSpan(span), { span, isSafe: !trap })
        if (trap) this.recordSoftLock({ ...softLock, trap })
        else escapedKeys.add(formatSpan(span))
        hasNewWin = !trap || isEntryOnly
        if (hasNewWin) break
      }
      yield
    }
  }

  /** The edges from each node to a goal or a winning state. A span of `escapedKeys` is looked up only if that matters. */
  private findDistancesToWin(view: StageView, escapedKeys: ReadonlySet<string>): Map<BoundNode, number> {
    const { graph, stage, startNodes } = view
    const isWinning = (node: BoundNode) =>
      node.kind === 'span' && this.judge.findWinningState(node, stage.player) !== undefined
    const ends = [...[...graph.nodes].filter((node) => view.isOpenGoal(node)), ...startNodes.filter(isWinning)]
    const distances = graph.predecessors.getDistancesTo(ends)
    const furtherEnds = stage.spans.filter(
      (span) => !(distances.has(span) && escapedKeys.has(formatSpan(span))) && isWinning(span),
    )
    return furtherEnds.length > 0 ? graph.predecessors.getDistancesTo([...ends, ...furtherEnds]) : distances
  }

  /** Real states at rest on those of `spans` that a quick search reaches. */
  private *findWitnesses(view: StageView, spans: BoundNode[]): Generator<void, TrapWitness[]> {
    if (spans.length === 0) return []
    const [origin] = view.startNodes
    const { reachedNodes } = yield* view.runScheduler(
      { provesAllTargets: true, getPriority: (node) => getDistanceBetween(origin, node) / 4 },
      { needsProof: () => false },
      (scheduler) => {
        scheduler.requireNodes(new Set(spans), [])
        return scheduler.runTiers(QUICK_TIER_COUNT)
      },
    )
    return spans.flatMap((span) => {
      const reached = reachedNodes.get(span)
      const witness = reached?.rest && createWitness(view.context, reached)
      return witness && !view.context.bound.states.hasRunningTimer(witness.player) ? witness : []
    })
  }

  private createSoftLock({ context: { bound } }: StageView, witness: TrapWitness): WitnessedSoftLock {
    const { node } = witness.reached
    const footholds: Point[] = []
    bound.nodes.forEachFoothold(node, node.row + 1, (x, y) => footholds.push({ x, y }))
    return { trap: 'unknown', witness, footholds, label: bound.states.getLabel(node.stateId) }
  }

  private recordSoftLock(softLock: WitnessedSoftLock): void {
    if (softLock.footholds.length === 0) this.wedges.push(softLock)
    for (const cell of softLock.footholds) this.softLocksByFoothold.add(cell, softLock)
  }

  /** Whether each judged span at the position of `player`, in its item state, is safe. */
  private findVerdictsAt(player: Player): boolean[] {
    const bounds = getPlayerBounds(this.contexts.catalogue.simulation, player)
    const verdicts = [...(this.verdictsByState.get(formatItemState(player))?.values() ?? [])]
    return verdicts
      .filter(({ span }) => getDistanceBetween(span, bounds) < POSITION_TOLERANCE)
      .map(({ isSafe }) => isSafe)
  }

  private addWedgeSites(): void {
    for (const { trap, witness, label } of this.wedges) {
      const { bound } = this.contexts.getContext(witness.player).context
      const site = { ...describeSite(witness.reached.node, bound), trap, state: label }
      const isBesideTrap = [-1, 0, 1].some((dx) =>
        [-1, 0, 1].some((dy) => this.getFootholdTrap(site.x + dx, site.y + dy)),
      )
      const isReported = [-1, 1].some((dy) => this.siteTraps.getWitness({ x: site.x, y: site.y + dy }))
      if (!isBesideTrap && !isReported) this.siteTraps.addSite(site, witness)
    }
  }

  private *addSites(): Generator<void> {
    const { catalogue } = this.contexts
    const causesByMove = new Map<string, string>()
    for (const softLock of this.softLocksByFoothold.listEntries()) {
      const { trap, witness, label } = softLock
      const cells = softLock.footholds.filter((cell) => this.softLocksByFoothold.get(cell) === softLock)
      const site: TrapSite = {
        kind: 'floor',
        ...cells[0],
        width: cells[cells.length - 1].x - cells[0].x + 1,
        height: 1,
        trap,
        state: label,
        cause: softLock.cause,
      }
      this.sites.push(site)
      if (!witness || trap === 'unknown' || softLock.isExhausted) continue
      const inputs = getWitnessInputs(this.contexts.getContext(witness.player).context, witness)
      const move = describeFatalMove(catalogue, this.search.proofs.root.endState, inputs, (player) =>
        this.findVerdictsAt(player).includes(true),
      )
      const key = `${move} ${formatItemState(witness.player)}`
      if (!causesByMove.has(key)) {
        const missingItems = yield* describeMissingItems(catalogue, this.winBound, witness.player)
        causesByMove.set(key, `${move}${missingItems ? ` without ${missingItems}` : ''} cannot be won`)
      }
      site.cause = causesByMove.get(key)
      yield
    }
  }
}
