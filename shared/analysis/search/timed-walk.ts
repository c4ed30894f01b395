import type { Player } from '../../physics/player'
import type { AnalysisContext } from './analysis-context'
import { getWaitInputs, getWalkInputs } from './walking'

/** The times of departure that are tried within one period. */
const DEPARTURE_COUNT = 5
const MAX_WAIT_SECONDS = 10

/**
 * Inputs that walk from `resting` toward `targetX` (profile units). If something that moves is in the way, they begin
 * with the wait after which the walk gets furthest. That costs far less than a search for each foothold beyond it.
 */
export function findTimedWalk({ simulation, timing }: AnalysisContext, resting: Player, targetX: number): number[] {
  if (!timing) return getWalkInputs(simulation, resting, targetX)
  const { tile, traits, tickRate } = simulation
  const [x, width] = [Math.min(resting.x, targetX), Math.abs(targetX - resting.x) + traits.width]
  const region = { x: x / tile, y: resting.y / tile, width: width / tile, height: resting.height / tile }
  const periodTicks = Math.min(MAX_WAIT_SECONDS * tickRate, Math.max(0, ...timing.getCycles(resting, region).periods))
  if (periodTicks === 0) return getWalkInputs(simulation, resting, targetX)

  const strideTicks = Math.ceil(periodTicks / DEPARTURE_COUNT)
  const direction = Math.sign(targetX - resting.x)
  const waiting = resting.clone()
  let best = { inputs: [] as number[], shortfall: Infinity }
  for (let waitTicks = 0; waitTicks < periodTicks; waitTicks += strideTicks) {
    const walk = getWalkInputs(simulation, waiting, targetX)
    const player = waiting.clone()
    for (const buttons of walk) simulation.step(player, buttons)
    const shortfall = (targetX - player.x) * direction
    if (shortfall < best.shortfall) best = { inputs: [...Array<number>(waitTicks).fill(0), ...walk], shortfall }
    if (shortfall <= 0 || getWaitInputs(simulation, waiting, strideTicks).length < strideTicks) break
    for (let tick = 0; tick < strideTicks; tick++) simulation.step(waiting, 0)
  }
  return best.inputs
}
