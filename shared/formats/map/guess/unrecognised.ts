import type { MapElement } from '../elements'
import { getDeclaredRole } from './classify-layer'
import { normaliseName } from './keywords'

/** Scenery in a tile layer, but often a spring, a platform or a ladder as an entity. */
const AMBIGUOUS_SCENERY_PATTERN = /\b(mushroom|cloud|vine|flower)s?\b/
const INERT_NAME_PATTERN = /\b(text|label|hint|prompt|tutorial|dialog\w*|camera|music|sound)s?\b/

/** Whether the game probably creates an entity from the object, though nothing says what kind. */
function isUnknownEntity({ object, hint, isDecoration, isUnclassified }: MapElement): boolean {
  if (!object) return false
  const names = [...object.types, object.name].map(normaliseName)
  if (names.some((name) => INERT_NAME_PATTERN.test(name))) return false
  const isTyped = object.types.length > 0 || (object.name !== '' && !object.isDrawn)
  if (isDecoration) return isTyped && AMBIGUOUS_SCENERY_PATTERN.test(normaliseName(hint?.text ?? ''))
  return isUnclassified === true && isTyped
}

/** Gives the role `unrecognised` to the ignored objects that have behaviour. */
export function markUnrecognised(elements: readonly MapElement[]): void {
  for (const element of elements) {
    const { object, role, layer, isDestination } = element
    if (!object || role !== 'ignored' || isDestination) continue
    if (getDeclaredRole(object.properties) ?? getDeclaredRole(layer.properties)) continue
    if (!(object.hasBehaviour ?? isUnknownEntity(element))) continue
    element.role = 'unrecognised'
    element.reason = object.hasBehaviour ? 'a script acts on contact with it' : 'an entity with no telling name'
  }
}
