import { DASH, RUN } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { PositionBounds } from '../../state-space/position-bounds'
import type { AnalysisContext } from '../search/analysis-context'
import { brakeToRest } from '../search/walking'
import { BestHop, type Hop, type HopStart } from './best-hop'
import { DepartureSearch, listMoversOnWay, type StillHopSearch } from './departure-search'
import type { SearchFilter } from './failed-hop-cache'
import { requireStop, type Landing } from './landing'
import { ManoeuvreRunner } from './manoeuvre-runner'
import {
  areSideBySide,
  createLeadIn,
  createRideLeadIn,
  listApproaches,
  type Manoeuvre,
  type SteeringStyle,
} from './manoeuvres'
import { listOneTickEdits } from './one-tick-edits'
import { PressSearch } from './press-search'
import { TIMED_BUTTONS } from './presses'
import { centrePresses, removeIdlePresses, simplifyInputs } from './simplify-inputs'
import { TimingWindowEvaluator } from './timing-window-evaluator'
import { findWallClimbs } from './wall-climb'
import { widenInputs } from './widen-inputs'

/** A window under this many seconds is tight, and justifies more expensive searches. */
export const TIGHT_WINDOW_SECONDS = 1 / 6
/** The hop after each wait is searched up to this window, whatever the target is, since that is done only once. */
const DEPARTURE_TARGET_SECONDS = 1 / 2
const STEPS_PER_REFINE_PHASE = 15_000
/** Search tiers that supply further inputs to start hill climbing from. */
const ALTERNATIVE_TIER_COUNT = 2

/** How many hold lengths are sampled for a plain run and jump, and for the other manoeuvres. */
interface HoldCounts {
  plain: number
  other: number
}
const QUICK_HOLD_COUNTS: HoldCounts = { plain: 6, other: 2 }
/** `searchPlainJumps` has already covered the plain ones. */
const REFINE_HOLD_COUNTS: HoldCounts = { plain: 1, other: 6 }

/** One analysis runs one manoeuvre at a time, so they all share the storage for their states. */
const statePools = new WeakMap<AnalysisContext, Player[]>()

export const countSteps = (context: AnalysisContext): number => context.routeWork + context.searchWork

export interface HopProblem {
  startState: Player
  /** The platform under `startState`. */
  platform: PositionBounds
  landing: Landing
  targetWindowTicks: number
  filter?: SearchFilter
  /** The time of departure is given, so no wait is tried. */
  leavesAtOnce?: boolean
}

/** Finds the hop with the widest window between two platforms, for the route and for the gap probe alike. */
export class HopFinder {
  /** `refine` has run. */
  isRefined = false
  private readonly best: BestHop
  /** The arrival state, after any lead-in; and the same brought to rest, if there is no lead-in. */
  private readonly starts: HopStart[]
  private hasTriedAllManoeuvres = false
  private hasTriedDepartures = false
  private hasTriedWallClimbs = false
  /** A search has found inputs, so the hop may need more than the manoeuvres can do. */
  private hasSearched = false
  /** Some flight hit something or overshot. Otherwise steering in the air cannot help. */
  private hasMetObstruction = false

  constructor(
    private readonly context: AnalysisContext,
    private readonly problem: HopProblem,
  ) {
    const { startState, platform, landing, targetWindowTicks } = problem
    this.best = new BestHop(context)
    this.best.configure({ targetWindowTicks, isExact: false })
    const leadIn = startState.carrierIndex < 0 ? createLeadIn(context, startState, platform, landing.bounds) : []
    this.starts = [this.createStart(leadIn)]
    const stopInputs = leadIn.length > 0 ? null : brakeToRest(context.simulation, context.estimator, startState.clone())
    if (stopInputs?.length) this.starts.push(this.createStart(stopInputs))
  }

  get hop(): Hop | null {
    return this.best.hop
  }

  get meetsTarget(): boolean {
    return this.best.meetsTarget
  }

  get isTight(): boolean {
    return (this.hop?.windowTicks ?? 0) < TIGHT_WINDOW_SECONDS * this.context.simulation.tickRate
  }

  setTarget(targetWindowTicks: number, { isExact = this.best.isExact } = {}): void {
    this.best.configure({ targetWindowTicks, isExact })
  }

