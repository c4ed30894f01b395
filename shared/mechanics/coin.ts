import { COIN } from '../level/cells'
import { createItemCellRule } from './item-cell-rule'
import { countCoins } from './item-state'
import { defineMechanic } from './mechanic'

/** Collected by overlap. It is part of the player's state only where a goal counts coins: see `Simulation.forEachCoin`. */
export const coin = defineMechanic({
  id: 'coin',
  cells: [],
  flags: COIN,
  preservesRunUp: true,

  simulate(simulation) {
    const { world } = simulation
    if (!world.needsAllCoins && !world.entities.some(({ kind, requiredCoins }) => kind === 'goal' && requiredCoins))
      return {}
    return { onContact: (player) => simulation.forEachCoin(player, (x, y) => countCoins(world, player, { x, y })) }
  },

  bound: (context) => createItemCellRule(context, COIN, context.recorder.addCoinEdge),
})
