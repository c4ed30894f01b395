import { getItemColor } from '../../level/entities'
import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import { convertRegionToBounds, getDistanceBetween, type PositionBounds } from '../../state-space/position-bounds'
import { createGoalField } from '../search/goal-field'
import { ProofTree, type Segment } from '../search/proof-tree'
import { ROBUST_BUDGET_SHARE, ROBUST_TIER_COUNT } from '../search/robust-search'
import { QUICK_TIER_COUNT, SEARCH_TIERS } from '../search/search-config'
import { getPlayerBounds } from '../search/search-problem'
import { listWaysOutOfSwitch, searchForEvent, type EventResult, type EventSearchOptions } from './event-search'
import { spendsKey, type CellEvent, type Gate, type ItemEvent } from './item-catalogue'
import { PossibleItems } from './possible-items'
import { formatItemState, type StageContexts } from './stage-contexts'
import { Stage, StageView } from './stage-view'

/** A pass enters at most this many stages, and this many more for each event of the level, at effort 1. */
const BASE_STAGE_COUNT = 48
const STAGES_PER_EVENT = 4
/** In cells. A gate this near to a trajectory is in reach. */
const GATE_MARGIN = 2
/** In cells. The targets this near to an edit are searched for first. */
const EDIT_RADIUS = 12

/** The order in which a stage's events are tried. */
const RANKS = { harmless: 0, useful: 1, distant: 2, other: 3, irreversible: 4 }

export interface Pass extends EventSearchOptions {
  /** Skips an event if a stage that holds at least as much has already been where it leads. */
  skipsCoveredEvents: boolean
}

export const QUICK_PASS: Pass = { tierCount: QUICK_TIER_COUNT, needsLanding: true, skipsCoveredEvents: true }
/** For what the quick pass has not found. */
export const LONG_PASSES: readonly Pass[] = [
  { tierCount: SEARCH_TIERS.length, needsLanding: true, skipsCoveredEvents: true },
  { tierCount: QUICK_TIER_COUNT, needsLanding: false, skipsCoveredEvents: true },
]
export const EXHAUSTIVE_PASS: Pass = { tierCount: QUICK_TIER_COUNT + 1, needsLanding: true, skipsCoveredEvents: false }

export interface StageSearchOptions {
  /** Every foothold, coin, item and goal needs a proof. Otherwise it stops at the first win. */
  provesAllTargets: boolean
  /** Coming to rest on such a span, in the item state of `player`, counts as a win. */
  isWinningSpan?(span: BoundNode, player: Player): boolean
  /** The tree to add to, if not a new one. Its root is the start. */
  proofs?: ProofTree
  /** False for a target that the bound has ruled out. */
  isPossible?(target: BoundNode): boolean
}

interface Candidate {
  event: ItemEvent
  rank: number
  /** The spans from which it may be touched. */
  sources: BoundNode[]
}

/** What one pass knows of a stage. */
interface Visit {
  stage: Stage
  parent: Visit | null
  /** What led here from `parent`. */
  event: ItemEvent | null
  /** The events that are still to be tried. Null until the stage is examined. */
  candidates: Candidate[] | null
  isDeferred: boolean
}

const isSubset = <Item>(a: ReadonlySet<Item>, b: ReadonlySet<Item>): boolean =>
  a.size <= b.size && [...a].every((item) => b.has(item))
const areOverlapping = (a: BoundNode, b: BoundNode): boolean =>
  a.row === b.row && a.stateId === b.stateId && getDistanceBetween(a, b) === 0

/**
 * Finds proofs in a level that has an item state. It searches one item state at a time, and goes on depth first by one
 * event, as a player would. Most other orders of the same events are then covered, so the number of stages is about
 * that of the events.
 */
