import * as z from 'zod/mini'
import type { EntityType } from '../../level/entity-types'
import type { ImportRules } from '../map/rules'
import { importRulesSchema } from '../map/rules-schema'
import {
  formatNativeFile,
  orderFields,
  parseNativeFile,
  sortByKey,
  getUnknownFields,
  versionSchema,
} from './native-file'
import { entityTypesSchema } from './entity-types-schema'
import { getProjectVersion } from './file-version'
import { inputActionsSchema } from './input-actions'
import { escapeStampFields, restoreStampFields } from './reserved-fields'

export interface SavedStamp {
  name: string
  /** The lines of a text level. */
  rows: string[]
  /** In level-file format: the entities that `rows` cannot represent, and the rest of the content. */
  entities?: unknown
  shapes?: unknown
  marks?: unknown
  unmodelled?: unknown
  art?: unknown
}

export interface ProjectSettings {
  /** Minimum timing window, in ticks. A level whose widest route has a narrower window is reported as a problem. */
  smallestWindowTicks: number
  imports: ImportRules
  stamps: SavedStamp[]
  entityTypes?: EntityType[]
  /** For running the game. `actions` corrects the guessed input actions. */
  godot?: { actions?: z.infer<typeof inputActionsSchema> }
  unknownFields: Record<string, unknown>
}

export function createProjectSettings(): ProjectSettings {
  return { smallestWindowTicks: 1, imports: {}, stamps: [], unknownFields: {} }
}

const stampSchema = z.looseObject({ name: z.string(), rows: z.array(z.string()) })

export const projectSchema = z.looseObject({
  version: versionSchema,
  smallestWindowTicks: z.prefault(z.int().check(z.minimum(1)), createProjectSettings().smallestWindowTicks),
  imports: z.prefault(importRulesSchema, {}),
  stamps: z.prefault(z.array(stampSchema), []),
  entityTypes: z.optional(entityTypesSchema),
  godot: z.optional(z.looseObject({ actions: z.optional(inputActionsSchema) })),
})

export function parseProjectFile(text: string): ProjectSettings {
  const file = parseNativeFile(projectSchema, text)
  const { smallestWindowTicks, imports, entityTypes, godot, version } = file
  const stamps = version === 1 ? file.stamps.map(escapeStampFields) : file.stamps
  return {
    smallestWindowTicks,
    imports,
    stamps,
    ...(entityTypes && { entityTypes }),
    ...(godot && { godot }),
    unknownFields: getUnknownFields(projectSchema, file),
  }
}

export function formatProjectFile({
  unknownFields,
  smallestWindowTicks,
  imports,
  stamps,
  entityTypes = [],
  godot,
}: ProjectSettings): string {
  const version = entityTypes.length ? 2 : getProjectVersion(imports, stamps)
  return formatNativeFile(projectSchema, version, {
    ...unknownFields,
    smallestWindowTicks,
    imports: sortByKey(imports),
    entityTypes: entityTypes.length ? entityTypes : undefined,
    godot,
    stamps: stamps.map((stamp) => orderFields(stampSchema, version === 1 ? restoreStampFields(stamp) : stamp)),
  })
}
