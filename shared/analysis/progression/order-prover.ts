import type { Point } from '../../level/level'
import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import { getDistanceBetween, type PositionBounds } from '../../state-space/position-bounds'
import { INITIAL_STATE_ID } from '../../state-space/state-table'
import { MAX_REFINEMENT_LEVEL } from '../bound/bound'
import { getPlayerBounds } from '../search/search-problem'
import { consumeCells } from '../traps/consumable-shapes'
import type { ItemBound, RefinementPolicy } from './item-bound'
import { listAbilities, type ItemEvent } from './item-catalogue'
import type { Projection } from './item-projection'
import type { MonotoneEvents } from './monotone-events'
import type { SoftLockJudge } from './soft-lock-judge'
import { formatItemState, type StageContexts } from './stage-contexts'
import type { StageSearch } from './stage-search'
import { createSyntheticPlayer } from './synthetic-player'
import type { WinBound } from './win-bound'
import { WorstStateFinder, type Ground, type WorstState, type WorstStateOptions } from './worst-states'

/** One projection has at most this many branches, and this many more for each tracked event, at effort 1. */
const BASE_BRANCH_COUNT = 96
const BRANCHES_PER_EVENT = 4
/** Up to this many events, tracking them all is tried. */
const MAX_EXACT_EVENT_COUNT = 12
/** Past this many breakable blocks that can be stood on, they are judged only all intact and all broken. */
const MAX_UNGROUPED_BLOCK_COUNT = 4
/** At effort 1. Judging ends at this many suspects. */
const MAX_SUSPECT_COUNT = 12
/** In cells. */
const POSITION_TOLERANCE = 1e-3

/** A state that the bound allows, and from which no win is proved. */
export interface Suspect {
  span: BoundNode
  player: Player
  /** The events that are not monotone, and that led to it. */
  path: readonly ItemEvent[]
  label: string | undefined
  footholds: Point[]
}

export interface OrderProverParts {
  contexts: StageContexts
  itemBound: ItemBound
  search: StageSearch
  judge: SoftLockJudge
  winBound: WinBound
  monotoneEvents: MonotoneEvents
  /** Whether a foothold is already reported as a trap. */
  isReported(foothold: Point): boolean
}

/**
 * Proves that no order of events leads to a soft-lock that is not yet reported, without playing the orders: it proves
 * a win from each foothold with the worst items that the bound allows there.
 */
export class OrderProver {
  /** The events whose states are enumerated. */
  trackedEvents: readonly ItemEvent[] = []
  private readonly finder: WorstStateFinder
  private possibleEvents: readonly ItemEvent[] = []
  private quickStates: WorstState[] | null = null
  /** Every event that a stage's bound allows has been searched for. */
  private areAllOrdersPlayed = false
  private readonly failedKeys = new Set<string>()

  constructor(private readonly parts: OrderProverParts) {
    this.finder = new WorstStateFinder(
      parts.itemBound,
      [...parts.search.stages.values()].map(({ player }) => player),
    )
  }

  /** A first attempt, which counts on no coin and does not refine the bound. */
  *proveQuickly(): Generator<void, boolean> {
    const { itemBound, search, monotoneEvents } = this.parts
    const start = search.proofs.root.endState
    const items = search.createProvedItems()
    const origins = yield* itemBound.findFixedPoint(start, items, null)
    this.possibleEvents = itemBound.catalogue.events.filter(
      (event) => !origins || (event.kind === 'switch' ? !items.isChangedBy(event) : items.mayHaveOccurred(event)),
    )
    this.trackedEvents = this.possibleEvents.filter((event) => monotoneEvents.dependsOnOrder(event))
    const options = this.createOptions(this.trackedEvents, null)
    const testedEvents = options.testedEvents.filter(({ kind }) => kind !== 'coin')
    this.quickStates = yield* this.finder.findWorstStates({ ...options, testedEvents })
    return (
      this.quickStates !== null &&
      (yield* this.judgeStates(this.quickStates, { maxCount: 1, isQuick: true })).length === 0
    )
  }

