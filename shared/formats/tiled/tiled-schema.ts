import * as z from 'zod/mini'
import { TILE_ID_MASK } from '../../level/art'
import type { MapProperties } from '../map/game-map'

/** XML attributes are strings, so numbers and Booleans are coerced. */
const numberSchema = z.coerce.number()
const nonNegativeIntegerSchema = z.pipe(numberSchema, z.int().check(z.minimum(0)))
const positiveIntegerSchema = z.pipe(numberSchema, z.int().check(z.minimum(1)))
/** Tile ids must not overlap the flip bits. */
const createTileIdSchema = (minimum: number) =>
  z.pipe(numberSchema, z.int().check(z.minimum(minimum), z.maximum(TILE_ID_MASK >> 2)))
const booleanSchema = z.transform(
  (value: unknown) => value !== false && value !== '0' && value !== 0 && value !== 'false',
)
const textSchema = z.prefault(z.coerce.string(), '')
const withDefault = <Type extends z.ZodMiniType>(type: Type, fallback: z.input<Type> & {}) =>
  z.prefault(type, fallback as never)
const makeOptional = z.optional

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null

/** Appended to a class-valued property's name, the key that holds its class until `TiledClasses` applies the defaults. */
export const CLASS_KEY_SUFFIX = '.\0class'

/**
 * Flattens properties to entries. A class-valued one becomes `true` under its name, followed by its `name.member`
 * entries.
 */
export function flattenProperties(rawProperties: unknown, prefix = ''): [string, MapProperties[string]][] {
  if (!isRecord(rawProperties)) return []
  const entries = Array.isArray(rawProperties)
    ? rawProperties
        .filter(isRecord)
        .map(({ name, value, propertytype }) => [String(name), value, propertytype] as const)
    : Object.entries(rawProperties)
  return entries.flatMap(([name, value, className]): [string, MapProperties[string]][] => {
    const key = prefix + name
    if (!isRecord(value)) return [[key, (value ?? '') as MapProperties[string]]]
    const classEntries: [string, string][] = typeof className === 'string' ? [[key + CLASS_KEY_SUFFIX, className]] : []
    return [[key, true], ...classEntries, ...flattenProperties(value, `${key}.`)]
  })
}

/** An object before Tiled 1.2, and an array since. */
const propertiesSchema = withDefault(
  z.transform((rawProperties: unknown): MapProperties => Object.fromEntries(flattenProperties(rawProperties))),
  [],
)
const pointsSchema = makeOptional(z.array(z.object({ x: numberSchema, y: numberSchema })))

/** The properties of type `object` in `rawProperties`, with the ids that they hold. */
function listReferences(rawProperties: unknown): { name: string; id: number }[] {
  return (Array.isArray(rawProperties) ? rawProperties.filter(isRecord) : []).flatMap(({ name, type, value }) =>
    type === 'object' ? [{ name: String(name), id: Number(value) }] : listReferences(value),
  )
}

/** No field has a default, since an omitted field is inherited from the object's template. */
const objectFieldsSchema = z.object({
  id: makeOptional(numberSchema),
  name: makeOptional(z.coerce.string()),
  type: makeOptional(z.coerce.string()),
  class: makeOptional(z.coerce.string()),
  x: makeOptional(numberSchema),
  y: makeOptional(numberSchema),
  width: makeOptional(numberSchema),
  height: makeOptional(numberSchema),
  rotation: makeOptional(numberSchema),
  gid: makeOptional(nonNegativeIntegerSchema),
  visible: makeOptional(booleanSchema),
  template: makeOptional(z.string()),
  ellipse: makeOptional(booleanSchema),
  capsule: makeOptional(booleanSchema),
  polygon: pointsSchema,
  polyline: pointsSchema,
  text: makeOptional(z.object({ text: textSchema })),
  properties: propertiesSchema,
  references: z.custom<ReturnType<typeof listReferences>>(),
})
const objectSchema = z.pipe(
  z.transform((object: unknown) =>
    isRecord(object) ? { ...object, references: listReferences(object.properties) } : object,
  ),
  objectFieldsSchema,
)

