import type { Obstacle } from '../physics/obstacle-index'
import type { Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'

/** In cells. A search tells times apart only this near to a shape that changes. */
const TIMING_MARGIN = 1.5

/** Returns a function that hashes the keys of the obstacles near a player. `getKey` is 0 for one that does not count. */
export function createNearbyHash(
  { world, tile, traits }: Simulation,
  getKey: (obstacle: Obstacle, player: Player, quantumTicks: number) => number,
): (player: Player, quantumTicks: number) => number {
  const candidates: Obstacle[] = []
  return (player, quantumTicks) => {
    const count = world.obstacles.collect(
      player.x / tile - TIMING_MARGIN,
      (player.x + traits.width) / tile + TIMING_MARGIN,
      player.y / tile - TIMING_MARGIN,
      (player.y + player.height) / tile + TIMING_MARGIN,
      candidates,
    )
    let hash = 0
    for (let index = 0; index < count; index++) {
      const obstacle = candidates[index]
      if (obstacle.isStatic) continue
      const factor = Math.imul(obstacle.shapeIndex + 1, 0x9e3779b1) | 1
      hash = (hash + Math.imul(factor, getKey(obstacle, player, quantumTicks))) | 0
    }
    return hash
  }
}
