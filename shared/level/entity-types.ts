import { dequal } from 'dequal'
import { CELL_ROLES, type Entity, type EntityKind } from './entities'
import { getBoundsRegion } from './geometry'
import { containsPoint, type Level, type Point } from './level'

// An entity of a project's type stores its type's name and its fields in `properties`, and its role as `kind` and
// `cellRole`. A level is therefore complete without the type, which `applyEntityTypes` uses only to update it.

export const ENTITY_TYPE_PROPERTY = 'entityType'

export const ENTITY_ROLES = [
  ...(['none', 'coin', 'goal', 'checkpoint'] as const),
  ...CELL_ROLES,
  ...(['key', 'switch', 'ability', 'teleporter'] as const),
] as const
export type EntityRole = (typeof ENTITY_ROLES)[number]

export const BUILT_IN_ICONS = [
  ...(['gem', 'star', 'heart', 'bolt', 'flame', 'skull'] as const),
  ...(['chest', 'sign', 'door', 'person', 'circle', 'square'] as const),
] as const
export type BuiltInIcon = (typeof BUILT_IN_ICONS)[number]
export const isBuiltInIcon = (icon: string): icon is BuiltInIcon => BUILT_IN_ICONS.some((name) => name === icon)

export const FIELD_TYPES = ['text', 'integer', 'number', 'boolean', 'choice', 'color', 'point'] as const
export type FieldType = (typeof FIELD_TYPES)[number]

/** A point is an offset from the entity, in whole cells. */
export type FieldValue = string | number | boolean | Point
type Properties = NonNullable<Entity['properties']>

export interface Renamable {
  name: string
  /** Names that levels saved before a rename still use. */
  formerNames?: string[]
}

export interface EntityField extends Renamable {
  type: FieldType
  choices?: string[]
  default?: FieldValue
}

export interface EntityType extends Renamable {
  role: EntityRole
  /** One of BUILT_IN_ICONS, or the path of an image relative to the project file. */
  icon: string
  /** Of a built-in icon, as `#rrggbb`. */
  color: string
  fields: EntityField[]
  /** A deleted type cannot be placed or edited. It still applies to saved entities, whose own role may be outdated. */
  deleted?: boolean
}

export const listActiveTypes = (types: readonly EntityType[]): EntityType[] => types.filter(({ deleted }) => !deleted)

export const HEX_COLOUR_PATTERN = /^#[\da-fA-F]{6}$/

const VALUE_CHECKS: Record<FieldType, (value: unknown, field: EntityField) => boolean> = {
  text: (value) => typeof value === 'string',
  integer: (value) => Number.isSafeInteger(value),
  number: (value) => Number.isFinite(value),
  boolean: (value) => typeof value === 'boolean',
  choice: (value, { choices = [] }) => choices.some((choice) => choice === value),
  color: (value) => typeof value === 'string' && HEX_COLOUR_PATTERN.test(value),
  point: (value) => Number.isSafeInteger((value as Point)?.x) && Number.isSafeInteger((value as Point)?.y),
}

export const isValidFieldValue = (field: EntityField, value: unknown): value is FieldValue =>
  VALUE_CHECKS[field.type](value, field)

export function getFieldDefault(field: EntityField): FieldValue {
  const choice = field.choices?.[0] ?? ''
  const zeroValues = {
    text: '',
    integer: 0,
    number: 0,
    boolean: false,
    choice,
    color: '#ffffff',
    point: { x: 0, y: 0 },
  }
  return field.default ?? zeroValues[field.type]
}

/** The names of the properties that store `field`. */
export const listFieldProperties = ({ name, type }: EntityField): string[] =>
  type === 'point' ? [`${name}.x`, `${name}.y`] : [name]

export const encodeFieldValue = (name: string, value: FieldValue): Properties =>
  typeof value === 'object' ? { [`${name}.x`]: value.x, [`${name}.y`]: value.y } : { [name]: value }

/** Returns undefined if `properties` has no valid value for `field`. */
export function readFieldValue(field: EntityField, properties: Properties = {}): FieldValue | undefined {
  const [first, second] = listFieldProperties(field).map((name) => properties[name])
  const value = field.type === 'point' ? { x: first, y: second } : first
  return isValidFieldValue(field, value) ? value : undefined
}