const imageFields = {
  image: makeOptional(z.string()),
  imagewidth: makeOptional(numberSchema),
  imageheight: makeOptional(numberSchema),
  transparentcolor: makeOptional(z.string()),
}

/** A list of `length` integers: an array in JSON, and text with commas in XML, where an empty item is -1. */
const createIntegerListSchema = (length: number) =>
  z.pipe(
    z.transform((value: unknown) =>
      typeof value === 'string' ? value.split(',').map((item) => (item.trim() ? Number(item) : -1)) : value,
    ),
    z.array(z.int()).check(z.length(length)),
  )

const namedItemsSchema = withDefault(z.array(z.object({ name: textSchema })), [])
const wangSetSchema = z.object({
  name: textSchema,
  type: textSchema,
  colors: namedItemsSchema,
  wangtiles: withDefault(z.array(z.object({ tileid: createTileIdSchema(0), wangid: createIntegerListSchema(8) })), []),
})

/** A Wang set from before Tiled 1.5 has no `colors`, and Wang ids in another format. It is skipped. */
const wangSetsSchema = z.pipe(
  z.transform((sets: unknown) => (Array.isArray(sets) ? sets.filter((set) => isRecord(set) && set.colors) : [])),
  z.array(wangSetSchema),
)

const tileSchema = z.object({
  id: createTileIdSchema(0),
  type: textSchema,
  class: textSchema,
  properties: propertiesSchema,
  ...imageFields,
  x: withDefault(numberSchema, 0),
  y: withDefault(numberSchema, 0),
  width: makeOptional(numberSchema),
  height: makeOptional(numberSchema),
  probability: withDefault(numberSchema, 1),
  terrain: makeOptional(createIntegerListSchema(4)),
  animation: withDefault(z.array(z.object({ tileid: createTileIdSchema(0), duration: numberSchema })), []),
  objectgroup: makeOptional(z.object({ objects: withDefault(z.array(objectSchema), []) })),
})

/** Before 1.2, tiles and their properties are two objects by tile id. */
function normaliseTileList(tileset: unknown): unknown {
  if (!isRecord(tileset) || Array.isArray(tileset.tiles)) return tileset
  const [tiles, tileProperties] = [tileset.tiles, tileset.tileproperties].map((byId) => (isRecord(byId) ? byId : {}))
  const ids = Object.keys({ ...tiles, ...tileProperties })
  return { ...tileset, tiles: ids.map((id) => ({ id, properties: tileProperties[id], ...(tiles[id] as object) })) }
}

const tilesetFields = {
  name: textSchema,
  tilewidth: withDefault(nonNegativeIntegerSchema, 0),
  tileheight: withDefault(nonNegativeIntegerSchema, 0),
  margin: withDefault(nonNegativeIntegerSchema, 0),
  spacing: withDefault(nonNegativeIntegerSchema, 0),
  columns: withDefault(nonNegativeIntegerSchema, 0),
  tilecount: withDefault(createTileIdSchema(0), 0),
  ...imageFields,
  objectalignment: textSchema,
  tilerendersize: textSchema,
  fillmode: textSchema,
  tileoffset: makeOptional(z.object({ x: withDefault(numberSchema, 0), y: withDefault(numberSchema, 0) })),
  properties: propertiesSchema,
  tiles: z.array(tileSchema),
  wangsets: withDefault(wangSetsSchema, []),
  terrains: namedItemsSchema,
  transformations: makeOptional(
    z.object({
      hflip: withDefault(booleanSchema, false),
      vflip: withDefault(booleanSchema, false),
      rotate: withDefault(booleanSchema, false),
      preferuntransformed: withDefault(booleanSchema, false),
    }),
  ),
}

