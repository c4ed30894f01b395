import { getItemColor, type Entity } from '../level/entities'
import type { Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'
import { countCoins, setSwitch } from './item-state'
import { collectPickups } from './pickup'

/**
 * Gives a player who is at rest the keys, abilities and coins among `entities`, and turns on the colours of the
 * switches among them. The air moves of the abilities are available at once.
 */
export function grantItems(simulation: Simulation, player: Player, entities: readonly Entity[]): void {
  const { world } = simulation
  for (const entity of entities) {
    if (entity.kind === 'key' || entity.kind === 'ability') collectPickups(simulation, player, entity)
    else if (entity.kind === 'switch') setSwitch(world, player, getItemColor(entity), true)
    else if (entity.kind === 'coin') countCoins(world, player, entity)
  }
  const { airMoves, dashesLeft } = simulation.getVariant(player).motion.createPlayer()
  Object.assign(player, { airMoves, dashesLeft })
}
