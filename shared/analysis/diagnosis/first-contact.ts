import { intersectRegions } from '../../level/geometry'
import type { Region } from '../../level/level'
import type { Simulation } from '../../physics/simulation'
import { getFeetCell } from '../../playtest/runs'
import { getFootholdAt } from '../report/report'
import type { ReachabilityQuestion } from './nearest-miss'

export interface Contact<Item> {
  item: Item
  /** The run stands on a proved foothold again after it. */
  isPassable: boolean
}

/**
 * Replays `inputs` in `simulation`, whose level lacks some obstacles, and returns the first of `items` that the body
 * touches after a proved foothold. If that happens several times, it is the last.
 */
export function findFirstContact<Item>(
  { start, report }: ReachabilityQuestion,
  simulation: Simulation,
  inputs: Uint8Array,
  items: readonly { item: Item; region: Region }[],
): Contact<Item> | null {
  const { tile, traits } = simulation
  const player = simulation.spawn(start)
  let contact: Contact<Item> | null = null
  for (const buttons of inputs) {
    simulation.step(player, buttons)
    const body = { x: player.x / tile, y: player.y / tile, width: traits.width / tile, height: player.height / tile }
    const touched = items.find(({ region }) => intersectRegions(region, body))
    if (touched && (!contact || contact.isPassable)) contact = { item: touched.item, isPassable: false }
    if (touched || !contact || !player.grounded) continue
    const { x, y } = getFeetCell(simulation, player)
    if (getFootholdAt(report, x, y)?.status === 'reachable') contact.isPassable = true
  }
  return contact
}
