import { groupElements } from './element-groups'
import type { MapRules } from './rules'
import type { GuessedMap } from './to-level/build-level'
import { getSourceId, isPathMissing } from './to-level/element-plan'

export interface MissingPath {
  /** The key in `MapRules.paths`. */
  sourceId: string
  label: string
  isEnemy: boolean
}

/** The elements that move, and whose path neither the map nor `rules` give. Enemies are last. */
export function listMissingPaths({ elements, map }: GuessedMap, rules: MapRules): MissingPath[] {
  const missingPaths = new Map<string, MissingPath>()
  for (const group of groupElements(elements, rules))
    for (const element of group.elements) {
      const sourceId = getSourceId(group, element)
      const isSwitchedOnly = element.elementType.motion?.path === 'none'
      if (!isPathMissing(group, element) || isSwitchedOnly || Object.hasOwn(rules.paths ?? {}, sourceId)) continue
      const box = element.object?.box
      const position = box && [(box.x - map.bounds.x) / map.tileWidth, (box.y - map.bounds.y) / map.tileHeight]
      const label = position ? `${group.label} at ${position.map(Math.floor).join(', ')}` : group.label
      missingPaths.set(sourceId, { sourceId, label, isEnemy: group.role === 'enemy' })
    }
  return [...missingPaths.values()].sort((a, b) => Number(a.isEnemy) - Number(b.isEnemy))
}
