import * as z from 'zod/mini'
import { SPRITE_POSES } from '../../level/art'
import { ENTITY_KINDS, type EntityKind } from '../../level/entities'
import { DEFAULT_EDGES, EDGE_KINDS, UNMODELLED_KINDS, type Side } from '../../level/level'
import { LIMITS } from '../../limits'
import { entitySchema, shapeSchema } from '../common/component-schemas'
import { boxFields, countSchema, createNullableSchema, pointFields, regionFields } from '../common/field-schemas'
import { versionSchema } from './native-file'
import { SETTING_DECLARATIONS } from '../../mechanics/settings'

// Objects are loose, so that unknown fields from other tools and later versions are preserved on save.

const createIntegerSchema = (min: number, max: number) => z.int().check(z.minimum(min), z.maximum(max))
const sizeSchema = z.number().check(z.positive())
const fractionSchema = z.number().check(z.minimum(0), z.maximum(1))
const tileSchema = createIntegerSchema(0, 0xffffffff)
const levelSideSchema = createIntegerSchema(1, LIMITS.levelSide)
const createListSchema = <Item extends z.ZodMiniType>(item: Item) => z.prefault(z.array(item), [])

const viewFields = {
  visible: z.prefault(z.boolean(), true),
  locked: z.prefault(z.boolean(), false),
  opacity: z.prefault(fractionSchema, 1),
}

const createEdgeSchema = (name: Side) => z.prefault(z.enum(EDGE_KINDS), DEFAULT_EDGES[name])
export const edgesSchema = z.looseObject({
  left: createEdgeSchema('left'),
  right: createEdgeSchema('right'),
  top: createEdgeSchema('top'),
  bottom: createEdgeSchema('bottom'),
})

export const markSchema = z.looseObject({
  ...regionFields,
  note: z.optional(z.string()),
  requires: z.optional(z.string()),
})
export const unmodelledSchema = z.looseObject({
  type: z.string(),
  ...regionFields,
  treatedAs: createNullableSchema(z.string()),
  kind: z.optional(z.enum(UNMODELLED_KINDS)),
  isPathUnknown: z.optional(z.boolean()),
})
export const runSchema = z.looseObject({
  name: z.string(),
  outcome: z.enum(['playing', 'dead', 'won']),
  end: z.looseObject(pointFields),
  inputs: z.string(),
})
export const viewSchema = z.looseObject(viewFields)
export const linkSchema = z.looseObject({ path: z.string(), level: z.optional(z.string()) })

