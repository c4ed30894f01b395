import { getItemColor, type Entity } from '../level/entities'
import type { Point } from '../level/level'
import type { Player } from '../physics/player'
import { declareTable } from '../physics/state-tables'
import type { World } from '../physics/world'
import { getCellKey, getItemIndex } from './item-index'

/** All that a player has collected, switched, opened and broken. */
export const itemTable = declareTable({ isSearchKey: true })

// A key of `itemTable` is an index times FIELD_COUNT plus one of these. The index is a cell's key, except as noted.
/** The value orders the abilities, and is otherwise 1. */
const PICKUP_FIELD = 0
const COIN_FIELD = 1
/** The index is 0. */
const COIN_COUNT_FIELD = 2
/** The index is the key of the first switch of the colour, times SWITCHES_PER_CELL, plus its index in its cell. */
const SWITCH_FIELD = 3
/** The index is a shape's. */
const REMOVED_SHAPE_FIELD = 4
const FIELD_COUNT = 5
const SWITCHES_PER_CELL = 1024

const getKey = (field: number, index: number): number => index * FIELD_COUNT + field

export function copyItemState(source: Player, target: Player): void {
  itemTable.clear(target)
  itemTable.forEach(source, (key, value) => itemTable.set(target, key, value))
}

/** 0 if the keys and abilities in `cell` are not collected. Abilities apply in ascending order of it. */
export const getPickupRank = (player: Player, cell: Point): number =>
  itemTable.get(player, getKey(PICKUP_FIELD, getCellKey(cell)))

export const setPickupRank = (player: Player, cell: Point, rank: number): void =>
  itemTable.set(player, getKey(PICKUP_FIELD, getCellKey(cell)), rank)

/** Whether the keys and abilities in `cell` have been collected. */
export const hasItem = (player: Player, cell: Point): boolean => getPickupRank(player, cell) > 0

/** The keys and abilities that have been collected, including keys that are spent. */
export function listHeldItems(world: World, player: Player): Entity[] {
  const { keys, abilities } = getItemIndex(world)
  return [...keys, ...abilities].filter((item) => hasItem(player, item))
}

/** Whether a lock has been opened, or a block broken. */
export const isShapeRemoved = (player: Player, shapeIndex: number): boolean =>
  itemTable.get(player, getKey(REMOVED_SHAPE_FIELD, shapeIndex)) !== 0

export const removeShape = (player: Player, shapeIndex: number): void =>
  itemTable.set(player, getKey(REMOVED_SHAPE_FIELD, shapeIndex), 1)

/** The keys of `color` that have been collected and not spent. */
export function getKeyCount(world: World, player: Player, color: string): number {
  let count = 0
  for (const key of getItemIndex(world).keys) if (getItemColor(key) === color && hasItem(player, key)) count++
  for (let index = 0; count > 0 && index < world.shapes.length; index++) {
    const { lock } = world.shapes[index]
    if (lock?.consumesKey && lock.color === color && isShapeRemoved(player, index)) count--
  }
  return count
}

function getSwitchKey(world: World, color: string): number | null {
  const items = getItemIndex(world)
  const first = items.getFirstSwitch(color)
  if (!first) return null
  return getKey(SWITCH_FIELD, getCellKey(first) * SWITCHES_PER_CELL + items.getEntitiesAt(first).indexOf(first))
}

export function isSwitchOn(world: World, player: Player, color: string): boolean {
  const key = getSwitchKey(world, color)
  return key !== null && itemTable.get(player, key) !== 0
}

export function setSwitch(world: World, player: Player, color: string, isOn: boolean): void {
  const key = getSwitchKey(world, color)
  if (key !== null) itemTable.set(player, key, Number(isOn))
}

/** It stops growing at `ItemIndex.maxRequiredCoins`. */
export const getCoinCount = (player: Player): number => itemTable.get(player, getKey(COIN_COUNT_FIELD, 0))

export const hasCountedCoin = (player: Player, cell: Point): boolean =>
  itemTable.get(player, getKey(COIN_FIELD, getCellKey(cell))) !== 0

/** Counts the coins in `cell`, unless the player has them or has enough for every goal. */
export function countCoins(world: World, player: Player, cell: Point): void {
  const items = getItemIndex(world)
  if (getCoinCount(player) >= items.maxRequiredCoins || hasCountedCoin(player, cell)) return
  const count = items.getEntitiesAt(cell).filter(({ kind }) => kind === 'coin').length
  itemTable.set(player, getKey(COIN_FIELD, getCellKey(cell)), 1)
  itemTable.set(player, getKey(COIN_COUNT_FIELD, 0), getCoinCount(player) + count)
}