  /** Follows `proveQuickly`. Null if `trackedEvents` have too many states. */
  *findSuspects(): Generator<void, Suspect[] | null> {
    const { possibleEvents, trackedEvents, quickStates } = this
    const { itemBound, contexts, search } = this.parts
    this.areAllOrdersPlayed = [...search.stages.values()].every(({ untriedEvents }) => untriedEvents.size === 0)
    const maxCount = MAX_SUSPECT_COUNT * contexts.effort
    if (!quickStates) return this.areAllOrdersPlayed ? [] : null
    const suspects = yield* this.judgeStates(quickStates, { maxCount, isQuick: true })
    // The bound does not know which cells are used up, so a tighter one would allow the same states.
    if (suspects.every(({ player }) => player.collectedCells)) return suspects

    const policy = this.createPolicy(suspects)
    itemBound.refillBudget()
    const isTrackable = (event: ItemEvent) => trackedEvents.includes(event) || listAbilities(event).length === 0
    const exactEvents = possibleEvents.length <= MAX_EXACT_EVENT_COUNT ? [possibleEvents.filter(isTrackable)] : []
    for (const events of [...exactEvents, trackedEvents]) {
      const states = yield* this.finder.findWorstStates(this.createOptions(events, policy))
      if (states) return yield* this.judgeStates(states, { maxCount, isQuick: false })
    }
    return suspects
  }

  /** Refines the paths to `suspects` from the spans that proofs rest on before any of them gets to a suspect. */
  private createPolicy(suspects: readonly Suspect[]): RefinementPolicy {
    const { contexts, search } = this.parts
    const isSuspect = (bounds: PositionBounds) =>
      suspects.some(({ span }) => getDistanceBetween(span, bounds) < POSITION_TOLERANCE)
    const provedBounds: PositionBounds[] = []
    for (const { segments } of search.stages.values()) {
      const stageBounds = segments.map(({ endState }) => getPlayerBounds(contexts.catalogue.simulation, endState))
      const suspectIndex = stageBounds.findIndex(isSuspect)
      provedBounds.push(...(suspectIndex < 0 ? stageBounds : stageBounds.slice(0, suspectIndex)))
      if (suspectIndex >= 0) break
    }
    return {
      level: MAX_REFINEMENT_LEVEL,
      isProved: (node) =>
        node.kind === 'span' && provedBounds.some((bounds) => getDistanceBetween(node, bounds) < POSITION_TOLERANCE),
      isInQuestion: (node) => node.kind === 'span' && isSuspect(node),
    }
  }

  private createOptions(trackedEvents: readonly ItemEvent[], policy: RefinementPolicy | null): WorstStateOptions {
    const blocks = this.trackedEvents.filter(({ kind }) => kind === 'breakable')
    const freeEvents = this.possibleEvents.filter((event) => !trackedEvents.includes(event))
    const projection: Projection = {
      tracked: new Set(trackedEvents),
      free: new Set(freeEvents),
      omitted: new Set(),
      grouped: new Set(blocks.length > MAX_UNGROUPED_BLOCK_COUNT ? blocks : []),
    }
    const maxBranchCount = (BASE_BRANCH_COUNT + BRANCHES_PER_EVENT * trackedEvents.length) * this.parts.contexts.effort
    return { projection, testedEvents: freeEvents, policy, maxBranchCount }
  }

  private *judgeStates(
    states: readonly WorstState[],
    { maxCount, isQuick }: { maxCount: number; isQuick: boolean },
  ): Generator<void, Suspect[]> {
    const suspects: Suspect[] = []
    const isOpen = (foothold: Point) =>
      this.parts.search.proofs.hasProof('foothold', foothold.x, foothold.y) &&
      !this.parts.isReported(foothold) &&
      !suspects.some(({ footholds }) => footholds.some(({ x, y }) => x === foothold.x && y === foothold.y))
    for (const state of states) {
      for (const ground of state.grounds) {
        if (suspects.length >= maxCount) return suspects
        const footholds = ground.footholds.filter(isOpen)
        // One suspect is enough for a report, so the long searches end there.
        const skipsLongSearches = isQuick || suspects.length > 0
        if (footholds.length > 0)
          suspects.push(...(yield* this.judgeGround(state, { ...ground, footholds }, skipsLongSearches)))
      }
      yield
    }
    return suspects
  }