const tintSchema = z.optional(z.string().check(z.regex(/^#[\da-fA-F]{6}$/)))
const indexSchema = z.string().check(z.regex(/^\d+$/))
const variantsSchema = z
  .array(z.looseObject({ tile: tileSchema, weight: z.number().check(z.minimum(0)) }))
  .check(z.minLength(1))
const slotsSchema = z.array(z.union([tileSchema, variantsSchema]))
const framesSchema = z.array(z.looseObject({ tile: countSchema, duration: sizeSchema })).check(z.minLength(1))
const parallaxSchema = z.looseObject({
  x: z.number(),
  y: z.number(),
  originX: z.prefault(z.number(), 0),
  originY: z.prefault(z.number(), 0),
  scale: z.optional(sizeSchema),
})

const tilesetFields = {
  name: z.string(),
  firstTile: z.int().check(z.minimum(1)),
  offset: z.optional(z.looseObject({ x: z.number(), y: z.number() })),
  transparent: z.optional(z.string()),
  animations: z.optional(z.record(indexSchema, framesSchema)),
  terrains: z.optional(z.array(z.looseObject({ name: z.string(), tiles: slotsSchema }))),
}
export const tilesetSchemas = {
  sheet: z.looseObject({
    kind: z.literal('sheet'),
    ...tilesetFields,
    image: z.string(),
    tileWidth: sizeSchema,
    tileHeight: sizeSchema,
    margin: z.prefault(countSchema, 0),
    spacing: z.prefault(countSchema, 0),
    columns: countSchema,
    tileCount: countSchema,
  }),
  collection: z.looseObject({
    kind: z.literal('collection'),
    ...tilesetFields,
    pictures: z.record(indexSchema, z.looseObject({ image: z.string(), ...boxFields })),
  }),
}

export const spriteSchema = z.looseObject({
  tile: tileSchema,
  ...boxFields,
  rotation: z.optional(z.number()),
  opacity: z.optional(fractionSchema),
  tint: tintSchema,
  attachedTo: z.optional(
    z.looseObject({
      kind: z.enum([...(Object.keys(ENTITY_KINDS) as EntityKind[]), 'shape']),
      anchors: z.array(z.object({ x: z.number(), y: z.number() })),
    }),
  ),
  poseTiles: z.optional(z.partialRecord(z.enum(SPRITE_POSES), tileSchema)),
})
const layerFields = {
  name: z.string(),
  front: z.prefault(z.boolean(), false),
  ...viewFields,
  tint: tintSchema,
  parallax: z.optional(parallaxSchema),
}
export const layerSchemas = {
  tiles: z.looseObject({
    kind: z.literal('tiles'),
    ...layerFields,
    tileWidth: sizeSchema,
    tileHeight: sizeSchema,
    tileScale: z.optional(z.looseObject({ x: sizeSchema, y: sizeSchema })),
    offsetX: z.prefault(z.number(), 0),
    offsetY: z.prefault(z.number(), 0),
    columns: countSchema,
    rows: countSchema,
    auto: z.optional(z.looseObject({ cell: z.string(), tiles: slotsSchema })),
    inactiveAutoTiles: z.optional(slotsSchema),
    tiles: z.array(z.string()),
  }),
  sprites: z.looseObject({ kind: z.literal('sprites'), ...layerFields, sprites: createListSchema(spriteSchema) }),
}

export const artSchema = z.looseObject({
  pixelsPerCell: z.prefault(sizeSchema, 16),
  background: createNullableSchema(z.string()),
  tilesets: createListSchema(z.discriminatedUnion('kind', [tilesetSchemas.sheet, tilesetSchemas.collection])),
  layers: createListSchema(z.discriminatedUnion('kind', [layerSchemas.tiles, layerSchemas.sprites])),
})

/** Strict, because a misspelt name would change verdicts. */
export const settingsSchema = z.strictObject(
  Object.fromEntries(
    Object.entries(SETTING_DECLARATIONS).map(([name, { min, max, isInteger, unit, help, default: defaultValue }]) => [
      name,
      z
        .optional((isInteger ? z.int() : z.number()).check(z.minimum(min), z.maximum(max)))
        .register(z.globalRegistry, { description: `${help} Unit: ${unit}. Default: ${defaultValue}.` }),
    ]),
  ),
)

const playerOverrideSchema = z.object({
  value: z.union([z.string(), z.number(), z.boolean()]),
  grade: z.prefault(z.enum(['recovered', 'inferred', 'undecoded']), 'recovered'),
  note: z.prefault(z.string(), ''),
})

export const levelSchema = z.looseObject({
  version: versionSchema,
  name: z.prefault(z.string(), ''),
  profile: createNullableSchema(z.string()),
  needsPlayer: z.optional(z.boolean()),
  playerOverrides: z.optional(z.record(z.string(), playerOverrideSchema)),
  width: levelSideSchema,
  height: levelSideSchema,
  cellSize: createNullableSchema(sizeSchema),
  cellsPerTile: z.optional(sizeSchema),
  edges: z.prefault(edgesSchema, {}),
  settings: z.optional(settingsSchema),
  link: createNullableSchema(linkSchema),
  cells: z.array(z.string()),
  entities: createListSchema(entitySchema),
  shapes: z.optional(z.array(shapeSchema).check(z.maxLength(LIMITS.shapes))),
  marks: createListSchema(markSchema),
  unmodelled: createListSchema(unmodelledSchema),
  runs: createListSchema(runSchema),
  views: z.prefault(z.looseObject({ collision: z.prefault(viewSchema, {}), entities: z.prefault(viewSchema, {}) }), {}),
  art: z.prefault(artSchema, {}),
})

/** In version 1, `settings`, `shapes` and `playerOverrides` are custom fields like any other. */
export const version1LevelSchema = z.omit(levelSchema, { settings: true, shapes: true, playerOverrides: true })
