import { encodeFieldValue, ENTITY_TYPE_PROPERTY, type FieldValue } from '../../level/entity-types'
import type { MapProperties } from '../map/game-map'
import type { SceneNode } from './read-nodes'
import { GodotConstructorCall, type GodotValue } from './resource-text'

const formatChannel = (channel: number) =>
  Math.round(channel * 255)
    .toString(16)
    .padStart(2, '0')

function convertToFieldValue(value: GodotValue): FieldValue | undefined {
  if (typeof value !== 'object') return value
  if (!(value instanceof GodotConstructorCall)) return undefined
  const numbers = value.args.map(Number)
  if (value.type === 'Color') return `#${numbers.slice(0, 3).map(formatChannel).join('')}`
  return value.type === 'Vector2i' ? { x: numbers[0], y: numbers[1] } : undefined
}

/** The inverse of `createEntityMetadata`. Undefined unless `node` is an exported entity that has a type. */
export function readTypedEntityMetadata(node: SceneNode): { text?: string; properties: MapProperties } | undefined {
  const metadata = node.properties.get('metadata/properties')?.value
  if (!(metadata instanceof Map) || !metadata.has(ENTITY_TYPE_PROPERTY)) return undefined
  const entries = [...metadata].flatMap(([name, value]) => {
    const fieldValue = convertToFieldValue(value)
    return fieldValue === undefined ? [] : Object.entries(encodeFieldValue(name, fieldValue))
  })
  const text = node.properties.get('metadata/text')?.value
  return { text: typeof text === 'string' ? text : undefined, properties: Object.fromEntries(entries) }
}
