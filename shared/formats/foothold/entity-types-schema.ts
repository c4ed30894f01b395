import * as z from 'zod/mini'
import {
  BUILT_IN_ICONS,
  ENTITY_ROLES,
  ENTITY_TYPE_PROPERTY,
  FIELD_TYPES,
  HEX_COLOUR_PATTERN,
  isBuiltInIcon,
  isValidFieldValue,
  type EntityField,
  type EntityRole,
  type EntityType,
  type Renamable,
} from '../../level/entity-types'
import { primitiveSchema } from '../common/field-schemas'
import { ENTITY_KIND_PROPERTY } from '../common/typed-entities'

export const DEFAULT_TYPE_COLOUR = '#3bb4e6'
const IMAGE_PATH_PATTERN = /\.(png|jpe?g|gif|webp|bmp|svg)$/i

/** The properties that exports give to every entity, and to those with a certain role. */
const RESERVED_NAMES = [
  ENTITY_TYPE_PROPERTY,
  ENTITY_KIND_PROPERTY,
  'role',
  'isShape',
  ...Object.getOwnPropertyNames(Object.prototype),
]
const RESERVED_NAMES_BY_ROLE: Partial<Record<EntityRole, string[]>> = {
  goal: ['requiredCoins', 'requiredKey'],
  key: ['color'],
  switch: ['color', 'once'],
  ability: ['values'],
  teleporter: ['toX', 'toY', 'toLevel'],
}

function findNameError(items: readonly Renamable[], noun: string): string | undefined {
  const ownersByName = new Map<string, Renamable>()
  for (const item of items) {
    if (!item.name.trim()) return `each ${noun} needs a name`
    for (const name of [item.name, ...(item.formerNames ?? [])]) {
      const owner = ownersByName.get(name) ?? item
      ownersByName.set(name, item)
      if (owner === item) continue
      if (owner.name === item.name) return `two ${noun}s are called "${name}"`
      return `"${name}" is a former name of the ${noun} "${owner.name === name ? item.name : owner.name}", which saved levels may still use`
    }
  }
}

function findFieldError(field: EntityField, role: EntityRole): string | undefined {
  const { name, type, choices } = field
  if (name.includes('.')) return `the field name "${name}" may not contain a full stop`
  if (RESERVED_NAMES.includes(name)) return `the field name "${name}" is reserved`
  if (RESERVED_NAMES_BY_ROLE[role]?.includes(name)) return `the role ${role} already has a field "${name}"`
  if (type === 'choice' && !choices?.length) return `the field "${name}" needs at least one choice`
  if (field.default !== undefined && !isValidFieldValue(field, field.default))
    return `the default of the field "${name}", ${JSON.stringify(field.default)}, is not a valid ${type}`
}

function findTypeError({ name, role, icon, fields }: EntityType): string | undefined {
  const error =
    isBuiltInIcon(icon) || IMAGE_PATH_PATTERN.test(icon)
      ? (findNameError(fields, 'field') ?? fields.map((field) => findFieldError(field, role)).find(Boolean))
      : `the icon "${icon}" is neither an image file nor one of ${BUILT_IN_ICONS.join(', ')}`
  return error && `in "${name}", ${error}`
}

/** Returns the first reason that `types` cannot be saved. */
export const findEntityTypesError = (types: readonly EntityType[]): string | undefined =>
  findNameError(types, 'entity type') ?? types.map(findTypeError).find(Boolean)

const formerNamesSchema = z.optional(z.array(z.string()))

const fieldSchema = z.strictObject({
  name: z.string(),
  type: z.enum(FIELD_TYPES),
  choices: z.optional(z.array(z.string())),
  default: z.optional(z.union([primitiveSchema, z.strictObject({ x: z.int(), y: z.int() })])),
  formerNames: formerNamesSchema,
})

const typeSchema = z.strictObject({
  name: z.string(),
  role: z.prefault(z.enum(ENTITY_ROLES), 'none'),
  icon: z.prefault(z.string(), BUILT_IN_ICONS[0]),
  color: z.prefault(
    z.string().check(z.regex(HEX_COLOUR_PATTERN, 'expected a colour such as "#3bb4e6"')),
    DEFAULT_TYPE_COLOUR,
  ),
  fields: z.prefault(z.array(fieldSchema), []),
  formerNames: formerNamesSchema,
  deleted: z.optional(z.boolean()),
})

export const entityTypesSchema = z.array(typeSchema).check((context) => {
  const message = context.issues.length ? undefined : findEntityTypesError(context.value)
  if (message) context.issues.push({ code: 'custom', message, input: context.value })
})
