import type { Shape } from '../level/shapes'
import { remapCrumbleState } from '../mechanics/crumble'
import { remapPathTriggers } from '../mechanics/mover'
import type { Player } from '../physics/player'

/** What the clock, the carrier and the timers of a player refer to. */
export interface TimeBase {
  readonly shapes: readonly Shape[]
  readonly tickRate: number
}

/** Converts the timed state of `player` after an edit of the shapes, or to another tick rate. */
export function remapTimedState(player: Player, before: TimeBase, after: TimeBase): void {
  const mapTick = (tick: number) => Math.round((tick * after.tickRate) / before.tickRate)
  const mapIndex = (index: number) => {
    const keptIndex = after.shapes.indexOf(before.shapes[index])
    // An edit replaces a shape at its index.
    return keptIndex < 0 && after.shapes.length === before.shapes.length ? index : keptIndex
  }
  player.tick = mapTick(player.tick)
  const carrierIndex = player.carrierIndex < 0 ? -1 : mapIndex(player.carrierIndex)
  player.carrierIndex = after.shapes[carrierIndex]?.path ? carrierIndex : -1
  remapCrumbleState(player, mapIndex, mapTick)
  remapPathTriggers(player, mapIndex, mapTick)
}