  private createStart(leadIn: number[], landing = this.problem.landing): HopStart {
    const player = this.problem.startState.clone()
    for (const buttons of leadIn) this.context.simulation.step(player, buttons)
    return { leadIn, evaluator: new TimingWindowEvaluator(this.context, player, landing) }
  }

  private createPressSearch(start: HopStart, manoeuvre: Manoeuvre): PressSearch {
    const { context, problem } = this
    if (!statePools.has(context)) statePools.set(context, [])
    const { startState } = start.evaluator
    const runner = new ManoeuvreRunner(context, startState, problem.landing, manoeuvre, statePools.get(context))
    return new PressSearch(context, this.best, start, runner)
  }

  private listApproaches({ evaluator: { startState } }: HopStart) {
    const { platform, landing } = this.problem
    return startState.grounded ? listApproaches(this.context, startState, platform, landing.bounds) : []
  }

  /** Tries scripted approaches with one jump and at most one air move, until the target is met. */
  *tryManoeuvres(): Generator<void> {
    if (this.hasTriedAllManoeuvres) return
    yield* this.tryDepartures()
    if (this.isTimed) return
    yield* this.searchManoeuvres(QUICK_HOLD_COUNTS, () => true)
    this.hasTriedAllManoeuvres = !this.meetsTarget
  }

  /** Whether a hop from rest has been found that is not tight. One without a stop would hide its luck with the time. */
  private get isTimed(): boolean {
    return this.hasTriedDepartures && !this.isTight
  }

  /** Near something that moves, tries the manoeuvres from rest after waits of several lengths. */
  private *tryDepartures(): Generator<void> {
    const { context, best, starts } = this
    const { startState, platform, landing, leavesAtOnce } = this.problem
    const movers = leavesAtOnce || this.hasTriedDepartures ? [] : listMoversOnWay(context, startState, landing.bounds)
    if (movers.length === 0) return
    this.hasTriedDepartures = true
    const requestedTicks = best.targetWindowTicks
    const targetWindowTicks = Math.ceil(DEPARTURE_TARGET_SECONDS * context.simulation.tickRate)
    this.setTarget(Math.max(requestedTicks, targetWindowTicks))
    const searchStillHop: StillHopSearch = function* (startState, platform, landing) {
      const finder = new HopFinder(context, { startState, platform, landing, targetWindowTicks, leavesAtOnce: true })
      yield* finder.tryManoeuvres()
      return finder.hop && [...finder.hop.leadIn, ...finder.hop.inputs]
    }
    // The player waits where a run-up can begin if possible, and otherwise where the hop begins.
    const preferredLeadIn =
      startState.carrierIndex < 0 ? starts[0].leadIn : createRideLeadIn(context, startState, landing.bounds)
    for (const leadIn of preferredLeadIn.length > 0 ? [preferredLeadIn, []] : [[]]) {
      const stopInputs = brakeToRest(
        context.simulation,
        context.estimator,
        this.createStart(leadIn).evaluator.startState,
      )
      if (!stopInputs || !this.isTight) continue
      const start = this.createStart([...leadIn, ...stopInputs], requireStop(context, landing))
      yield* new DepartureSearch(context, best, start, platform, movers).run(searchStillHop)
    }
    this.setTarget(requestedTicks)
  }

  private *searchManoeuvres(holdCounts: HoldCounts, hasBudget: () => boolean): Generator<void> {
    const { platform, landing } = this.problem
    const isBeside = areSideBySide(platform, landing.bounds)
    const styles: SteeringStyle[] = isBeside ? ['constant', 'brake'] : ['constant', 'brake', 'around']
    for (const start of this.starts)
      for (const approach of this.listApproaches(start))
        for (const style of styles) {
          if (this.meetsTarget || !hasBudget()) return
          const manoeuvre = { ...approach, style }
          if (!this.isWorthTrying(start, manoeuvre)) continue
          this.tryManoeuvre(start, manoeuvre, holdCounts)
          yield
        }
    const restingStart = this.starts[this.starts.length - 1]
    const approach = this.listApproaches(restingStart).at(0)
    if (approach && !this.meetsTarget) this.tryManoeuvre(restingStart, { ...approach, style: 'wait' }, holdCounts)
  }

