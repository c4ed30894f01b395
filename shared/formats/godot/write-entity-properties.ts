import type { Entity } from '../../level/entities'
import { listFieldProperties, type EntityType, type FieldType, type FieldValue } from '../../level/entity-types'
import { listFieldValues } from '../common/typed-entities'
import { encodeEntityProperties } from '../map/component-properties'
import { createColour, createConstructorCall, GodotFloat, type GodotOutputValue } from './write-text'

function convertFieldValue(type: FieldType, value: FieldValue): GodotOutputValue {
  if (typeof value === 'object') return createConstructorCall('Vector2i', value.x, value.y)
  if (type === 'number') return new GodotFloat(Number(value))
  return type === 'color' ? createColour(String(value)) : value
}

/** The `properties` metadata of a marker. The fields of its entity type have Godot's types. */
export function createEntityMetadata(entity: Entity, types: readonly EntityType[]): Map<string, GodotOutputValue> {
  const properties = new Map<string, GodotOutputValue>(Object.entries(encodeEntityProperties(entity)))
  for (const [field, value] of listFieldValues(entity, types)) {
    for (const name of listFieldProperties(field)) properties.delete(name)
    properties.set(field.name, convertFieldValue(field.type, value))
  }
  return properties
}