export class StageSearch {
  readonly proofs: ProofTree
  /** In the order in which they were entered. */
  readonly stages = new Map<string, Stage>()
  /** A search or a stage was skipped only because a budget was spent. */
  isBudgetExhausted = false
  /** How a winning span was reached, once one is. */
  end: { span: BoundNode; segment: Segment } | null = null
  /** Events after which another was out of reach. */
  private readonly irreversibleEvents = new Set<ItemEvent>()
  /** Twice a shape index, plus 1 if it was present, for each gate that has been in reach. */
  private readonly seenGateStates = new Set<number>()
  /** By stage: the targets that the bound allowed and that had no proof. */
  private readonly openTargets = new Map<Stage, BoundNode[]>()
  /** The targets that have had the long searches, each with the id of a profile. */
  private readonly attemptedKeys = new Set<string>()
  private readonly variantIds = new Map<unknown, number>()
  /** The last edit. The search works outward from it. */
  private focus: PositionBounds | null = null

  constructor(
    private readonly contexts: StageContexts,
    startState: Player,
    private readonly options: StageSearchOptions,
  ) {
    this.proofs = options.proofs ?? ProofTree.create(contexts.catalogue.simulation, startState)
    this.addState(this.proofs.root)
  }

  get isFinished(): boolean {
    if (this.proofs.isRobustView) return !this.proofs.hasMarginalProof
    return !this.options.provesAllTargets && (this.proofs.hasWin || this.end !== null)
  }

  /** Continues from what an edit at `focus`, which `proofs` has applied, has left of `stages`. */
  resumeAfterEdit(stages: readonly Stage[], focus: PositionBounds): void {
    for (const collection of [this.stages, this.openTargets, this.attemptedKeys, this.variantIds]) collection.clear()
    for (const stage of stages.map((each) => each.cloneValidPart()))
      if (stage.segments.length > 0) this.stages.set(formatItemState(stage.player), stage)
    this.proofs.removeUnusedSegments(
      [...this.stages.values()].flatMap(({ segments, foundEvents }) => [segments, ...foundEvents.values()].flat()),
    )
    this.isBudgetExhausted = false
    this.focus = focus
  }

  /** Runs the first tier of searches for the targets around the last edit, in the stage that is nearest to it. */
  *proveTargetsNearEdit(): Generator<void> {
    const { focus, contexts, proofs } = this
    if (!focus) return
    const getPriority = ({ entryBounds }: BoundNode) => {
      const distance = getDistanceBetween(focus, entryBounds)
      return distance < EDIT_RADIUS ? distance / 4 : Infinity
    }
    const view = StageView.createLocal(contexts, proofs, this.listStagesForPass().at(-1)!)
    yield* view.runScheduler({ provesAllTargets: true, getPriority }, {}, (scheduler) => scheduler.runTiers(1))
    yield
  }

  /** The stages in the reverse of the order in which a pass visits them. */
  private listStagesForPass(): Stage[] {
    const { focus } = this
    const stages = [...this.stages.values()]
    if (!focus) return stages
    const { simulation } = this.contexts.catalogue
    const getDistance = ({ segments }: Stage) =>
      segments.reduce(
        (distance, { endState }) =>
          Math.min(distance, getDistanceBetween(focus, getPlayerBounds(simulation, endState))),
        Infinity,
      )
    const distances = new Map(stages.map((stage) => [stage, getDistance(stage)]))
    return stages.sort((a, b) => distances.get(b)! - distances.get(a)!)
  }

  hasCaused(event: ItemEvent): boolean {
    return [...this.stages.values()].some(({ occurred, foundEvents }) => occurred.has(event) || foundEvents.has(event))
  }

  /** A start for the fixed point, which would otherwise take a round for each event that is known to be possible. */
  createProvedItems(): PossibleItems {
    const items = new PossibleItems(this.contexts.catalogue, this.proofs.root.endState)
    for (const { occurred, foundEvents } of this.stages.values())
      for (const event of [...occurred, ...foundEvents.keys()]) items.include(event)
    return items
  }

  createView(stage: Stage): Generator<void, StageView> {
    return StageView.create(this.contexts, this.proofs, stage)
  }