  private isWorthTrying(start: HopStart, { backUpX, direction, runButton, style, isFallback }: Manoeuvre): boolean {
    const { platform, landing, startState } = this.problem
    const isArrivalState = start === this.starts[0]
    const isWalking = runButton !== (this.context.simulation.traits.buttons & RUN)
    // Backing up loses the speed anyway, so stopping first adds nothing.
    if (backUpX !== null && !isArrivalState) return false
    if (isFallback && !this.isTight) return false
    // Backing up for a walk can widen a window, but seldom finds a hop where all else has failed.
    if (backUpX !== null && isWalking && !this.hop && !this.isRefined) return false
    if (isArrivalState && style === 'constant' && !isWalking) return true
    // Across an open gap only speed helps, so braking, walking and stopping first need a reason.
    const isOpenGap = areSideBySide(platform, landing.bounds) && !this.hasMetObstruction
    return !isOpenGap || this.hop?.canStop === false || startState.vx * direction < 0
  }

  private tryManoeuvre(start: HopStart, manoeuvre: Manoeuvre, holdCounts: HoldCounts): void {
    const isPlain = start === this.starts[0] && manoeuvre.backUpX === null && manoeuvre.style === 'constant'
    const search = this.createPressSearch(start, manoeuvre)
    search.tryWithoutJump()
    search.tryJumps(isPlain ? holdCounts.plain : holdCounts.other)
    if (manoeuvre.backUpX === null) search.tryAirMoves()
    this.hasMetObstruction ||= search.wasObstructed
  }

  /** Tries every press tick and hold length of a run, and a walk, in one direction from the arrival state. */
  private *searchPlainJumps(): Generator<void> {
    const start = this.starts[0].leadIn.length > 0 ? this.createStart([]) : this.starts[0]
    for (const approach of this.listApproaches(start)) {
      if (approach.backUpX !== null || this.meetsTarget) continue
      const search = this.createPressSearch(start, { ...approach, style: 'constant' })
      search.tryWithoutJump()
      search.tryJumps(Infinity)
      yield
    }
  }

  /** Tries the last jump of a proof's hop after each approach. It may have moves that no manoeuvre or search finds. */
  *tryProvedHop({ evaluator, inputs }: Hop): Generator<void> {
    const player = evaluator.startState.clone()
    let takeOffTick = 0
    for (const [tick, buttons] of inputs.entries()) {
      if (player.grounded) takeOffTick = tick
      this.context.simulation.step(player, buttons)
    }
    for (const start of this.starts)
      for (const approach of this.listApproaches(start)) {
        if (this.hop) return
        this.createPressSearch(start, { ...approach, style: 'constant' }).tryFlight(inputs.slice(takeOffTick))
        yield
      }
  }

  /** Tries scripted sequences of wall jumps, if the profile has them. */
  tryWallClimbs(): void {
    if (this.hasTriedWallClimbs || this.meetsTarget) return
    this.hasTriedWallClimbs = true
    const start = this.starts[this.starts.length - 1]
    const { evaluator } = start
    for (const inputs of findWallClimbs(this.context, evaluator.startState, evaluator.landing)) {
      const fitted = this.meetsTarget ? null : evaluator.fitInputs(inputs)
      if (fitted) this.best.submit(start, centrePresses(evaluator, removeIdlePresses(evaluator, fitted)))
    }
  }

  private *searchSteeringChanges(hasBudget: () => boolean): Generator<void> {
    const [start] = this.starts
    for (const approach of this.listApproaches(start))
      if (hasBudget())
        yield* this.createPressSearch(start, { ...approach, style: 'constant' }).trySteeringChanges(hasBudget)
  }

  /**
   * The full search for a wider window: all plain jumps, more hold lengths in the other manoeuvres, and hill climbing
   * from the best inputs. `isThorough` adds every timing of a turn in the air, and hill climbing from other searches.
   */
  *refine({ budgetFactor = 1, isThorough = true } = {}): Generator<void> {
    const { best, context } = this
    this.isRefined = true
    this.setTarget(best.targetWindowTicks, { isExact: true })
    const createBudgetCheck = () => {
      const maxSteps = countSteps(context) + STEPS_PER_REFINE_PHASE * budgetFactor
      return () => countSteps(context) < maxSteps
    }
    if (this.isTimed) return
    yield* this.searchPlainJumps()
    yield* this.searchManoeuvres(REFINE_HOLD_COUNTS, createBudgetCheck())
    if (isThorough && this.hasMetObstruction) yield* this.searchSteeringChanges(createBudgetCheck())
    this.tryWallClimbs()
    if (best.hop && !this.meetsTarget) yield* this.submitWidened(best.hop, best.hop.inputs, createBudgetCheck())
    if (!isThorough || !this.hasSearched) return

    // A search returns the first inputs that succeed, and those often contain a dash that only adds a tight press.
    const exclusions = context.simulation.traits.buttons & DASH ? [DASH, 0] : [0]
    for (let tier = 0; tier < ALTERNATIVE_TIER_COUNT; tier++)
      for (const excludedButtons of exclusions) {
        if (this.meetsTarget || (tier > 0 && budgetFactor <= 1 && !this.isTight)) return
        const found = yield* this.searchTier({ tier, allowsRelaunch: true, excludedButtons })
        if (found) yield* this.submitWidened(found.start, found.inputs, createBudgetCheck())
      }
  }

