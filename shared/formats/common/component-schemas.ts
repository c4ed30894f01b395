import * as z from 'zod/mini'
import { CELL_ROLES, ENTITY_KINDS, isItemKind, type EntityKind } from '../../level/entities'
import { EASINGS, SHAPE_ROLES } from '../../level/shapes'
import { LIMITS } from '../../limits'
import { countSchema, createNullableSchema, pointFields, primitiveSchema, regionFields } from './field-schemas'

// Entities and shapes, as a level file holds them and as an import must make them.

const entityFields = {
  ...pointFields,
  text: z.optional(z.string()),
  hitbox: z.optional(z.object({ inner: z.object(regionFields), outer: z.object(regionFields) })),
  properties: z.optional(z.record(z.string(), primitiveSchema)),
}
const createEntitySchema = <Fields extends z.core.$ZodShape>(kinds: EntityKind[], fields: Fields) =>
  z.looseObject({ kind: z.enum(kinds), ...entityFields, ...fields })
const colorSchema = z.optional(z.string())
const PLAIN_ENTITY_KINDS = (Object.keys(ENTITY_KINDS) as EntityKind[]).filter(
  (kind) => kind !== 'goal' && kind !== 'object' && !isItemKind(kind),
)
const plainEntitySchema = createEntitySchema(PLAIN_ENTITY_KINDS, {})
const ENTITY_SCHEMAS = {
  object: createEntitySchema(['object'], { cellRole: z.optional(z.enum(CELL_ROLES)) }),
  goal: createEntitySchema(['goal'], {
    requiredCoins: z.optional(z.union([countSchema, z.literal('all')], 'expected a whole number or "all"')),
    requiredKey: colorSchema,
    condition: z.optional(z.string()),
  }),
  key: createEntitySchema(['key'], { color: colorSchema }),
  switch: createEntitySchema(['switch'], { color: colorSchema, once: z.optional(z.boolean()) }),
  ability: createEntitySchema(['ability'], { values: z.optional(z.record(z.string(), primitiveSchema)) }),
  teleporter: createEntitySchema(['teleporter'], {
    to: z.optional(z.strictObject({ ...pointFields, level: z.optional(z.string()) })),
  }),
}
export const entitySchema = z.discriminatedUnion('kind', [plainEntitySchema, ...Object.values(ENTITY_SCHEMAS)])
export const getEntitySchema = (kind: EntityKind): { shape: object } =>
  kind === 'goal' || kind === 'object' || isItemKind(kind) ? ENTITY_SCHEMAS[kind] : plainEntitySchema

const coordinateSchema = z.number().check(z.minimum(-LIMITS.shapeCoordinate), z.maximum(LIMITS.shapeCoordinate))
const lengthSchema = z.number().check(z.minimum(0), z.maximum(LIMITS.shapeCoordinate))
const secondsSchema = z.number().check(z.minimum(0), z.maximum(LIMITS.seconds))
const speedSchema = z.number().check(z.positive(), z.maximum(LIMITS.launchSpeed))
export const waypointSchema = z.looseObject({
  x: coordinateSchema,
  y: coordinateSchema,
  seconds: secondsSchema,
  easing: z.optional(z.enum(EASINGS)),
  arcDegrees: z.optional(z.number().check(z.gt(-360), z.lt(360))),
})
const RECTANGLE_FIELDS = ['x', 'y', 'width', 'height'] as const
export const shapeSchema = z
  .looseObject({
    role: z.enum(SHAPE_ROLES),
    name: z.optional(z.string()),
    x: z.optional(coordinateSchema),
    y: z.optional(coordinateSchema),
    width: z.optional(lengthSchema),
    height: z.optional(lengthSchema),
    points: z.optional(
      z
        .array(z.tuple([coordinateSchema, coordinateSchema], 'expected a vertex such as [4, 2.5]'))
        .check(z.minLength(2), z.maxLength(LIMITS.shapeVertices)),
    ),
    springSpeed: z.optional(speedSchema),
    bounceSpeed: z.optional(speedSchema),
    offsetSeconds: z.optional(z.number().check(z.minimum(-LIMITS.seconds), z.maximum(LIMITS.seconds))),
    pathTrigger: z.optional(
      z.discriminatedUnion('kind', [
        z.object({ kind: z.literal('stoodOn') }),
        z.object({ kind: z.literal('switch'), color: z.string() }),
      ]),
    ),
    path: z.optional(z.array(waypointSchema).check(z.minLength(1), z.maxLength(LIMITS.shapeVertices))),
    crumble: z.optional(
      z.strictObject({ delaySeconds: secondsSchema, respawnSeconds: createNullableSchema(secondsSchema) }),
    ),
    lock: z.optional(z.strictObject({ color: z.string(), consumesKey: z.optional(z.boolean()) })),
    switch: z.optional(z.strictObject({ color: z.string(), presentWhen: z.enum(['on', 'off']) })),
    breakable: z.optional(z.boolean()),
    sourceId: z.optional(z.string()),
  })
  .check(
    z.refine(
      (shape) => RECTANGLE_FIELDS.every((field) => (shape[field] === undefined) === (shape.points !== undefined)),
      'a shape has either points, or all of x, y, width and height',
    ),
  )
  .register(z.globalRegistry, {
    description: 'A rectangle or a polygon, in cells.',
    oneOf: [{ required: ['points'] }, { required: RECTANGLE_FIELDS }],
  })
