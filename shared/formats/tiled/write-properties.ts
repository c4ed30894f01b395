import type { Entity } from '../../level/entities'
import { getEntityTypeName, type EntityType, type FieldType } from '../../level/entity-types'
import type { Point } from '../../level/level'
import { ENTITY_KIND_PROPERTY, listFieldValues } from '../common/typed-entities'
import { encodeEntityProperties } from '../map/component-properties'

export interface TiledOutputProperty {
  name: string
  type: string
  value: string | number | boolean
}

export interface TiledOutputObject {
  id: number
  polygon?: Point[]
  polyline?: Point[]
  properties?: TiledOutputProperty[]
  [attribute: string]: unknown
}

export function createProperties(
  values: Readonly<Record<string, TiledOutputProperty['value']>> = {},
): TiledOutputProperty[] | undefined {
  const getPropertyType = (value: TiledOutputProperty['value']) => {
    if (typeof value !== 'number') return typeof value === 'string' ? 'string' : 'bool'
    const isInt32 = value === (value | 0)
    return isInt32 ? 'int' : 'float'
  }
  const list = Object.entries(values).map(([name, value]) => ({ name, type: getPropertyType(value), value }))
  return list.length ? list : undefined
}

/** The types that a value alone does not determine. */
const TILED_TYPES: Partial<Record<FieldType, string>> = { number: 'float', color: 'color' }

export function createEntityProperties(
  entity: Entity,
  types: readonly EntityType[],
): TiledOutputProperty[] | undefined {
  const values = encodeEntityProperties(entity)
  if (getEntityTypeName(entity) === undefined) return createProperties(values)
  const typesByName = new Map(listFieldValues(entity, types).map(([{ name, type }]) => [name, TILED_TYPES[type]]))
  return createProperties({ ...values, [ENTITY_KIND_PROPERTY]: entity.kind })?.map((property) => ({
    ...property,
    type: typesByName.get(property.name) ?? property.type,
  }))
}
