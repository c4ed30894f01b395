import { getItemIndex } from '../../mechanics/item-index'
import type { Player } from '../../physics/player'
import { getDistanceBetween } from '../../state-space/position-bounds'
import type { BoundNode } from '../../state-space/bound-node'
import { DistanceField, getSearchWindow } from '../search/distance-field'
import { createGoalField } from '../search/goal-field'
import { STANDARD_TIER_COUNT } from '../search/search-config'
import type { AnalysisContext } from '../search/analysis-context'
import type { Hop } from './best-hop'
import { FailedHopCache } from './failed-hop-cache'
import { FloorSplitter } from './floor-splitter'
import { isStandingWithin, type Ground } from './ground'
import { countSteps, HopFinder, TIGHT_WINDOW_SECONDS } from './hop-finder'
import { createNodeLanding, getPlatformBounds, type Landing } from './landing'
import { RouteFrontier, type HopCandidate, type RouteNode } from './route-frontier'
import { hasSameSwitches } from './route-legs'
import { RouteLinks, type RouteLink } from './route-links'

/** Until this many steps are spent, every detour is tried and every hop that lowers the target is refined. */
const EXHAUSTIVE_STEPS = 60_000
/** After that, this many candidates that lead no nearer to the goal are tried in a row, unless the route is tight. */
const MAX_DETOURS = 2
/** Budgets for each hop of the known proof, and for `EXTRA_BUDGET_HOPS` more. The search gives up at the hard one. */
const SOFT_STEPS_PER_HOP = 25_000
const HARD_STEPS_PER_HOP = 200_000
const WIDENING_STEPS_PER_HOP = 6_000
const EXTRA_BUDGET_HOPS = 12
/** Multiplies the budgets of a search for a required window. */
const REQUIRED_BUDGET_FACTOR = 4
/** Over the soft budget, a hop with this fraction of a tight window is accepted after this many failed candidates. */
const OVER_BUDGET_WINDOW_FRACTION = 0.7
const OVER_BUDGET_MAX_FAILURES = 8
/** Of the carried links that lead toward the goal, only this many with the least shortfall are tried at first. */
const MAX_CARRIED_LINKS = 3
/** Every accepted hop is searched for at least this window, so that its label does not depend on a tighter hop. */
const LABEL_WINDOW_SECONDS = 1 / 3
/** After `EXHAUSTIVE_STEPS`, a hop that lowers the target is refined only if its window is under this. */
const REFINED_WINDOW_SECONDS = 1 / 4
/** A candidate on which the manoeuvres fail is assumed to have at most this window. */
const FULL_SEARCH_WINDOW_TICKS = 3
const MAX_GOAL_DISTANCE = 1e5
/** In cells: how far around the proof of a leg the distances to its end are known. */
const LEG_FIELD_MARGIN = 24

export interface RouteTask {
  startState: Player
  /** A known proof from about there, split at its landings. */
  proofNodes: RouteNode[]
  /** The end of a leg that leads to an item. Null for the leg that wins. */
  goal: { node: BoundNode; landing: Landing } | null
  /** The tightest window of the earlier legs. A wider one in this leg does not widen the route. */
  sufficientWindowTicks: number
}

function createTaskField({ simulation }: AnalysisContext, { goal, proofNodes }: RouteTask): DistanceField {
  if (!goal) return createGoalField(simulation)
  const nodes = proofNodes.map(({ node }) => node)
  return new DistanceField(simulation, getSearchWindow(simulation, nodes, LEG_FIELD_MARGIN, LEG_FIELD_MARGIN), [
    goal.node,
  ])
}

/**
 * Widest-path search over concrete states. It accepts hops whose window meets a target, nearest to the goal first, and
 * lowers the target when none is left.
 *
 * With `requiredWindowTicks` above 0 the target starts at that value and returns to it after each hop, so a narrower
 * hop is accepted only after all alternatives have been searched and the hop itself has been refined.
 */
