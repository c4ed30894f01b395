import { getAbilityName, getItemColor, type Entity } from './entities'
import { capitaliseFirstLetter } from '../text-format'

/** Items that are interchangeable: the keys or the switches of one colour, or the abilities of one name. */
export interface ItemGroup {
  /** Unchanged by edits that keep the kind and the name. */
  id: string
  /** As in "Red key". */
  label: string
  entities: Entity[]
}

/** Returns undefined for an entity that is no key, switch or ability. */
export function getItemGroupId(entity: Entity): string | undefined {
  const { kind } = entity
  if (kind === 'ability') return `${kind} ${getAbilityName(entity)}`
  return kind === 'key' || kind === 'switch' ? `${kind} ${getItemColor(entity)}` : undefined
}

export const formatItemLabel = (item: Entity): string =>
  item.kind === 'ability' ? getAbilityName(item) : `${capitaliseFirstLetter(getItemColor(item))} ${item.kind}`

/** In the order of each group's first entity. */
export function listItemGroups(entities: readonly Entity[]): ItemGroup[] {
  const groups = new Map<string, ItemGroup>()
  for (const entity of entities) {
    const id = getItemGroupId(entity)
    if (id === undefined) continue
    if (!groups.has(id)) groups.set(id, { id, label: formatItemLabel(entity), entities: [] })
    groups.get(id)!.entities.push(entity)
  }
  return [...groups.values()]
}
