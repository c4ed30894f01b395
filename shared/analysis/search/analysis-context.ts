import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { BoundAssumptions } from '../../state-space/bound-assumptions'
import { copyBounds } from '../../state-space/position-bounds'
import { Bound } from '../bound/bound'
import { BestFirstSearch } from './best-first-search'
import { DeparturePlanner, type Departure } from './departure-planner'
import { MarginFilter } from './margin-filter'
import { RandomRolloutSearch } from './random-rollout-search'
import { ReachEstimator } from './reach-estimator'
import { QUICK_TIER_COUNT, SEARCH_TIERS, type SearchConfig } from './search-config'
import { createLocalField, type PreparedProblem, type SearchProblem, type SearchResult } from './search-problem'
import { restrictToScope, type SearchScope } from './search-scope'
import { StepBudget } from './step-budget'
import { Timing } from './timing'

/** A best-first search keeps every state, so its budget has a limit at any effort. */
const MAX_BEST_FIRST_STEPS = 1_500_000
const BASE_BUDGET_STEPS = 2_000_000
const BUDGET_STEPS_PER_CELL = 60
const GOAL_ALLOWANCE_STEPS = 10_000_000
const STATE_VARIANT_SHARE = 0.25

const hasWon = (player: Player): boolean => player.outcome === 'won'

/** The simulation, bound, searches and budgets that the parts of one analysis share. */
export class AnalysisContext {
  readonly bound: Bound
  readonly estimator: ReachEstimator
  /** Steps spent on measuring the route. */
  routeWork = 0
  /** While it is set, searches and new schedulers keep within it. */
  scope: SearchScope | null = null
  readonly longSearchBudget = new StepBudget()
  /** For reaching, in another discrete state, a position that is already proved. */
  readonly stateVariantBudget = new StepBudget()
  /** Null in a level in which nothing depends on time. */
  timing: Timing | null = null
  private bestFirstSearch!: BestFirstSearch
  private rolloutSearch!: RandomRolloutSearch
  private departurePlanner: DeparturePlanner | null = null

  constructor(
    public simulation: Simulation,
    /** Multiplies the larger budgets. */
    readonly effort = 1,
    assumptions?: BoundAssumptions,
  ) {
    this.bound = new Bound(simulation, assumptions)
    this.estimator = new ReachEstimator(simulation, this.bound.trajectories)
    this.setSimulation(simulation)
  }

  /** Steps spent on searching. */
  get searchWork(): number {
    return this.bestFirstSearch.work + this.rolloutSearch.work + (this.departurePlanner?.work ?? 0)
  }

  /** Takes the same profile in an edited world. */
  setSimulation(simulation: Simulation): void {
    const { envelope } = this.bound.trajectories
    this.simulation = simulation
    this.refillBudgets()
    const timing = (this.timing = Timing.create(simulation))
    this.departurePlanner = timing && new DeparturePlanner(simulation, this.bound.nodes, this.estimator, timing)
    this.bestFirstSearch = new BestFirstSearch(simulation, envelope, this.estimator, timing)
    this.rolloutSearch = new RandomRolloutSearch(simulation, envelope, this.estimator)
  }

  refillBudgets(share = 1): void {
    const { width, height } = this.simulation.world
    const steps = (BASE_BUDGET_STEPS + BUDGET_STEPS_PER_CELL * width * height) * this.effort * share
    const goalAllowance = GOAL_ALLOWANCE_STEPS * this.effort
    this.longSearchBudget.refill(steps, goalAllowance)
    this.stateVariantBudget.refill(steps * STATE_VARIANT_SHARE, goalAllowance * STATE_VARIANT_SHARE)
  }

  /** Searches with one of SEARCH_TIERS, scaled by `effort`. */
  searchTier(problem: SearchProblem, tier: number): Generator<void, SearchResult | null> {
    const config = SEARCH_TIERS[tier]
    const steps = tier < QUICK_TIER_COUNT ? config.steps : config.steps * this.effort
    const maxSteps = config.algorithm === 'bestFirst' ? MAX_BEST_FIRST_STEPS : Infinity
    return this.searchWithConfig(problem, { ...config, steps: Math.min(steps, maxSteps) })
  }

  searchWithConfig(problem: SearchProblem, config: SearchConfig): Generator<void, SearchResult | null> {
    const departures = problem.distanceField ? null : this.departurePlanner?.planDepartures(problem, config)
    return departures ? this.searchDepartures(departures, config) : this.searchOnce(problem, config)
  }

  private *searchDepartures(departures: Departure[], config: SearchConfig): Generator<void, SearchResult | null> {
    for (const [index, { problem, startIndex, waitTicks }] of departures.entries()) {
      // The most promising one gets the whole budget. The seed of a rollout search is its step count.
      const steps = index === 0 ? config.steps : Math.floor(config.steps / (departures.length - 1)) - index
      const result = yield* this.searchOnce(problem, { ...config, steps })
      if (!result) continue
      const inputs = Array<number>(waitTicks).fill(0).concat(result.inputs)
      return { startIndex: startIndex ?? result.startIndex, inputs }
    }
    return null
  }

  private searchOnce(problem: SearchProblem, config: SearchConfig): Generator<void, SearchResult | null> {
    const { states } = this.bound
    const { requiredStateId } = problem
    const prepared: PreparedProblem = {
      startStates: problem.startStates,
      targetBounds: copyBounds(problem.targetBounds),
      waypoints: problem.waypoints ?? [],
      corridor: problem.corridor ?? [],
      allowsRelaunch: problem.allowsRelaunch,
      distanceField: problem.distanceField ?? createLocalField(this.simulation, this.estimator, problem, config),
      hasGlobalField: problem.distanceField !== undefined,
      marginFilter: null,
      excludedButtons: problem.excludedButtons ?? 0,
      isGoalState: problem.isGoalState,
      isDeadEnd:
        requiredStateId === undefined || states.dimensions.length === 0
          ? hasWon
          : (player) => hasWon(player) || !states.canReach(player, requiredStateId),
    }
    if (this.scope) restrictToScope(prepared, this.scope, problem.mayEndOutsideScope ?? false)
    if (problem.marginRequest)
      prepared.marginFilter = new MarginFilter(this.simulation, prepared, problem.marginRequest)
    return config.algorithm === 'bestFirst'
      ? this.bestFirstSearch.findInputs(prepared, config)
      : this.rolloutSearch.findInputs(prepared, config)
  }
}
