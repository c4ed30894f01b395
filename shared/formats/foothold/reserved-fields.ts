import * as z from 'zod/mini'
import { isItemKind } from '../../level/entities'
import type { Level } from '../../level/level'
import { hasVersion2Cell, VERSION_2_GOAL_FIELDS } from './file-version'

// Version 2 gives a meaning to some names that are free for custom fields in version 1. Such a custom field has SUFFIX
// in memory and in a version 2 file, and its own name in a version 1 file.

const RESERVED_FIELDS = {
  level: ['settings', 'shapes', 'playerOverrides'],
  goal: VERSION_2_GOAL_FIELDS,
  mark: ['requires'],
  stamp: ['shapes'],
}
const SUFFIX = 'Version1'

const isRecord = (value: unknown) => typeof value === 'object' && value !== null && !Array.isArray(value)

/** Accepts any level file, so that these checks precede those of the full schema. It does not copy the items. */
const recordListSchema = z.catch(
  z.optional(z.custom<Record<string, unknown>[]>((value) => Array.isArray(value) && value.every(isRecord))),
  undefined,
)
const outlineSchema = z.object({
  version: z.optional(z.int()),
  cells: z.catch(z.array(z.string()), []),
  entities: recordListSchema,
  marks: recordListSchema,
})

/** Also true for a file that was given version 2's cells or entity kinds by hand and still states version 1. */
export function isVersion2Level(json: unknown): boolean {
  const { version, cells, entities = [] } = outlineSchema.parse(json)
  return version === 2 || cells.some(hasVersion2Cell) || entities.some(({ kind }) => isItemKind(kind))
}

type FieldRenamer = (name: string, reservedNames: string[]) => string

/** A name that already ends in SUFFIX gets another, so that no two names collide. */
const addSuffix: FieldRenamer = (name, reservedNames) =>
  reservedNames.includes(name.replaceAll(SUFFIX, '')) ? name + SUFFIX : name

const removeSuffix: FieldRenamer = (name, reservedNames) =>
  reservedNames.includes(name.replaceAll(SUFFIX, '')) && name.endsWith(SUFFIX) ? name.slice(0, -SUFFIX.length) : name

function renameFields<Fields extends object>(fields: Fields, reservedNames: string[], rename: FieldRenamer): Fields {
  const entries = Object.entries(fields).map(([name, value]) => [rename(name, reservedNames), value])
  return Object.fromEntries(entries)
}

const renameInGoals = <Item extends { kind?: unknown }>(entities: Item[], rename: FieldRenamer) =>
  entities.map((entity) => (entity.kind === 'goal' ? renameFields(entity, RESERVED_FIELDS.goal, rename) : entity))

const renameInMarks = <Item extends object>(marks: Item[], rename: FieldRenamer) =>
  marks.map((mark) => renameFields(mark, RESERVED_FIELDS.mark, rename))

/** Keeps the custom fields of the goals and marks of a version 1 file from acting as version 2's. */
export function escapeReservedFields(json: unknown): unknown {
  const { entities, marks } = outlineSchema.parse(json)
  return {
    ...(json as object),
    ...(entities && { entities: renameInGoals(entities, addSuffix) }),
    ...(marks && { marks: renameInMarks(marks, addSuffix) }),
  }
}

/** The inverse of `escapeReservedFields`, for a level that is saved as version 1. */
export function restoreReservedFields(level: Level): Level {
  return {
    ...level,
    entities: renameInGoals(level.entities, removeSuffix),
    marks: renameInMarks(level.marks, removeSuffix),
  }
}

export const escapeStampFields = <Stamp extends object>(stamp: Stamp): Stamp =>
  renameFields(stamp, RESERVED_FIELDS.stamp, addSuffix)

export const restoreStampFields = <Stamp extends object>(stamp: Stamp): Stamp =>
  renameFields(stamp, RESERVED_FIELDS.stamp, removeSuffix)

/** Keeps the top-level custom fields of a level that is saved as version 2: `shapes` becomes `shapesVersion1`. */
export function renameReservedFields(level: Level): Level {
  const rename: FieldRenamer = (name, reservedNames) => (reservedNames.includes(name) ? name + SUFFIX : name)
  return { ...level, unknownFields: renameFields(level.unknownFields, RESERVED_FIELDS.level, rename) }
}