  private *submitWidened(start: HopStart, inputs: number[], hasBudget: () => boolean): Generator<void> {
    const { best } = this
    if (!start.evaluator.fitInputs(inputs)) return
    const canStop = best.canStopAfter(start, inputs)
    const widened = yield* widenInputs(start.evaluator, inputs, {
      targetWindowTicks: best.targetWindowTicks,
      hasBudget,
      isAcceptable: (edited) => !canStop || best.canStopAfter(start, edited),
    })
    if (widened !== inputs) best.submit(start, widened)
  }

  /** Replaces a hop that depends on the collision margin, if a change of one tick mends it and keeps its window. */
  tryRobustVariants(): void {
    const { best } = this
    const { hop } = best
    if (!hop?.isMarginal) return
    for (const edited of listOneTickEdits(hop.inputs)) {
      const fitted = hop.evaluator.fitInputs(edited)
      if (fitted && hop.evaluator.isRobust(fitted)) best.submit(hop, fitted)
      if (!best.hop!.isMarginal) return
    }
  }

  /** Searches for inputs without a press, which a ladder or a spring may allow. */
  *searchWithoutPresses(): Generator<void> {
    yield* this.searchTier({ tier: 0, allowsRelaunch: true, excludedButtons: TIMED_BUTTONS })
  }

  /** Searches for any inputs, in up to `tierCount` search tiers, and simplifies them. */
  *searchAnyInputs({ tierCount, allowsRelaunch }: { tierCount: number; allowsRelaunch: boolean }): Generator<void> {
    for (let tier = 0; tier < tierCount && !this.meetsTarget; tier++) {
      const found = yield* this.searchTier({ tier, allowsRelaunch, excludedButtons: 0 })
      if (found && tier > 0) return
    }
  }

  /** A search steers only for an item, so it ends where the item is held and the last buttons lead on to the landing. */
  private createGoalTest(): (player: Player) => boolean {
    const { landing, startState } = this.problem
    const { hasPassedAim } = landing
    if (!hasPassedAim || hasPassedAim(startState)) return landing.isReached
    const leadsToLanding = (player: Player) =>
      new TimingWindowEvaluator(this.context, player, landing).fitInputs([player.heldButtons]) !== null
    return (player) => landing.isReached(player) || (hasPassedAim(player) && leadsToLanding(player))
  }

  private *searchTier(options: {
    tier: number
    allowsRelaunch: boolean
    excludedButtons: number
  }): Generator<void, { start: HopStart; inputs: number[] } | null> {
    const { tier, allowsRelaunch, excludedButtons } = options
    const { landing, filter } = this.problem
    const searchKey = `${tier} ${excludedButtons}`
    if (filter?.shouldSkip(searchKey)) return null
    const result = yield* this.context.searchTier(
      {
        startStates: this.starts.map(({ evaluator }) => evaluator.startState),
        targetBounds: landing.bounds,
        allowsRelaunch,
        excludedButtons,
        requiredStateId: landing.requiredStateId,
        isGoalState: this.createGoalTest(),
      },
      tier,
    )
    if (!result) filter?.recordFailure(searchKey)
    if (!result?.inputs.length) return null
    const start = this.starts[result.startIndex]
    const fitted = start.evaluator.fitInputs(result.inputs)
    const inputs = fitted ? simplifyInputs(start.evaluator, fitted) : result.inputs
    this.best.submit(start, inputs)
    this.hasSearched = true
    return { start, inputs }
  }
}