  private *judgeGround(
    { player: holder, path }: WorstState,
    ground: Ground,
    isQuick: boolean,
  ): Generator<void, Suspect[]> {
    const { contexts, judge } = this.parts
    const suspects: Suspect[] = []
    const { label } = ground
    for (const span of this.listSpans(holder, ground)) {
      const { context } = contexts.activate(holder)
      // A player who has left the initial discrete state may have used up any cell.
      const exhaustCells = (player: Player) => (label ? consumeCells(context.bound, player) : player)
      if (judge.findWinningState(span, exhaustCells(holder))) continue
      const restingStates = this.listRestingStates(label)
      const placed = createSyntheticPlayer(context, span, { holder, restingStates })
      // No player comes to rest on ground that moves it on, or in a discrete state that no proof has.
      if (!placed) continue
      const player = exhaustCells(placed)
      // No order that is played varies which cells are used up.
      const isUnreached = this.areAllOrdersPlayed && !label && !this.isReached(span, holder)
      if (isUnreached && (yield* this.mayWin(span, player))) continue
      const key = `${formatItemState(holder)} ${span.x0} ${span.x1} ${span.row} ${label} ${isQuick}`
      if (!this.failedKeys.has(key) && !(yield* judge.judgeState(span, player, { expectsTrap: false, isQuick })))
        continue
      this.failedKeys.add(key)
      const isOnSpan = ({ x }: Point) => x + 1 > span.x0 && x < span.x1 + context.bound.nodes.bodyWidth
      suspects.push({ span, player, path, label, footholds: ground.footholds.filter(isOnSpan) })
    }
    return suspects
  }

  /** Whether a proof gets to `span` with the item state of `holder`. */
  private isReached(span: BoundNode, holder: Player): boolean {
    const { contexts, search } = this.parts
    const { nodes } = contexts.getContext(holder).context.bound
    const segments = search.stages.get(formatItemState(holder))?.segments ?? []
    return segments.some(({ endState }) => nodes.findSpanUnder(endState) === span)
  }

  /** As for any trap, a state that no search reaches is a possible one only if the bound allows no win from it. */
  private *mayWin(span: BoundNode, player: Player): Generator<void, boolean> {
    const { contexts, judge, winBound } = this.parts
    for (const node of yield* contexts.getContext(player).context.bound.getClosure([span]))
      if (node.kind === 'span' && judge.findWinningState(node, player)) return true
    return !(yield* winBound.findTrap(player, { isThorough: false }))
  }

  /** The spans into which the item state of `holder` divides `ground`. */
  private listSpans(holder: Player, { bounds, label, footholds }: Ground): BoundNode[] {
    const { nodes, states } = this.parts.contexts.activate(holder).context.bound
    const stateId = label ? states.listAllStateIds().find((id) => states.getLabel(id) === label)! : INITIAL_STATE_ID
    const getX = ({ x }: Point) => Math.min(bounds.x1, Math.max(bounds.x0, x + (1 - nodes.bodyWidth) / 2))
    const spans: BoundNode[] = []
    nodes.forEachSpan({ ...bounds, x0: getX(footholds[0]), x1: getX(footholds.at(-1)!) }, stateId, (span) => {
      if (span.row === footholds[0].y) spans.push(span)
    })
    return spans
  }

  /** The real states at rest, with no timer running, whose discrete state has `label`. */
  private listRestingStates(label: string | undefined): Player[] {
    const { contexts, search } = this.parts
    const restingStates = label ? [] : [search.proofs.root.endState]
    for (const { player, segments } of search.stages.values()) {
      const { states } = contexts.getContext(player).context.bound
      for (const { endState } of segments)
        if (endState.grounded && endState.vx === 0 && states.getLabel(states.getStateId(endState)) === label)
          restingStates.push(endState)
    }
    return restingStates
  }
}
