import { getItemColor, type Entity } from '../../level/entities'
import { isSamePoint } from '../../level/geometry'
import { grantItems } from '../../mechanics/grant-items'
import { getItemIndex } from '../../mechanics/item-index'
import { removeShape } from '../../mechanics/item-state'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import type { Report, Verdict } from '../report/report'

export const getItemVerdict = ({ items }: Report, item: Entity): Verdict | undefined =>
  items.find((verdict) => verdict.kind === item.kind && isSamePoint(verdict, item))

/**
 * `player` with every key and ability that `report` proves, and with the doors of those keys open. One run may not be
 * able to hold all of that, so a jump that this player misses is missed by at least as much in any run.
 */
export function grantProvedItems(simulation: Simulation, report: Report, player: Player): Player {
  const { world } = simulation
  const isProved = (item: Entity) => getItemVerdict(report, item)?.status === 'reachable'
  const { keys, abilities } = getItemIndex(world)
  const holder = player.clone()
  grantItems(simulation, holder, [...keys, ...abilities].filter(isProved))
  const colors = new Set(keys.filter(isProved).map(getItemColor))
  for (const [index, { lock }] of world.shapes.entries()) if (lock && colors.has(lock.color)) removeShape(holder, index)
  return holder
}