  private addState(segment: Segment): Stage {
    const { catalogue } = this.contexts
    const player = segment.endState
    const key = formatItemState(player)
    let stage = this.stages.get(key)
    if (!stage) {
      const occurred = catalogue.events.filter((event) => catalogue.hasOccurred(event, player))
      this.stages.set(key, (stage = new Stage(player, occurred)))
    }
    stage.segments.push(segment)
    stage.isExamined = false
    for (const inputs of listWaysOutOfSwitch(this.contexts.getContext(player).context, player)) {
      const outside = this.proofs.addSegment(segment, inputs)
      const isInStage = outside.endState.outcome === 'playing' && formatItemState(outside.endState) === key
      if (isInStage && this.proofs.canContinueFrom(outside)) stage.segments.push(outside)
    }
    return stage
  }

  /** Searches for one of `events`, and returns it with the stages that it leads to. */
  *causeEvent(
    view: StageView,
    events: ReadonlySet<ItemEvent>,
    options: EventSearchOptions,
  ): Generator<void, { event: ItemEvent; stages: Stage[] } | null> {
    const result = yield* searchForEvent(
      view,
      { catalogue: this.contexts.catalogue, proofs: this.proofs },
      events,
      options,
    )
    if (!result) return null
    const { stage } = view
    stage.foundEvents.set(result.event, [result.arrival, ...result.landings])
    stage.untriedEvents.delete(result.event)
    const entries = selectEntries(result).filter((segment) => this.proofs.canContinueFrom(segment))
    return { event: result.event, stages: [...new Set(entries.map((segment) => this.addState(segment)))] }
  }

  /** Searches for a robust proof of each target that has been proved without one, from the robust states. */
  *findRobustProofs(): Generator<void> {
    if (!this.proofs.hasMarginalProof) return
    const proofs = this.proofs.createRobustView()
    const search = new StageSearch(this.contexts, proofs.root.endState, { provesAllTargets: true, proofs })
    // In mid-air, copies that are out of step pass as robust. A stage of only such states would cover its event.
    for (const { segments } of this.stages.values())
      for (const segment of segments)
        if (segment.parent && segment.endState.grounded && proofs.canContinueFrom(segment)) search.addState(segment)
    this.contexts.refillBudgets(ROBUST_BUDGET_SHARE)
    // A door stops the player, but not a copy that has opened it a tick earlier. That shows only on the ground.
    yield* search.runPass({ ...QUICK_PASS, opensFromGround: true })
    if (!search.isFinished) yield* search.proveRemainingTargets(ROBUST_TIER_COUNT)
    if (!search.isFinished) yield* search.runPass({ ...QUICK_PASS, tierCount: ROBUST_TIER_COUNT })
  }

  *runPass(pass: Pass): Generator<void> {
    const { catalogue, effort } = this.contexts
    const createVisit = (stage: Stage, parent: Visit | null = null, event: ItemEvent | null = null): Visit => ({
      stage,
      parent,
      event,
      candidates: null,
      isDeferred: false,
    })
    const stack = this.listStagesForPass().map((stage) => createVisit(stage))
    const deferred: Visit[] = []
    let remainingCount = (BASE_STAGE_COUNT + STAGES_PER_EVENT * catalogue.events.length) * effort

    while (!this.isFinished && (stack.length > 0 || deferred.length > 0)) {
      if (stack.length === 0) stack.push(deferred.pop()!)
      const visit = stack[stack.length - 1]
      const { stage } = visit
      let view: StageView | null = null
      if (!visit.candidates) {
        const hasQuickProofs = stage.isExamined && this.openTargets.has(stage)
        view = yield* this.createView(stage)
        if (!visit.isDeferred && this.losesEvents(visit, view)) {
          deferred.push(Object.assign(stack.pop()!, { isDeferred: true }))
          continue
        }
        if (!hasQuickProofs)
          yield* this.proveTargets(view, this.options.provesAllTargets ? QUICK_TIER_COUNT : pass.tierCount)
        visit.candidates = this.listCandidates(view)
      }
      const events = this.selectEvents(visit, pass)
      if (events.size === 0 || this.isFinished) {
        stack.pop()
        continue
      }
      if (remainingCount-- <= 0) return void (this.isBudgetExhausted = true)
      const result = yield* this.causeEvent(view ?? (yield* this.createView(stage)), events, pass)
      visit.candidates = visit.candidates.filter(({ event }) => (result ? event !== result.event : !events.has(event)))
      if (result) stack.push(...result.stages.toReversed().map((next) => createVisit(next, visit, result.event)))
      yield
    }
  }

