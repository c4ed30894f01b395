import { PICKUP } from '../level/cells'
import type { Point } from '../level/level'
import type { Player } from '../physics/player'
import type { Profile } from '../physics/profile'
import type { Simulation } from '../physics/simulation'
import { applyAbility, applyHeldAbilities, getNextRank, tryResizeBody } from './abilities'
import { createItemCellRule } from './item-cell-rule'
import { getItemIndex } from './item-index'
import { getPickupRank, hasItem, itemTable, setPickupRank } from './item-state'
import { defineMechanic } from './mechanic'

/** Collects the keys and abilities in `cell`, unless an ability's body does not fit where the player is. */
export function collectPickups(simulation: Simulation, player: Player, cell: Point): void {
  if (hasItem(player, cell)) return
  const entities = getItemIndex(simulation.world).getEntitiesAt(cell)
  const abilities = entities.filter(({ kind }) => kind === 'ability')
  if (abilities.length === 0) return setPickupRank(player, cell, 1)
  const before = simulation.getVariant(player)
  setPickupRank(player, cell, getNextRank(simulation, player, abilities))
  if (!tryResizeBody(player, before, simulation.getVariant(player))) setPickupRank(player, cell, 0)
}

function createProfileGetter({ base, world }: Simulation): (player: Player) => Profile {
  const { abilities } = getItemIndex(world)
  const profilesByRanks = new Map<string, Profile>()
  const profilesByEntries = new WeakMap<readonly number[], Profile>()
  function findProfile(player: Player): Profile {
    const key = abilities.map((ability) => getPickupRank(player, ability)).join()
    if (!profilesByRanks.has(key)) profilesByRanks.set(key, applyHeldAbilities(base.profile, world, player))
    return profilesByRanks.get(key)!
  }
  return (player) => {
    const entries = itemTable.getEntries(player)
    let profile = profilesByEntries.get(entries)
    if (!profile) profilesByEntries.set(entries, (profile = findProfile(player)))
    return profile
  }
}

/** Keys and abilities. Each is collected once, by overlap. An ability's values apply from the next tick. */
export const pickup = defineMechanic({
  id: 'pickup',
  cells: [],
  flags: PICKUP,
  preservesRunUp: true,

  simulate(simulation) {
    const { abilities } = getItemIndex(simulation.world)
    // Reports invalid values before play reaches them.
    for (const ability of abilities) applyAbility(simulation.profile, ability)
    return {
      onContact: (player) =>
        simulation.forEachOverlappedCell(player, PICKUP, (x, y) => collectPickups(simulation, player, { x, y })),
      ...(abilities.length > 0 && { getProfile: createProfileGetter(simulation) }),
    }
  },

  bound(context) {
    const { simulation, assumptions, nodes, recorder } = context
    const items = getItemIndex(simulation.world)
    return createItemCellRule(context, PICKUP, (x, y) => {
      recorder.addEdge(nodes.getTarget('item', x, y))
      // The trajectories are those of one profile. Only a caller that handles the item nodes can follow another.
      if (!assumptions && items.getEntitiesAt({ x, y }).some(({ kind }) => kind === 'ability'))
        recorder.expansion.isUnbounded = true
    })
  },
})
