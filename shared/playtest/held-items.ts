import { getItemColor } from '../level/entities'
import { getItemGroupId } from '../level/item-groups'
import { grantItems } from '../mechanics/grant-items'
import { getItemIndex } from '../mechanics/item-index'
import {
  copyItemState,
  countCoins,
  getPickupRank,
  hasCountedCoin,
  isShapeRemoved,
  isSwitchOn,
  itemTable,
  removeShape,
  setPickupRank,
  setSwitch,
} from '../mechanics/item-state'
import type { Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'
import type { World } from '../physics/world'
import { spawnBodyNear, transferBody, type PlaytestBody } from './body'
import type { Point } from '../level/level'

/** What a player is given on spawning: the item groups with these ids, or all that an earlier state held. */
export type SpawnItems = { groupIds: readonly string[] } | { heldBy: Player }

/** Like `spawnBodyNear`, with `items`. The body has the size and the air moves that its abilities give. */
export function spawnBodyWithItems(simulation: Simulation, cell: Point, items: SpawnItems): PlaytestBody | null {
  const body = spawnBodyNear(simulation, cell)
  if (!body || ('heldBy' in items ? !itemTable.getSize(items.heldBy) : !items.groupIds.length)) return body
  const state = body.state.clone()
  if ('heldBy' in items) copyItemState(items.heldBy, state)
  const groupIds = 'groupIds' in items ? items.groupIds : []
  grantItems(
    simulation,
    state,
    simulation.world.entities.filter((entity) => groupIds.includes(getItemGroupId(entity) ?? '')),
  )
  // Without a token, the body is fitted to the simulation again.
  return transferBody(simulation, { ...body, state, simulationToken: {} })
}

/**
 * Pairs the elements of a list before and after an edit. An element that was replaced is paired with the replacement of
 * the same ordinal, unless the edit also added or removed some.
 */
function pairElements<Element>(before: readonly Element[], after: readonly Element[]): [Element, Element][] {
  const [beforeSet, afterSet] = [new Set(before), new Set(after)]
  const removed = before.filter((element) => !afterSet.has(element))
  const added = after.filter((element) => !beforeSet.has(element))
  const keptPairs = before
    .filter((element) => afterSet.has(element))
    .map((element): [Element, Element] => [element, element])
  return removed.length === added.length
    ? [...keptPairs, ...removed.map((element, index): [Element, Element] => [element, added[index]])]
    : keptPairs
}

/**
 * Item state is stored by cell and by shape index, which an edit changes. Returns a function that converts a player of
 * `before` to one of `after`, or returns the same player if nothing differs.
 */
export function createItemStateMapper(before: World, after: World): (player: Player) => Player {
  const [from, to] = [getItemIndex(before), getItemIndex(after)]
  const pickupPairs = [...pairElements(from.keys, to.keys), ...pairElements(from.abilities, to.abilities)]
  const coinPairs = to.maxRequiredCoins > 0 ? pairElements(from.coins, to.coins) : []
  const listRemovable = ({ shapes }: World) => shapes.filter(({ lock, breakable }) => lock || breakable)
  const shapeIndexPairs = pairElements(listRemovable(before), listRemovable(after)).map(([old, current]) => [
    before.shapes.indexOf(old),
    after.shapes.indexOf(current),
  ])
  const colours = new Set(to.switches.map(getItemColor))

  function convertItemState(player: Player): Player {
    const mapped = player.clone()
    itemTable.clear(mapped)
    for (const [old, current] of pickupPairs) setPickupRank(mapped, current, getPickupRank(player, old))
    for (const [old, current] of coinPairs) if (hasCountedCoin(player, old)) countCoins(after, mapped, current)
    for (const [old, current] of shapeIndexPairs) if (isShapeRemoved(player, old)) removeShape(mapped, current)
    for (const colour of colours) setSwitch(after, mapped, colour, isSwitchOn(before, player, colour))
    return mapped
  }

  // Thousands of frames share each list of entries. Null marks one that the edit leaves as it is.
  const convertedByEntries = new Map<readonly number[], Player | null>()
  return (player) => {
    const entries = itemTable.getEntries(player)
    if (!convertedByEntries.has(entries)) {
      const converted = convertItemState(player)
      convertedByEntries.set(entries, String(itemTable.getEntries(converted)) === String(entries) ? null : converted)
    }
    const converted = convertedByEntries.get(entries)
    if (!converted) return player
    const mapped = player.clone()
    copyItemState(converted, mapped)
    return mapped
  }
}
