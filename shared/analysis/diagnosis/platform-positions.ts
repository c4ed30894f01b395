import type { Vertex } from '../../level/polygon'
import { getShapeVertices } from '../../level/shapes'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { getMover, hasMovers } from '../route/rides'

/** Where a moving platform is when a run leaves it, takes off toward it, or lands on it. */
export interface PlatformPosition {
  moment: 'leaving' | 'approaching' | 'landing'
  outline: Vertex[]
}

/** The positions of the platforms at each change of ground in a replay of `inputs`. */
export function listPlatformPositions(
  simulation: Simulation,
  startState: Player,
  inputs: ArrayLike<number>,
): PlatformPosition[] {
  if (!hasMovers(simulation.world)) return []
  const positions: PlatformPosition[] = []
  function addPosition(moment: PlatformPosition['moment'], shapeIndex: number, state: Player): void {
    const mover = getMover(simulation, shapeIndex)
    if (!mover) return
    const offset = mover.getOffset(state)
    positions.push({ moment, outline: getShapeVertices(mover.shape).map(([x, y]) => [x + offset.x, y + offset.y]) })
  }

  const player = startState.clone()
  const lastGrounded = startState.clone()
  for (let tick = 0; tick < inputs.length; tick++) {
    simulation.step(player, inputs[tick])
    if (!player.grounded && player.outcome === 'playing') continue
    if (player.carrierIndex !== lastGrounded.carrierIndex) {
      addPosition('leaving', lastGrounded.carrierIndex, lastGrounded)
      if (player.tick > lastGrounded.tick + 1) addPosition('approaching', player.carrierIndex, lastGrounded)
      addPosition('landing', player.carrierIndex, player)
    }
    lastGrounded.copyFrom(player)
  }
  return positions
}