export class RouteSearch {
  private readonly frontier = new RouteFrontier(Infinity, (target) => this.getGoalDistance(target))
  /** For each reached node, whether the player could stop on it. */
  private readonly canStopByNode = new Map<BoundNode, boolean>()
  /** The hops of the known proof, which exist whatever the links say. */
  private readonly provedTargets = new Map<BoundNode, BoundNode[]>()
  private readonly groundByNode = new Map<BoundNode, Ground>()
  private readonly proofNodes: RouteNode[]
  private readonly failedHops: FailedHopCache
  private readonly floors: FloorSplitter
  private readonly links: RouteLinks
  private readonly goalDistances: DistanceField
  private readonly tightTicks: number
  private readonly budgetFactor: number
  private readonly initialSteps: number
  /** Steps spent on hops that were already found. They do not count against the search for detours. */
  private wideningSteps = 0
  private nearestGoalDistance = Infinity
  /** Both count from the last hop that led nearer to the goal. */
  private detourCount = 0
  private failureCount = 0

  constructor(
    private readonly context: AnalysisContext,
    private readonly task: RouteTask,
    private readonly requiredWindowTicks = 0,
  ) {
    this.failedHops = new FailedHopCache(context.bound.states)
    this.floors = new FloorSplitter(context.simulation)
    this.links = new RouteLinks(context, this.floors, task.goal?.node)
    this.goalDistances = createTaskField(context, task)
    this.tightTicks = Math.max(TIGHT_WINDOW_SECONDS * context.simulation.tickRate, requiredWindowTicks)
    this.budgetFactor = context.effort * (requiredWindowTicks > 0 ? REQUIRED_BUDGET_FACTOR : 1)
    this.initialSteps = countSteps(context)
    this.proofNodes = task.proofNodes
    for (const { parent, node, player } of task.proofNodes) {
      if (!parent || !(node.isFloor || node === task.goal?.node)) continue
      const source = this.floors.findPartUnder(parent.node, parent.player)
      this.provedTargets.set(source, [
        ...(this.provedTargets.get(source) ?? []),
        this.floors.findPartUnder(node, player),
      ])
    }
  }

  private hasSpent(stepCount: number): boolean {
    return countSteps(this.context) - this.initialSteps > stepCount * this.budgetFactor
  }

  private hasSpentPerHop(stepCount: number): boolean {
    return this.hasSpent(stepCount * (this.proofNodes.length + EXTRA_BUDGET_HOPS))
  }

  private get isOverSoftBudget(): boolean {
    return this.hasSpentPerHop(SOFT_STEPS_PER_HOP)
  }

  private get targetWindowTicks(): number {
    return Math.max(1, Math.ceil(this.frontier.targetWindowTicks))
  }

  private getGoalDistance(target: BoundNode): number {
    return target.kind === 'goal' ? -1 : Math.min(this.goalDistances.getDistanceFrom(target), MAX_GOAL_DISTANCE)
  }

  /** Returns the node that ends the task, or null if the candidates or the budget ran out. */
  *run(): Generator<void, RouteNode | null> {
    const { frontier } = this
    const { startState } = this.task
    const start = {
      node: this.floors.findPartUnder(this.context.bound.getNodeAt(startState), startState),
      player: startState,
      hop: null,
      parent: null,
    }
    frontier.targetWindowTicks =
      this.requiredWindowTicks ||
      Math.min(this.task.sufficientWindowTicks, yield* this.links.estimateRouteWindow(start.node))
    this.expandNode(start)

    while (!this.hasSpentPerHop(HARD_STEPS_PER_HOP)) {
      yield
      yield* this.countAsWidening(this.replenishFrontier())
      const candidate = frontier.popEligible()
      if (!candidate) break
      if (this.canStopByNode.get(candidate.target)) continue

      const isDetour = this.getGoalDistance(candidate.target) >= this.nearestGoalDistance
      if (
        isDetour &&
        this.hasSpent(EXHAUSTIVE_STEPS + this.wideningSteps / this.budgetFactor) &&
        ++this.detourCount > MAX_DETOURS
      ) {
        frontier.deferCandidate(candidate)
        continue
      }
      const finder = (candidate.finder ??= this.createFinder(candidate))
      const isFound = candidate.phase === 'found' || (yield* this.evaluateCandidate(candidate, finder))
      const hop = isFound ? yield* this.countAsWidening(this.finaliseHop(candidate, finder)) : null
      if (!hop) {
        this.failureCount++
        continue
      }
      const routeNode = this.acceptHop(candidate, hop)
      if (hop.endState.outcome === 'won' || candidate.target === this.task.goal?.node) return routeNode
    }
    return null
  }

