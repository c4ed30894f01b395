import type { Point } from '../level/level'
import { itemTable } from '../mechanics/item-state'
import type { Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'
import type { PositionBounds } from '../state-space/position-bounds'
import type { GoalVerdict, RouteJump, RouteWait } from './report/report'
import { HopFinder } from './route/hop-finder'
import { createPlatformLanding, createRideLanding, type Landing } from './route/landing'
import { canWalkTo, findPlatform, getFootholdBounds, isStandingOn, type Platform } from './route/platform'
import { measureTakeOff, type TakeOff } from './route/take-off'
import { TimingWindowEvaluator } from './route/timing-window-evaluator'
import { AnalysisContext } from './search/analysis-context'
import { isInModelledPlay } from './search/walking'

/** The number of search tiers that run if no scripted manoeuvre crosses the gap. */
const SEARCH_TIER_COUNT = 3

interface Crossing {
  startState: Player
  inputs: number[]
  jumps: RouteJump[]
  waits: RouteWait[]
  landing: Landing
}

export interface ProbedHop extends Omit<Crossing, 'landing'> {
  takeOff: TakeOff | null
}

export interface HopQuery {
  fromCell: Point
  toCell: Point
  /** States on the platform of `fromCell`, the most relevant first. */
  startStates: Player[]
  /** The level's measured route. */
  route?: Pick<GoalVerdict, 'inputs' | 'jumps' | 'waits'> | null
}

/** The segment of `route` from `platform` to `landing` with no other landing between, and its measured windows. */
function extractRouteCrossing(
  context: AnalysisContext,
  { route, toCell }: HopQuery,
  platform: Platform,
  landing: Landing,
): Crossing | null {
  if (!route?.inputs || !route.jumps) return null
  const { simulation } = context
  const routeInputs = route.inputs
  const player = simulation.spawn()
  let arrival: { state: Player; tick: number } | null = null
  for (let tick = 0; tick <= routeInputs.length; tick++) {
    const hasLanded = arrival !== null && landing.isReached(player)
    // The route may end at a goal in mid-air. This simulation has no goals, so `fitInputs` extends it to a landing.
    if (arrival && (hasLanded || tick === routeInputs.length)) {
      const { state: startState, tick: startTick } = arrival
      const evaluator = new TimingWindowEvaluator(context, startState, landing)
      const inputs = evaluator.fitInputs([...routeInputs.subarray(startTick, tick)])
      if (!inputs || !canWalkTo(simulation, evaluator.getStateAfter(inputs), toCell)) return null
      const jumps = route.jumps
        .filter(({ pressTick }) => pressTick >= startTick && pressTick < tick)
        .map(({ pressTick, endTick, windowTicks }) => ({
          pressTick: pressTick - startTick,
          endTick: Math.min(endTick - startTick, inputs.length - 1),
          windowTicks,
        }))
      const waits = (route.waits ?? [])
        .filter(({ endTick }) => endTick >= startTick && endTick < tick)
        .map((wait) => ({
          ...wait,
          startTick: Math.max(0, wait.startTick - startTick),
          endTick: wait.endTick - startTick,
        }))
      return { startState, inputs, jumps, waits, landing }
    }
    // An item that is collected on the platform starts the crossing anew.
    const hasSameItems: boolean =
      arrival !== null && itemTable.getEntries(arrival.state) === itemTable.getEntries(player)
    if (!isStandingOn(simulation, player, platform)) arrival = player.grounded ? null : arrival
    else if (!hasSameItems) arrival = { state: player.clone(), tick }
    simulation.step(player, routeInputs[tick] ?? 0)
  }
  return null
}

/** Runs the `HopFinder` stages that the route search applies to the hop with the smallest window. */
function* searchCrossing(
  context: AnalysisContext,
  startState: Player,
  platform: PositionBounds,
  landing: Landing,
): Generator<void, Crossing | null> {
  if (landing.isReached(startState)) return { startState, inputs: [], jumps: [], waits: [], landing }
  const finder = new HopFinder(context, { startState, platform, landing, targetWindowTicks: Infinity })
  yield* finder.tryManoeuvres()
  if (finder.isTight) finder.tryWallClimbs()
  if (!finder.hop) yield* finder.searchAnyInputs({ tierCount: SEARCH_TIER_COUNT, allowsRelaunch: true })
  else if (finder.isTight && context.bound.trajectories.allowsMidAirLaunch)
    yield* finder.searchAnyInputs({ tierCount: 1, allowsRelaunch: true })
  yield* finder.refine()
  if (!finder.hop) return null
  const { leadIn, inputs, evaluator } = finder.hop
  return { startState, inputs: [...leadIn, ...inputs], ...evaluator.measureTimings(inputs, leadIn.length), landing }
}

function createLanding(simulation: Simulation, { bounds, mover }: Platform): Landing {
  return mover ? createRideLanding(simulation, mover) : createPlatformLanding(simulation, bounds)
}

function* findCrossingFrom(
  context: AnalysisContext,
  query: HopQuery,
  startState: Player,
): Generator<void, Crossing | null> {
  const { simulation } = context
  const { fromCell, toCell } = query
  const { bounds } = findPlatform(simulation, fromCell, startState)
  const landing = createLanding(simulation, findPlatform(simulation, toCell, startState))
  const crossing = yield* searchCrossing(context, startState, bounds, landing)
  if (!crossing) return null
  const endState = new TimingWindowEvaluator(context, startState, landing).getStateAfter(crossing.inputs)
  if (canWalkTo(simulation, endState, toCell)) return crossing
  // The platform was reached but not the cell, for example because a ceiling is too low for a Big player.
  return yield* searchCrossing(
    context,
    startState,
    bounds,
    createPlatformLanding(simulation, getFootholdBounds(simulation, toCell)),
  )
}

/**
 * The widest hop found from the platform of `fromCell` to that of `toCell`, after which the player can walk to
 * `toCell`. If `query.route` crosses that gap, its hop is returned. Null does not prove that no hop exists.
 */
export function* probeHop(simulation: Simulation, query: HopQuery): Generator<void, ProbedHop | null> {
  const contexts = new Map<Simulation, AnalysisContext>([[simulation, new AnalysisContext(simulation)]])
  function getContext(player: Player): AnalysisContext {
    const variant = simulation.getVariant(player)
    if (!contexts.has(variant)) contexts.set(variant, new AnalysisContext(variant))
    return contexts.get(variant)!
  }

  const { fromCell, toCell, startStates } = query
  const template = startStates.at(0)
  const platform = findPlatform(simulation, fromCell, template)
  const farLanding = createLanding(simulation, findPlatform(simulation, toCell, template))
  const isSamePlatform = startStates.some((state) => farLanding.isReached(state))
  let crossing = isSamePlatform ? null : extractRouteCrossing(contexts.get(simulation)!, query, platform, farLanding)
  for (const startState of startStates)
    if (isInModelledPlay(simulation, startState))
      crossing ??= yield* findCrossingFrom(getContext(startState), query, startState)
  if (!crossing) return null

  const { landing, ...hop } = crossing
  const context = getContext(hop.startState)
  const evaluator = new TimingWindowEvaluator(context, hop.startState, landing)
  return { ...hop, takeOff: yield* measureTakeOff(context, evaluator, hop.inputs, platform) }
}