  /** Whether an item that the parent could still collect is out of reach after the event of `visit`. */
  private losesEvents({ parent, event, stage }: Visit, { graph }: StageView): boolean {
    if (!parent || !event) return false
    const { catalogue } = this.contexts
    const events = new Set([...graph.nodes].flatMap((node) => catalogue.getEventsAt(node)))
    const isLost = ({ event: other, rank }: Candidate) =>
      rank === RANKS.harmless && !events.has(other) && !stage.occurred.has(other)
    if (!parent.candidates!.some(isLost)) return false
    this.irreversibleEvents.add(event)
    return true
  }

  private *proveTargets(view: StageView, tierCount: number): Generator<void> {
    const { provesAllTargets, isWinningSpan } = this.options
    const { stage, graph, startNodes } = view
    const isEnd = (node: BoundNode) =>
      node.kind === 'span' ? (isWinningSpan?.(node, stage.player) ?? false) : view.isOpenGoal(node)
    const ends = [...graph.nodes].filter(isEnd)
    if (!provesAllTargets && ends.length === 0) return
    const getPriority = provesAllTargets
      ? (node: BoundNode) => getDistanceBetween(this.focus ?? startNodes[0], node.entryBounds) / 4
      : view.createPriorities(ends, startNodes[0])
    const { proofs } = this
    const isLong = tierCount > QUICK_TIER_COUNT
    const scheduler = yield* view.runScheduler(
      { provesAllTargets, getPriority, mayWin: () => ends.length > 0, ...(isWinningSpan && { isWinningSpan: isEnd }) },
      {},
      function* (each) {
        yield* each.runTiers(QUICK_TIER_COUNT)
        if (isLong && !each.isFinished && !proofs.hasWin && ends.length > 0)
          yield* each.searchGoalDirectly(createGoalField(view.context.simulation))
        yield* each.runTiers(tierCount)
      },
    )
    this.isBudgetExhausted ||= scheduler.isBudgetExhausted
    for (const { node, rest } of isWinningSpan ? scheduler.reachedNodes.values() : [])
      if (rest && isEnd(node)) this.end = { span: node, segment: rest }
    const isOpen = (node: BoundNode) =>
      (node.kind !== 'goal' || view.isOpenGoal(node)) && scheduler.hasUnprovedTarget(node)
    if (provesAllTargets) this.openTargets.set(stage, [...graph.nodes].filter(isOpen))
  }

  /** Runs the long searches for the targets that are left, in the last stage of each profile that may reach each. */
  *proveRemainingTargets(tierCount = SEARCH_TIERS.length): Generator<void> {
    const { simulation } = this.contexts.catalogue
    const { attemptedKeys, variantIds } = this
    for (const [stage, targets] of [...this.openTargets].reverse()) {
      const variant = simulation.getVariant(stage.player)
      if (!variantIds.has(variant)) variantIds.set(variant, variantIds.size)
      const keys = targets
        .filter((node) => this.options.isPossible?.(node) ?? true)
        .map(({ kind, x0, row }) =>
          [kind, x0, row, variantIds.get(variant), kind === 'goal' && formatItemState(stage.player)].join(),
        )
        .filter((key) => !attemptedKeys.has(key))
      if (keys.length === 0) continue
      for (const key of keys) attemptedKeys.add(key)
      yield* this.proveTargets(yield* this.createView(stage), tierCount)
    }
  }

