import { getDirectionButton, RUN } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import type { AnalysisContext } from './analysis-context'
import { brakeToRest, isInModelledPlay } from './walking'

/** The lengths of the walks that are tried, each in both directions. */
const WALK_SECONDS = [0.25, 0.5, 0.8, 1.2]
const MAX_WAIT_SECONDS = 10

/** Whether something that moves kills `resting`, if that player stands still for one of its loops. */
function isThreatened({ simulation, timing }: AnalysisContext, resting: Player): boolean {
  const { tile, tickRate, traits } = simulation
  const region = { x: resting.x / tile, y: resting.y / tile, width: traits.width / tile, height: resting.height / tile }
  const waitTicks = Math.min(MAX_WAIT_SECONDS * tickRate, Math.max(0, ...timing!.getCycles(resting, region).periods))
  const player = resting.clone()
  for (let tick = 0; tick < waitTicks && player.grounded && player.outcome === 'playing'; tick++)
    simulation.step(player, 0)
  return player.outcome === 'dead'
}

/**
 * Inputs that take `arrival` to rest on `span`, out of the way of every saw and crusher. Null if `braked`, which is
 * `arrival` stopped at once, is already safe, or if no such inputs are found.
 */
export function findSaferRest(
  context: AnalysisContext,
  span: BoundNode,
  arrival: Player,
  braked: Player,
): number[] | null {
  const { simulation, estimator, bound, scope } = context
  if (!context.timing || !isThreatened(context, braked)) return null
  const forward = Math.sign(arrival.vx) || 1
  for (const seconds of WALK_SECONDS)
    for (const direction of [forward, -forward]) {
      const buttons = getDirectionButton(direction) | (simulation.traits.buttons & RUN)
      const walk = Array<number>(Math.ceil(seconds * simulation.tickRate)).fill(buttons)
      const player = arrival.clone()
      const isWalkSafe = walk.every(() => {
        simulation.step(player, buttons)
        return player.grounded && isInModelledPlay(simulation, player)
      })
      const braking = isWalkSafe && brakeToRest(simulation, estimator, player)
      if (!braking || bound.nodes.findFloorUnder(player) !== span || scope?.contains(player) === false) continue
      if (!isThreatened(context, player)) return [...walk, ...braking]
    }
  return null
}