export const tilesetSchema = z.pipe(
  z.transform(normaliseTileList),
  z.object({ ...tilesetFields, tilewidth: nonNegativeIntegerSchema }),
)
const tilesetReferenceSchema = z.pipe(
  z.transform(normaliseTileList),
  z.object({ ...tilesetFields, firstgid: createTileIdSchema(1), source: makeOptional(z.string()) }),
)

const tileDataSchema = z.custom<string | unknown[]>(
  (value) => typeof value === 'string' || Array.isArray(value),
  'expected tile data',
)

const layerFields = {
  type: z.enum(['tilelayer', 'objectgroup', 'imagelayer', 'group']),
  name: textSchema,
  class: textSchema,
  visible: withDefault(booleanSchema, true),
  opacity: withDefault(numberSchema, 1),
  x: withDefault(numberSchema, 0),
  y: withDefault(numberSchema, 0),
  parallaxx: withDefault(numberSchema, 1),
  parallaxy: withDefault(numberSchema, 1),
  tintcolor: makeOptional(z.string()),
  offsetx: makeOptional(numberSchema),
  offsety: makeOptional(numberSchema),
  properties: propertiesSchema,
  width: makeOptional(nonNegativeIntegerSchema),
  height: makeOptional(nonNegativeIntegerSchema),
  encoding: textSchema,
  compression: textSchema,
  data: makeOptional(tileDataSchema),
  chunks: makeOptional(
    z.array(
      z.object({
        x: z.pipe(numberSchema, z.int()),
        y: z.pipe(numberSchema, z.int()),
        width: positiveIntegerSchema,
        height: positiveIntegerSchema,
        data: tileDataSchema,
      }),
    ),
  ),
  draworder: textSchema,
  objects: withDefault(z.array(objectSchema), []),
  ...imageFields,
  repeatx: withDefault(booleanSchema, false),
  repeaty: withDefault(booleanSchema, false),
}

export type TiledLayer = z.output<z.ZodMiniObject<typeof layerFields>> & { layers: TiledLayer[] }
const layerSchema: z.ZodMiniType<TiledLayer> = z.object({
  ...layerFields,
  layers: withDefault(z.array(z.lazy(() => layerSchema)), []),
})

export const mapSchema = z.object({
  orientation: withDefault(z.string(), 'orthogonal'),
  width: nonNegativeIntegerSchema,
  height: nonNegativeIntegerSchema,
  tilewidth: positiveIntegerSchema,
  tileheight: positiveIntegerSchema,
  infinite: withDefault(booleanSchema, false),
  backgroundcolor: makeOptional(z.string()),
  parallaxoriginx: withDefault(numberSchema, 0),
  parallaxoriginy: withDefault(numberSchema, 0),
  class: textSchema,
  properties: propertiesSchema,
  tilesets: withDefault(z.array(tilesetReferenceSchema), []),
  layers: z.array(layerSchema),
})

export const templateSchema = z.object({
  tileset: makeOptional(z.object({ firstgid: createTileIdSchema(1), source: z.string() })),
  object: objectSchema,
})

export const projectSchema = z.object({
  folders: withDefault(z.array(z.string()), []),
  propertyTypes: withDefault(
    z.array(
      z.object({
        name: z.string(),
        useAs: makeOptional(z.array(z.string())),
        members: withDefault(
          z.array(z.object({ name: z.string(), value: z.unknown(), propertyType: makeOptional(z.string()) })),
          [],
        ),
      }),
    ),
    [],
  ),
})

export type TiledProject = z.output<typeof projectSchema>
export type TiledMap = z.output<typeof mapSchema>
export type TiledTileset = z.output<typeof tilesetSchema>
export type TiledWangSet = z.output<typeof wangSetSchema>
export type TiledTile = z.output<typeof tileSchema>
export type TiledObject = z.output<typeof objectSchema>
