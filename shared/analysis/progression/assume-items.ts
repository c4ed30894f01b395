import { getCellKey } from '../../mechanics/item-index'
import type { Region } from '../../level/level'
import type { Presence } from '../../state-space/bound-rule'
import type { Bound } from '../bound/bound'
import type { Gate, ItemCatalogue, ItemEvent } from './item-catalogue'

export interface ItemAssumptions {
  getPresence(gate: Gate): Presence
  /** Whether trajectories end at the cell of `event`. The default is that none do. */
  isStopping?(event: ItemEvent): boolean
}

/** Changes the assumptions of `bound`, which keeps all that is not near a difference. Returns where those are. */
export function assumeItems(bound: Bound, { gates, events }: ItemCatalogue, assumed: ItemAssumptions): Region[] {
  const { presences, stoppingCells } = bound.model.assumptions!
  const regions: Region[] = []
  for (const gate of gates) {
    const presence = assumed.getPresence(gate)
    if (presences.get(gate.shapeIndex) === presence) continue
    presences.set(gate.shapeIndex, presence)
    regions.push(gate.region)
  }
  const cellEvents = events.flatMap((event) => ('cell' in event ? event : []))
  const stoppingKeys = new Set(
    cellEvents.filter((event) => assumed.isStopping?.(event)).map(({ cell }) => getCellKey(cell)),
  )
  for (const { cell, region } of cellEvents) {
    const key = getCellKey(cell)
    if (stoppingKeys.has(key) === stoppingCells.has(key)) continue
    if (!stoppingCells.delete(key)) stoppingCells.add(key)
    regions.push(region)
  }
  bound.updateAssumptions(regions)
  return regions
}