  private *countAsWidening<Result>(task: Generator<void, Result>): Generator<void, Result> {
    const stepsBefore = countSteps(this.context)
    const result = yield* task
    this.wideningSteps += countSteps(this.context) - stepsBefore
    return result
  }

  /** Makes more candidates eligible if there are none, or if too many have failed over the soft budget. */
  private *replenishFrontier(): Generator<void> {
    const { frontier } = this
    if (frontier.hasEligible && !this.isOverSoftBudget) return
    if (!frontier.hasEligible || this.failureCount >= OVER_BUDGET_MAX_FAILURES) yield* this.refineNarrowerHops()

    const next = frontier.peekNarrower()
    const nextWindowTicks = next?.windowTicks ?? 0
    const canSettle =
      this.isOverSoftBudget &&
      next?.candidate.phase === 'found' &&
      nextWindowTicks >= Math.max(this.tightTicks * OVER_BUDGET_WINDOW_FRACTION, this.requiredWindowTicks)
    if (canSettle && this.failureCount >= OVER_BUDGET_MAX_FAILURES) {
      this.failureCount = 0
      frontier.lowerTarget()
      return
    }
    if (frontier.hasEligible) return

    const hasResumed = !canSettle && nextWindowTicks < this.tightTicks && frontier.resumeDeferred()
    if (hasResumed) this.detourCount = this.isOverSoftBudget && next ? -MAX_DETOURS : -Infinity
    if (!hasResumed || this.isOverSoftBudget) frontier.lowerTarget()
  }

  /** Refines the hops to whose window the target would be lowered next, until one meets the target after all. */
  private *refineNarrowerHops(): Generator<void> {
    const { frontier } = this
    const { eligibleCount } = frontier
    const maxRefinedTicks = Math.max(this.tightTicks, REFINED_WINDOW_SECONDS * this.context.simulation.tickRate)
    const maxWideningSteps = WIDENING_STEPS_PER_HOP * (this.proofNodes.length + EXTRA_BUDGET_HOPS) * this.budgetFactor
    for (
      let next = frontier.peekNarrower();
      next && frontier.eligibleCount === eligibleCount;
      next = frontier.peekNarrower()
    ) {
      const { candidate, windowTicks } = next
      const { finder, phase, target } = candidate
      if (this.canStopByNode.get(target)) {
        frontier.popNarrower()
        continue
      }
      const isWorthRefining =
        !this.hasSpent(EXHAUSTIVE_STEPS) || (windowTicks < maxRefinedTicks && this.wideningSteps < maxWideningSteps)
      if (phase !== 'found' || !finder || finder.isRefined || !isWorthRefining) return
      frontier.popNarrower()
      finder.setTarget(this.targetWindowTicks)
      yield* this.refineHop(finder)
      this.queueFoundHop(candidate, finder)
    }
  }

  private refineHop(finder: HopFinder): Generator<void> {
    const isThorough = this.requiredWindowTicks > 0 || !this.hasSpent(EXHAUSTIVE_STEPS)
    return finder.refine({ budgetFactor: this.budgetFactor, isThorough })
  }

  private queueFoundHop(candidate: HopCandidate, finder: HopFinder): void {
    const { windowTicks, canStop } = finder.hop!
    // A hop that cannot stop ranks just under the target, and just under others with the same window.
    const rankTicks = canStop ? windowTicks : Math.min(windowTicks, this.frontier.targetWindowTicks) - 0.5
    this.frontier.addCandidate({ ...candidate, phase: 'found' }, rankTicks)
  }

