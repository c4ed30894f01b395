import * as z from 'zod/mini'
import { LIMITS } from '../../limits'

const sizeSchema = z.int().check(z.minimum(1))
const countSchema = z.prefault(z.int().check(z.minimum(0), z.maximum(LIMITS.imageSide)), 0)
const pairSchema = z.tuple([z.number(), z.number()])
const nameSchema = z.prefault(z.nullable(z.string()), null)
const createListSchema = <Item extends z.ZodMiniType>(item: Item) => z.prefault(z.array(item), [])
const createNullishSchema = <Type extends z.ZodMiniType>(type: Type) => z.optional(z.nullable(type))

const tileRectSchema = z.object({ tilesetUid: z.number(), x: z.number(), y: z.number(), w: z.number(), h: z.number() })
const fieldsSchema = createListSchema(z.object({ __identifier: z.string(), __value: z.optional(z.unknown()) }))
const tilesSchema = createListSchema(
  z.object({
    px: pairSchema,
    src: pairSchema,
    f: z.prefault(z.int(), 0),
    t: z.optional(z.int()),
    a: z.prefault(z.number(), 1),
  }),
)

const entitySchema = z.object({
  __identifier: z.string(),
  iid: z.optional(z.string()),
  defUid: z.optional(z.number()),
  __pivot: z.prefault(pairSchema, [0, 0]),
  __tags: createListSchema(z.string()),
  // Before LDtk 1.0 this has another structure, and the entity is shown as a marker.
  __tile: z.catch(createNullishSchema(tileRectSchema), null),
  px: pairSchema,
  width: z.optional(z.number()),
  height: z.optional(z.number()),
  fieldInstances: fieldsSchema,
})

const layerSchema = z.object({
  __identifier: z.string(),
  __type: z.string(),
  __cWid: sizeSchema,
  __cHei: sizeSchema,
  __gridSize: sizeSchema,
  __opacity: z.prefault(z.number(), 1),
  __pxTotalOffsetX: z.prefault(z.number(), 0),
  __pxTotalOffsetY: z.prefault(z.number(), 0),
  __tilesetDefUid: createNullishSchema(z.number()),
  layerDefUid: z.number(),
  visible: z.prefault(z.boolean(), true),
  intGridCsv: z.optional(z.custom<unknown[]>(Array.isArray, 'expected a list of numbers')),
  autoLayerTiles: tilesSchema,
  gridTiles: tilesSchema,
  entityInstances: createListSchema(entitySchema),
})

export const roomSchema = z.object({
  identifier: z.string(),
  worldX: z.prefault(z.number(), -1),
  worldY: z.prefault(z.number(), -1),
  worldDepth: z.prefault(z.number(), 0),
  pxWid: sizeSchema,
  pxHei: sizeSchema,
  __bgColor: createNullishSchema(z.string()),
  bgRelPath: nameSchema,
  __bgPos: createNullishSchema(
    z.object({
      topLeftPx: pairSchema,
      scale: pairSchema,
      cropRect: z.tuple([z.number(), z.number(), z.number(), z.number()]),
    }),
  ),
  externalRelPath: nameSchema,
  layerInstances: createNullishSchema(z.array(layerSchema)),
})

const worldFields = { worldLayout: nameSchema, levels: createListSchema(roomSchema) }

const tilesetSchema = z.object({
  uid: z.number(),
  identifier: z.string(),
  relPath: nameSchema,
  tileGridSize: sizeSchema,
  pxWid: countSchema,
  pxHei: countSchema,
  padding: countSchema,
  spacing: countSchema,
  enumTags: createListSchema(z.object({ enumValueId: z.string(), tileIds: createListSchema(z.int()) })),
  customData: createListSchema(z.object({ tileId: z.int(), data: z.string() })),
})

export const projectSchema = z.object({
  defs: z.object({
    layers: createListSchema(
      z.object({
        uid: z.number(),
        parallaxFactorX: z.prefault(z.number(), 0),
        parallaxFactorY: z.prefault(z.number(), 0),
        parallaxScaling: z.prefault(z.boolean(), true),
        intGridValues: createListSchema(
          z.object({ value: z.optional(z.int()), identifier: nameSchema, groupUid: createNullishSchema(z.number()) }),
        ),
        intGridValuesGroups: createListSchema(z.object({ uid: z.number(), identifier: nameSchema })),
      }),
    ),
    entities: createListSchema(z.object({ uid: z.number(), tileRenderMode: nameSchema })),
    tilesets: createListSchema(tilesetSchema),
  }),
  defaultGridSize: z.prefault(sizeSchema, 16),
  ...worldFields,
  worlds: createListSchema(z.object({ identifier: z.string(), ...worldFields })),
})

export type LdtkProject = z.output<typeof projectSchema>
export type LdtkRoom = z.output<typeof roomSchema>
export type LdtkLayerInstance = z.output<typeof layerSchema>
export type LdtkEntityInstance = z.output<typeof entitySchema>
