import { ENTITY_TYPE_PROPERTY } from '../../level/entity-types'
import { ENTITY_KIND_PROPERTY } from '../common/typed-entities'
import type { MapProperties } from '../map/game-map'

/** Tiled saves the colour `#rrggbb` as `#ffrrggbb`. */
const removeOpaqueAlpha = (value: MapProperties[string]) =>
  typeof value === 'string' ? value.replace(/^#ff([\da-f]{6})$/, '#$1') : value

/** For an exported entity that has a type: its kind in place of its class, and its fields. Otherwise undefined. */
export function readTypedEntity(
  objectProperties: MapProperties,
): { types: string[]; properties: MapProperties } | undefined {
  const { [ENTITY_KIND_PROPERTY]: kind, ...properties } = objectProperties
  if (typeof kind !== 'string' || !(ENTITY_TYPE_PROPERTY in properties)) return undefined
  const entries = Object.entries(properties).map(([name, value]) => [name, removeOpaqueAlpha(value)])
  return { types: [kind], properties: Object.fromEntries(entries) }
}
