import { JUMP } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { BoundNode } from '../../state-space/bound-node'
import type { RouteJump, RouteWait } from '../report/report'
import { AnalysisContext } from '../search/analysis-context'
import type { Hop } from './best-hop'
import { measureChainDepartures } from './chain-departures'
import { createLegLanding, createNodeLanding, getPlatformBounds } from './landing'
import type { RouteNode } from './route-frontier'
import { splitIntoLegs, type RouteLeg } from './route-legs'
import { RouteSearch, type RouteTask } from './route-search'
import { isSearchedLocally } from './search-limits'
import { removeIdlePresses } from './simplify-inputs'
import { TimingWindowEvaluator } from './timing-window-evaluator'

export interface TimedRoute {
  inputs: Uint8Array
  jumps: RouteJump[]
  waits: RouteWait[]
  /** Null if no press and no departure needs timing. */
  tightestWindowTicks: number | null
}

/** A leg of the proof, prepared for the search. */
interface PreparedLeg extends Pick<RouteTask, 'proofNodes' | 'goal'> {
  /** For the abilities that are held during the leg. */
  context: AnalysisContext
}

export function getTightestWindow(timings: readonly { windowTicks: number | null }[]): number | null {
  const tightestTicks = timings.reduce((min, { windowTicks }) => Math.min(min, windowTicks ?? Infinity), Infinity)
  return tightestTicks === Infinity ? null : tightestTicks
}

/** Splits the inputs of `leg` at each landing and at its end. The first node is its start. */
function prepareLeg(context: AnalysisContext, leg: RouteLeg): PreparedLeg {
  const { simulation, bound } = context
  const { startState, inputs: proof, aim } = leg
  const goal = aim && {
    node: new BoundNode({ kind: 'goal', bounds: aim, column: 0, row: 0 }),
    landing: createLegLanding(context, aim, leg.endState),
  }
  const proofNodes: RouteNode[] = [{ node: bound.getNodeAt(startState), player: startState, hop: null, parent: null }]
  const player = startState.clone()
  let startTick = 0
  for (let tick = 0; tick < proof.length; tick++) {
    const { grounded: wasGrounded, carrierIndex } = player
    simulation.step(player, proof[tick])
    const isLast = tick === proof.length - 1
    const hasLanded = !wasGrounded || player.carrierIndex !== carrierIndex
    const floor = hasLanded ? bound.nodes.findFloorUnder(player) : null
    const node = isLast ? (goal?.node ?? bound.nodes.getTarget('goal', 0, 0)) : floor
    const splitsHeldJump = proof[tick] & proof[tick + 1] & JUMP
    if (!node || splitsHeldJump) continue

    const parent = proofNodes[proofNodes.length - 1]
    const landing =
      node === goal?.node ? goal.landing : createNodeLanding(context, node, getPlatformBounds(context, node, player))
    const evaluator = new TimingWindowEvaluator(context, parent.player, landing)
    const inputs = [...proof.subarray(startTick, tick + 1)]
    const endState = player.clone()
    const hop = { leadIn: [], evaluator, inputs, windowTicks: 1, endState, canStop: false }
    proofNodes.push({ node, player: endState, parent, hop })
    startTick = tick + 1
  }
  return { context, proofNodes, goal }
}

function listHopsTo(lastNode: RouteNode): Hop[] {
  const hops: Hop[] = []
  for (let node: RouteNode | null = lastNode; node?.hop; node = node.parent) hops.push(node.hop)
  return hops.reverse()
}

const listProofHops = (legs: readonly PreparedLeg[]): Hop[] =>
  legs.flatMap(({ proofNodes }) => listHopsTo(proofNodes[proofNodes.length - 1]))

/** Searches each leg from where the last one ended. After a leg that fails, the route so far is the proof's own. */
function* searchLegs(legs: readonly PreparedLeg[], requiredWindowTicks = 0): Generator<void, Hop[]> {
  let hops: Hop[] = []
  for (const [index, leg] of legs.entries()) {
    const startState = hops.at(-1)?.endState ?? legs[0].proofNodes[0].player
    if (startState.outcome === 'won') break
    if (leg.goal?.landing.isReached(startState)) continue
    const task = { ...leg, startState, sufficientWindowTicks: getTightestWindow(hops) ?? Infinity }
    const lastNode = yield* new RouteSearch(leg.context, task, requiredWindowTicks).run()
    hops = lastNode ? hops.concat(listHopsTo(lastNode)) : listProofHops(legs.slice(0, index + 1))
  }
  return hops
}

/** Concatenates `hops`, and measures their windows exactly. */
function* assembleRoute(hops: readonly Hop[]): Generator<void, TimedRoute> {
  const inputs: number[] = []
  const jumps: RouteJump[] = []
  const waits: RouteWait[] = []
  for (const [index, hop] of hops.entries()) {
    // Only the last hop may change its end state.
    const hopInputs = hop === hops.at(-1) ? removeIdlePresses(hop.evaluator, hop.inputs) : hop.inputs
    const departures = measureChainDepartures(hops, index, hopInputs)
    const timings = hop.evaluator.measureTimings(hopInputs, inputs.length + hop.leadIn.length, departures)
    const isApproximate = timings.jumps.length > 0 && isSearchedLocally(hop.evaluator, hopInputs)
    jumps.push(...timings.jumps.map((jump) => (isApproximate ? { ...jump, isApproximate } : jump)))
    waits.push(...timings.waits)
    for (const buttons of [...hop.leadIn, ...hopInputs]) inputs.push(buttons)
    yield
  }
  return { inputs: Uint8Array.from(inputs), jumps, waits, tightestWindowTicks: getTightestWindow([...jumps, ...waits]) }
}

/** Compares the tightest windows, then the second tightest, and so on. */
function isWider(route: TimedRoute, other: TimedRoute): boolean {
  const [windows, otherWindows] = [route, other].map(({ jumps, waits }) =>
    [...jumps, ...waits].flatMap(({ windowTicks }) => windowTicks ?? []).sort((a, b) => a - b),
  )
  for (const [index, otherTicks] of otherWindows.entries())
    if (windows[index] !== otherTicks) return (windows.at(index) ?? Infinity) > otherTicks
  return false
}

/**
 * The winning route with the widest tightest window that was found. `proof` is any winning inputs from `start`, and the
 * route uses the same items in the same order. If that window is under `smallestWindowTicks`, which makes it an error,
 * a second and larger search follows.
 */
export function* findWidestRoute(
  context: AnalysisContext,
  start: Player,
  proof: Uint8Array,
  smallestWindowTicks = 1,
): Generator<void, TimedRoute> {
  const contexts = new Map<Simulation, AnalysisContext>([[context.simulation, context]])
  const legs: PreparedLeg[] = []
  for (const leg of splitIntoLegs(context.simulation, start, proof)) {
    const variant = context.simulation.getVariant(leg.startState)
    if (!contexts.has(variant)) contexts.set(variant, new AnalysisContext(variant, context.effort))
    legs.push(prepareLeg(contexts.get(variant)!, leg))
    yield
  }
  const route = yield* assembleRoute(yield* searchLegs(legs))
  if ((route.tightestWindowTicks ?? Infinity) >= smallestWindowTicks) return route

  const retriedRoute = yield* assembleRoute(yield* searchLegs(legs, smallestWindowTicks))
  return isWider(route, retriedRoute) ? route : retriedRoute
}
