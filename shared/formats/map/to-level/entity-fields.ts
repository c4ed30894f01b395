import { DEFAULT_ITEM_COLOR, type Entity, type EntityKind } from '../../../level/entities'
import { decodeEntityFields } from '../component-properties'
import type { MapElement } from '../elements'
import { findAbilityName, listItemNames } from '../guess/item-names'
import { findFlag, findPositiveNumber, findProperty } from '../properties'

type EntityFields = Omit<Entity, 'kind' | 'x' | 'y'>

const REQUIRED_COINS_PATTERN =
  /^((required|requires|needed|needs|min) (coin|gem|star)s?|(coin|gem|star)s? (required|needed))$/

/** The fields that a game's own names and properties imply. */
function guessEntityFields(kind: EntityKind, element: MapElement): EntityFields {
  const { color, requiresKey, condition, elementType } = element
  const { properties } = elementType
  if (kind === 'key') return color ? { color } : {}
  if (kind === 'switch') {
    const once = findFlag(properties, /^(one (shot|time)|single use)$/)
    return { ...(color && { color }), ...(once && { once }) }
  }
  if (kind === 'ability') {
    const text = findAbilityName(listItemNames(element))
    return text ? { text } : {}
  }
  if (kind !== 'goal') return {}
  const count = Math.ceil(findPositiveNumber(properties, REQUIRED_COINS_PATTERN) ?? 0)
  const needsAll =
    findProperty(properties, REQUIRED_COINS_PATTERN) === 'all' || findFlag(properties, /\ball (coin|gem|star)s\b/)
  const requiredCoins = element.requiredCoins ?? (needsAll ? 'all' : Number.isSafeInteger(count) && count)
  return {
    ...(requiredCoins && { requiredCoins }),
    ...(requiresKey && { requiredKey: color ?? DEFAULT_ITEM_COLOR }),
    ...(condition && { condition }),
  }
}

/** The name, the properties and the fields of the entity of `kind` that `element` becomes. */
export function readEntityFields(kind: EntityKind, element: MapElement): EntityFields {
  const { object, isExportedItem } = element
  const text = object?.name || (kind === 'object' && object?.types.find((type) => type !== kind))
  const declared = decodeEntityFields(kind, object?.properties ?? {})
  const guessed = isExportedItem ? {} : guessEntityFields(kind, element)
  // The guessed colour is the declared one in the form that its doors have too.
  return { ...(text && { text }), ...guessed, ...declared, ...(guessed.color && { color: guessed.color }) }
}