  private listCandidates({ stage, graph, startNodes }: StageView): Candidate[] {
    const { catalogue } = this.contexts
    const { predecessors, nodes } = graph
    const newGates = this.recordGates(stage, nodes)
    const homeSpans = startNodes.slice(0, 4).filter(({ kind }) => kind === 'span')
    const returning = predecessors.getDistancesTo(homeSpans)
    const controlsNewGate = ({ entities }: CellEvent) =>
      newGates.some(({ shape }) => entities.some((entity) => getItemColor(entity) === shape.switch?.color))
    const candidates: Candidate[] = []
    for (const node of nodes)
      for (const event of catalogue.getEventsAt(node)) {
        if (!catalogue.isPending(event, stage.player) || stage.foundEvents.has(event)) continue
        const sources = predecessors.getPredecessors(node)
        const isDistant = homeSpans.length > 0 && !sources.some((source) => returning.has(source))
        let rank = spendsKey(event) ? RANKS.useful : RANKS.harmless
        if (isDistant) rank = RANKS.distant
        if (event.kind === 'switch') rank = controlsNewGate(event) ? RANKS.useful : RANKS.other
        candidates.push({ event, rank, sources: sources.filter(({ kind }) => kind === 'span') })
      }
    return candidates
  }

  /** Records the gates that are in reach, and returns those whose other state has never been. */
  private recordGates({ player }: Stage, nodes: ReadonlySet<BoundNode>): Gate[] {
    const { catalogue } = this.contexts
    const reaches = [...nodes].flatMap(({ isTarget, expansion }) =>
      isTarget || !expansion ? [] : expansion.dependencyBounds,
    )
    return catalogue.gates.filter((gate) => {
      const bounds = convertRegionToBounds(gate.region)
      if (!gate.shape.switch || !reaches.some((reach) => getDistanceBetween(reach, bounds) < GATE_MARGIN)) return false
      const key = 2 * gate.shapeIndex + Number(catalogue.isPresent(gate, player))
      this.seenGateStates.add(key)
      return !this.seenGateStates.has(key ^ 1)
    })
  }

  /** The untried events of the best rank. */
  private selectEvents(visit: Visit, pass: Pass): Set<ItemEvent> {
    const getRank = ({ event, rank }: Candidate) => (this.irreversibleEvents.has(event) ? RANKS.irreversible : rank)
    // Once the level is won, another way to an event that is known is not worth a long search.
    if (pass !== QUICK_PASS && this.proofs.hasWin)
      visit.candidates = visit.candidates!.filter(({ event }) => !this.hasCaused(event))
    if (pass.skipsCoveredEvents) {
      const betterStages = [...this.stages.values()].filter((other) => isSubset(visit.stage.occurred, other.occurred))
      visit.candidates = visit.candidates!.filter((candidate) => !this.isCovered(candidate, betterStages))
    }
    const bestRank = Math.min(...visit.candidates!.map(getRank))
    return new Set(visit.candidates!.filter((candidate) => getRank(candidate) === bestRank).map(({ event }) => event))
  }

  private isCovered({ event, rank, sources }: Candidate, betterStages: Stage[]): boolean {
    if (event.kind === 'switch')
      return rank !== RANKS.useful && betterStages.some((other) => other.foundEvents.has(event))
    return betterStages.some(
      ({ occurred, spans }) =>
        occurred.has(event) && sources.some((source) => spans.some((span) => areOverlapping(source, span))),
    )
  }
}

/** The states from which to go on. A landing may have caused further events, which makes the arrival's stage needless. */
function selectEntries({ event, arrival, landings }: EventResult): Segment[] {
  const playing = landings.filter(({ endState }) => endState.outcome === 'playing')
  const isAlike = (segment: Segment) => formatItemState(segment.endState) === formatItemState(arrival.endState)
  // Braking can take the player back out of a switch, and the way through it begins inside.
  const isArrivalNeeded = !arrival.endState.grounded || event.kind === 'switch'
  if (playing.some(isAlike)) return [...playing.filter(isAlike), ...(isArrivalNeeded ? [arrival] : [])]
  return [...playing.slice(0, 1), ...(arrival.endState.outcome === 'playing' ? [arrival] : [])]
}