  /** Runs the candidate's next phase. Returns whether its hop meets the target; otherwise it is queued again. */
  private *evaluateCandidate(candidate: HopCandidate, finder: HopFinder): Generator<void, boolean> {
    const { frontier, isOverSoftBudget } = this
    const { source, target, kind, phase } = candidate
    const search = (tierCount: number) => finder.searchAnyInputs({ tierCount, allowsRelaunch: kind !== 'air' })
    finder.setTarget(this.targetWindowTicks)

    if (phase === 'fullSearch') {
      for (const hop of this.listProvedHops(candidate)) yield* finder.tryProvedHop(hop)
      if (kind === 'carried') yield* finder.searchWithoutPresses()
      yield* search(target.kind === 'goal' || this.isProved(candidate) ? STANDARD_TIER_COUNT : 2)
    } else if (phase === 'shortSearch') {
      finder.tryWallClimbs()
      yield* search(1)
    } else {
      if (kind === 'air') yield* finder.tryManoeuvres()
      if (kind === 'carried' && !isOverSoftBudget) yield* finder.searchWithoutPresses()
      const isTight = !finder.meetsTarget && (finder.hop?.windowTicks ?? 0) < this.tightTicks
      const hasExtraMoves = kind === 'walls' || this.context.bound.trajectories.envelope.airMoves.count > 0
      if (kind === 'carried' || (isTight && !source.player.grounded)) yield* search(isOverSoftBudget ? 1 : 2)
      else if (isTight && hasExtraMoves) {
        frontier.deferCandidate({ ...candidate, phase: 'shortSearch' })
        if (!finder.hop) return false
      }
    }

    if (finder.meetsTarget) return true
    if (finder.hop) this.queueFoundHop(candidate, finder)
    else if (phase !== 'fullSearch') {
      const windowTicks = Math.min(frontier.targetWindowTicks / 2, candidate.maxWindowTicks, FULL_SEARCH_WINDOW_TICKS)
      frontier.addCandidate({ ...candidate, phase: 'fullSearch' }, windowTicks)
    }
    return false
  }

  /** Widens a hop beyond the target where that is cheap or required, and checks its window on every tick. */
  private *finaliseHop(candidate: HopCandidate, finder: HopFinder): Generator<void, Hop | null> {
    const { requiredWindowTicks, targetWindowTicks } = this
    const labelTicks = Math.ceil(LABEL_WINDOW_SECONDS * this.context.simulation.tickRate)
    const claimedTicks = Math.min(finder.hop!.windowTicks, targetWindowTicks)
    finder.setTarget(Math.max(targetWindowTicks, labelTicks, requiredWindowTicks))
    if (candidate.kind === 'air' && !this.isOverSoftBudget) yield* finder.tryManoeuvres()

    finder.setTarget(Math.max(targetWindowTicks, requiredWindowTicks), { isExact: true })
    if (finder.hop!.windowTicks < requiredWindowTicks && !finder.isRefined) yield* this.refineHop(finder)
    finder.tryRobustVariants()
    if (finder.hop!.windowTicks >= claimedTicks) return finder.hop
    this.queueFoundHop(candidate, finder)
    return null
  }

  private acceptHop({ source, target }: HopCandidate, hop: Hop): RouteNode {
    const goalDistance = this.getGoalDistance(target)
    if (goalDistance < this.nearestGoalDistance) {
      this.failureCount = 0
      if (hop.canStop) {
        this.nearestGoalDistance = goalDistance
        this.detourCount = 0
      }
    }
    const floor = this.context.bound.nodes.findFloorUnder(hop.endState)
    const node = floor ? this.floors.findPartUnder(floor, hop.endState) : target
    const routeNode = { node, player: hop.endState, hop, parent: source }
    const isImprovement = !this.canStopByNode.has(node) || (hop.canStop && !this.canStopByNode.get(node))
    if (hop.endState.outcome === 'playing' && isImprovement) {
      this.frontier.raiseTarget(this.requiredWindowTicks)
      this.expandNode(routeNode)
    }
    return routeNode
  }

