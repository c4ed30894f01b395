import * as z from 'zod/mini'
import { EDGE_KINDS, SIDES } from '../../level/level'
import { shapeSchema } from '../common/component-schemas'
import { ROLES } from './roles'
import { WIN_CONDITIONS, type ImportRules } from './rules'

const anchorSchema = z.object({
  position: z.array(z.number()),
  mapSize: z.array(z.number()),
  corners: z.string(),
})
const markerSchema = z.optional(z.object({ x: z.number(), y: z.number(), anchor: z.optional(anchorSchema) }))

const { path, offsetSeconds, pathTrigger } = shapeSchema.shape
const drawnPathSchema = z.object({ path: path.def.innerType, offsetSeconds, pathTrigger })

export const mapRulesSchema = z.looseObject({
  roles: z.optional(z.record(z.string(), z.enum(ROLES))),
  guessedRoles: z.optional(z.record(z.string(), z.enum(ROLES))),
  tileSize: z.optional(z.nullable(z.number().check(z.positive()))),
  profile: z.optional(z.string()),
  level: z.optional(z.string()),
  places: z.optional(z.record(z.string(), z.object({ start: markerSchema, goal: markerSchema }))),
  edges: z.optional(z.partialRecord(z.enum(SIDES), z.enum(EDGE_KINDS))),
  win: z.optional(z.enum(WIN_CONDITIONS)),
  paths: z.optional(z.record(z.string(), drawnPathSchema)),
  relinked: z.optional(z.record(z.string(), z.string())),
})

export const importRulesSchema: z.ZodMiniType<ImportRules, ImportRules> = z.record(z.string(), mapRulesSchema)
