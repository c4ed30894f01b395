import { getItemColor } from '../../level/entities'
import { getItemIndex } from '../../mechanics/item-index'
import { isSwitchOn, itemTable } from '../../mechanics/item-state'
import { JUMP } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { World } from '../../physics/world'
import { getDistanceBetween, type PositionBounds } from '../../state-space/position-bounds'
import { getPlayerBounds } from '../search/search-problem'

/** In cells. A longer move in one tick is a teleport. */
const MAX_MOVE_PER_TICK = 2
/** In cells, to each side of where the proof touches an item. */
const AIM_MARGIN = 0.25

/** A part of a proof that ends on the ground after an item has acted, or with the win. */
export interface RouteLeg {
  startState: Player
  inputs: Uint8Array
  endState: Player
  /** Where the item is touched. Null for the last leg. */
  aim: PositionBounds | null
}

/** Splits `proof`, which may go back and forth for items, into legs that each lead to one. */
export function splitIntoLegs(simulation: Simulation, start: Player, proof: Uint8Array): RouteLeg[] {
  const hasTeleporters = getItemIndex(simulation.world).teleporters.length > 0
  const legs: RouteLeg[] = []
  const player = start.clone()
  let startTick = 0
  let aim: PositionBounds | null = null
  const endLeg = (endTick: number) => {
    const startState = legs.at(-1)?.endState ?? start
    legs.push({ startState, inputs: proof.subarray(startTick, endTick), endState: player.clone(), aim })
    startTick = endTick
    aim = null
  }
  for (let tick = 0; tick < proof.length; tick++) {
    const [items, before] = [itemTable.getEntries(player), getPlayerBounds(simulation, player)]
    simulation.step(player, proof[tick])
    const hasTeleported =
      hasTeleporters && getDistanceBetween(before, getPlayerBounds(simulation, player)) > MAX_MOVE_PER_TICK
    if (hasTeleported || itemTable.getEntries(player) !== items)
      aim ??= { ...before, x0: before.x0 - AIM_MARGIN, x1: before.x1 + AIM_MARGIN }
    const splitsHeldJump = proof[tick] & proof[tick + 1] & JUMP
    if (aim && player.grounded && player.outcome === 'playing' && !splitsHeldJump) endLeg(tick + 1)
  }
  aim = null
  endLeg(proof.length)
  return legs
}

export const hasSameSwitches = (world: World, player: Player, other: Player): boolean =>
  getItemIndex(world)
    .switches.map(getItemColor)
    .every((color) => isSwitchOn(world, player, color) === isSwitchOn(world, other, color))

/** Whether `player` has collected and opened all that `reference` has, and has the same switches on. */
export function hasItemsOf(world: World, player: Player, reference: Player): boolean {
  const entries = itemTable.getEntries(reference)
  if (itemTable.getSize(player) < itemTable.getSize(reference)) return false
  for (let index = 0; index < entries.length; index += 2) if (itemTable.get(player, entries[index]) === 0) return false
  return hasSameSwitches(world, player, reference)
}
