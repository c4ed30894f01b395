import { expandRegion } from '../../level/geometry'
import { getPolygonBounds } from '../../level/polygon'
import { getLeastCommonMultiple } from '../../numbers'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { Hop } from './best-hop'
import { hasMovers, listMoversIn } from './rides'
import { TimingWindowEvaluator, type MeasuredWait } from './timing-window-evaluator'
import { findWaits, isAtRest } from './waits'

/** A longer common period of the movers is not waited out. */
const MAX_PERIOD_SECONDS = 60

/** The hops after the one at `index`, up to the player's next rest. A hop that rests midway is the last. */
function listChainedHops(simulation: Simulation, hops: readonly Hop[], index: number): Hop[] {
  const chained: Hop[] = []
  for (let next = index + 1; next < hops.length && !isAtRest(hops[next].evaluator.startState); next++) {
    const { evaluator, inputs } = hops[next]
    chained.push(hops[next])
    if (findWaits(simulation, evaluator.startState, inputs).length > 0) break
  }
  return chained
}

/** The periods, in ticks, of the movers whose paths come near the trajectory of `inputs` from `start`. */
function listMoverPeriods(simulation: Simulation, start: Player, inputs: readonly number[]): number[] {
  const player = start.clone()
  const feetPositions = inputs.map((buttons): [number, number] => {
    simulation.step(player, buttons)
    const { x, y } = simulation.getFeetPosition(player)
    return [x, y]
  })
  const bodySize = Math.max(simulation.traits.width, player.height) / simulation.tile
  const region = expandRegion(getPolygonBounds(feetPositions), bodySize + 1)
  return listMoversIn(simulation, region).map(({ timeline }) => timeline.periodTicks)
}

/**
 * The exact windows of the departures in `inputs`, which belong to the hop at `index`. A departure must suit every hop
 * that follows without a rest. Each hop is in one such chain, so the cost is linear in the length of the route.
 */
export function measureChainDepartures(hops: readonly Hop[], index: number, inputs: readonly number[]): MeasuredWait[] {
  const { evaluator } = hops[index]
  const { context, startState } = evaluator
  const { simulation } = context
  if (!hasMovers(simulation.world)) return []
  // Leaving at once is a departure too: a mover several hops later may depend on it.
  const leavesAtOnce = isAtRest(startState) && inputs[0] > 0
  if (!leavesAtOnce && findWaits(simulation, startState, inputs).length === 0) return []

  const chained = listChainedHops(simulation, hops, index)
  const chainInputs = [...inputs, ...chained.flatMap((hop) => [...hop.leadIn, ...hop.inputs])]
  const periods = listMoverPeriods(simulation, startState, chainInputs)
  const waits = findWaits(simulation, startState, chainInputs)
  if (leavesAtOnce && periods.length > 0) waits.unshift({ startTick: 0, endTick: 0 })

  const maxPeriodTicks = MAX_PERIOD_SECONDS * simulation.tickRate
  const commonTicks = periods.reduce((a, b) => (a > maxPeriodTicks ? a : getLeastCommonMultiple(a, b)), 1)
  const options = { isExact: true, periodTicks: commonTicks > maxPeriodTicks ? 0 : commonTicks }
  const lastLanding = chained.at(-1)?.evaluator.landing
  const landing = lastLanding ? { ...lastLanding, isGoal: true, isMissed: () => false } : evaluator.landing
  const chainEvaluator = new TimingWindowEvaluator(context, startState, landing)
  return waits.flatMap((wait, waitIndex) => {
    if (wait.endTick >= inputs.length) return []
    const { tickCount } = chainEvaluator.measureDepartureWindow(chainInputs, wait, waits.at(waitIndex + 1), options)
    return wait.endTick === 0 && tickCount === Infinity ? [] : { ...wait, tickCount }
  })
}