  /** Marks `source` as reached, and queues a candidate for each of its links. */
  private expandNode(source: RouteNode): void {
    const { node } = source
    this.canStopByNode.set(node, source.hop?.canStop ?? true)
    const provedTargets = this.provedTargets.get(node) ?? []
    const boundLinks = this.links.getLinks(node)
    const provedLinks = provedTargets
      .filter((target) => !boundLinks.some((link) => link.target === target))
      .map((target): RouteLink => ({
        target,
        kind: 'carried',
        shortfallTiles: 0,
        marginTiles: 0,
        maxWindowTicks: Infinity,
      }))
    const links = [...boundLinks, ...provedLinks].filter(({ target }) => !this.canStopByNode.get(target))

    const keepsPower = ({ target }: RouteLink) => target.kind === 'goal' || target.stateId === node.stateId
    const leadsNearer = ({ target }: RouteLink) => this.getGoalDistance(target) < this.getGoalDistance(node)
    const carriedShortfalls = links
      .filter((link) => link.kind === 'carried' && keepsPower(link) && leadsNearer(link))
      .map(({ shortfallTiles }) => shortfallTiles)
      .sort((a, b) => a - b)
    const maxCarriedShortfall = carriedShortfalls.at(MAX_CARRIED_LINKS - 1) ?? Infinity
    const samePowerLinks = boundLinks.filter((link) => link.target.isFloor && keepsPower(link))

    for (const link of links) {
      const isDistant = link.kind === 'carried' && link.shortfallTiles > maxCarriedShortfall
      const isOptionalPowerChange =
        !keepsPower(link) && samePowerLinks.some(({ target }) => getDistanceBetween(target, link.target) === 0)
      const candidate: HopCandidate = { ...link, source, phase: 'manoeuvres' }
      if ((isDistant || isOptionalPowerChange) && !provedTargets.includes(link.target))
        this.frontier.deferCandidate(candidate)
      else this.frontier.addCandidate(candidate, link.maxWindowTicks)
    }
  }

  private listProvedHops({ source, target }: HopCandidate): Hop[] {
    const [sourceFloor, targetFloor] = [this.floors.getFloor(source.node), this.floors.getFloor(target)]
    return this.proofNodes.flatMap(({ node, parent, hop }) =>
      hop && node === targetFloor && parent?.node === sourceFloor ? hop : [],
    )
  }

  /** Whether the known proof contains this hop. */
  private isProved({ source, target }: HopCandidate): boolean {
    if (target.kind === 'goal') return this.floors.getFloor(source.node) === this.proofNodes.at(-1)?.parent?.node
    return this.provedTargets.get(source.node)?.includes(target) ?? false
  }

  private getGround(node: BoundNode, player: Player): Ground {
    if (!this.groundByNode.has(node)) this.groundByNode.set(node, getPlatformBounds(this.context, node, player))
    return this.groundByNode.get(node)!
  }

  private createLanding({ source, target }: HopCandidate, platform: Ground): Landing {
    const { context, task } = this
    const { simulation } = context
    if (target === task.goal?.node) return task.goal.landing
    const targetGround = this.getGround(target, source.player)
    const isWithinPlatform =
      target.y0 === platform.y0 && target.y1 === platform.y1 && target.x0 >= platform.x0 && target.x1 <= platform.x1
    const isSamePlatform =
      !source.node.isPlatform && (isWithinPlatform || isStandingWithin(simulation, source.player, targetGround))
    const landing = createNodeLanding(context, target, isSamePlatform ? target : targetGround)
    if (target.kind === 'goal' || getItemIndex(simulation.world).switches.length === 0) return landing
    return {
      ...landing,
      isReached: (player) => landing.isReached(player) && hasSameSwitches(simulation.world, player, task.startState),
    }
  }

  private createFinder(candidate: HopCandidate): HopFinder {
    const { context, targetWindowTicks } = this
    const { source, target } = candidate
    const platform = this.getGround(source.node, source.player)
    const landing = this.createLanding(candidate, platform)
    const filter = this.isProved(candidate) ? undefined : this.failedHops.createFilter(source.node, target)
    return new HopFinder(context, { startState: source.player, platform, landing, targetWindowTicks, filter })
  }
}