export function getEntityTypeName({ properties }: Pick<Entity, 'properties'>): string | undefined {
  const name = properties?.[ENTITY_TYPE_PROPERTY]
  return typeof name === 'string' ? name : undefined
}

export function findEntityType(
  types: readonly EntityType[],
  entity: Pick<Entity, 'properties'>,
): EntityType | undefined {
  const typeName = getEntityTypeName(entity)
  if (typeName === undefined) return undefined
  return types.find(({ name, formerNames }) => name === typeName || formerNames?.includes(typeName))
}

function getRoleFields(role: EntityRole): Pick<Entity, 'kind' | 'cellRole'> {
  const cellRole = CELL_ROLES.find((candidate) => candidate === role)
  if (cellRole) return { kind: 'object', cellRole }
  return { kind: role === 'none' ? 'object' : (role as EntityKind) }
}

/** Moves values from a field's former names, and adds the default of each absent field. No value is removed. */
function completeProperties(type: EntityType, source: Properties = {}): Properties {
  const properties: Record<string, Properties[string]> = { ...source, [ENTITY_TYPE_PROPERTY]: type.name }
  for (const field of type.fields) {
    const defaults = encodeFieldValue(field.name, getFieldDefault(field))
    listFieldProperties(field).forEach((name, index) => {
      if (Object.hasOwn(properties, name)) return
      const formerName = (field.formerNames ?? [])
        .map((candidate) => listFieldProperties({ ...field, name: candidate })[index])
        .findLast((candidate) => Object.hasOwn(properties, candidate))
      properties[name] = formerName === undefined ? defaults[name] : properties[formerName]
      if (formerName !== undefined) delete properties[formerName]
    })
  }
  return properties
}

/** A new entity of `type`, without a position. */
export const createEntityTemplate = (type: EntityType): Omit<Entity, 'x' | 'y'> => ({
  ...getRoleFields(type.role),
  properties: completeProperties(type),
})

/**
 * Returns `level.entities` with the current name, role and fields of each entity's type. An entity that needs no
 * change keeps its identity, and so does the list. One whose type is not in `types` is unchanged.
 */
export function applyEntityTypes(level: Level, types: readonly EntityType[]): Entity[] {
  if (!types.length) return level.entities
  const bounds = getBoundsRegion(level)
  const entities = level.entities.map((entity) => {
    const type = entity.kind !== 'start' && findEntityType(types, entity)
    if (!type) return entity
    // A level file may have only objects and notes outside the level.
    const { kind, cellRole } = getRoleFields(containsPoint(bounds, entity.x, entity.y) ? type.role : 'none')
    const properties = completeProperties(type, entity.properties)
    const isCurrent = kind === entity.kind && cellRole === entity.cellRole && dequal(properties, entity.properties)
    return isCurrent ? entity : { ...entity, kind, cellRole, properties }
  })
  return entities.every((entity, index) => entity === level.entities[index]) ? level.entities : entities
}

/** One sentence for each type that `entities` use and `types` lacks. */
export function describeMissingTypes(entities: readonly Entity[], types: readonly EntityType[]): string[] {
  const sentences = entities.flatMap((entity) => {
    const name = getEntityTypeName(entity)
    if (name === undefined || findEntityType(types, entity)) return []
    const role = entity.cellRole ?? (entity.kind === 'object' ? 'none' : entity.kind)
    return `The project has no entity type ${JSON.stringify(name)}. Its entities keep their last role, which is ${role}.`
  })
  return [...new Set(sentences)]
}

/** Mirrors the point fields of an entity that has a type. */
export function flipPointFields(entity: Entity, axis: 'x' | 'y'): Entity {
  if (getEntityTypeName(entity) === undefined) return entity
  const entries = Object.entries(entity.properties ?? {}).map(([name, value]) => [
    name,
    name.endsWith(`.${axis}`) && typeof value === 'number' ? 0 - value : value,
  ])
  return { ...entity, properties: Object.fromEntries(entries) }
}
