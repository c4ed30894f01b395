import type { ZodMiniType } from 'zod/mini'
import { InputError } from '../../errors'
import type { Entity, EntityKind } from '../../level/entities'
import type { Point } from '../../level/level'
import type { ShapeComponents, Waypoint } from '../../level/shapes'
import { getEntitySchema, shapeSchema } from '../common/component-schemas'
import type { MapProperties } from './game-map'

// The components of a shape and the fields of an entity as flat custom properties, which Tiled and Godot can edit.

type OptionalProperties = Record<string, MapProperties[string] | undefined>

function omitUndefined<Fields extends object>(fields: Fields) {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined)
  return Object.fromEntries(entries) as { [Name in keyof Fields]: Exclude<Fields[Name], undefined> }
}

/** One comma-separated item for each waypoint, or undefined if none has the field. */
function encodeLegField(path: readonly Waypoint[], field: keyof Waypoint, defaultValue: string | number) {
  if (path.every((waypoint) => waypoint[field] === undefined)) return undefined
  return path.map((waypoint) => waypoint[field] ?? defaultValue).join()
}

/** Omits `name` and the waypoints' offsets, which each format stores in its own way. */
export function encodeShapeComponents(shape: Readonly<ShapeComponents>): MapProperties {
  const { role, springSpeed, bounceSpeed, breakable, lock, crumble, path = [], offsetSeconds, pathTrigger } = shape
  return omitUndefined<OptionalProperties>({
    isShape: true,
    role,
    springSpeed,
    bounceSpeed,
    breakable,
    lockColor: lock?.color,
    lockConsumesKey: lock?.consumesKey,
    switchColor: shape.switch?.color,
    switchPresentWhen: shape.switch?.presentWhen,
    crumbleDelaySeconds: crumble?.delaySeconds,
    crumbleRespawnSeconds: crumble?.respawnSeconds ?? undefined,
    offsetSeconds,
    pathTrigger: pathTrigger?.kind,
    pathTriggerColor: pathTrigger?.kind === 'switch' ? pathTrigger.color : undefined,
    pathSeconds: encodeLegField(path, 'seconds', 1),
    pathEasing: encodeLegField(path, 'easing', 'linear'),
    pathArcDegrees: encodeLegField(path, 'arcDegrees', 0),
  })
}

/** The item for waypoint `index` in a comma-separated property. A short list repeats its last item. */
function getLegItem(list: MapProperties[string] | undefined, index: number): string | undefined {
  const items = list === undefined ? [] : String(list).split(',')
  return (items[index] ?? items.at(-1))?.trim()
}

function decodePath({ pathSeconds, pathEasing, pathArcDegrees }: OptionalProperties, offsets: readonly Point[]) {
  return offsets.map(({ x, y }, index) => {
    const easing = getLegItem(pathEasing, index)
    return omitUndefined({
      x,
      y,
      seconds: Number(getLegItem(pathSeconds, index) ?? 1),
      easing: easing === 'linear' ? undefined : easing,
      arcDegrees: Number(getLegItem(pathArcDegrees, index) ?? 0) || undefined,
    })
  })
}

/** A colour such as "1" may come back from another tool as a number. */
const toOptionalText = (value: MapProperties[string] | undefined) => (value === undefined ? undefined : String(value))

/**
 * The inverse of `encodeShapeComponents`, without `role`. `offsets` are the waypoints in cells, if the shape has a path.
 * An invalid component is an error on an object that has `isShape`. On any other it is the game's own, and is omitted.
 */
export function decodeShapeComponents(
  properties: OptionalProperties,
  offsets?: readonly Point[],
): Omit<ShapeComponents, 'role' | 'name'> {
  const { springSpeed, bounceSpeed, breakable, offsetSeconds, crumbleDelaySeconds: delaySeconds } = properties
  const [lockColor, switchColor, triggerColor] = ['lockColor', 'switchColor', 'pathTriggerColor'].map((name) =>
    toOptionalText(properties[name]),
  )
  const components = omitUndefined({
    springSpeed,
    bounceSpeed,
    breakable,
    lock:
      lockColor === undefined
        ? undefined
        : omitUndefined({ color: lockColor, consumesKey: properties.lockConsumesKey }),
    switch:
      switchColor === undefined ? undefined : { color: switchColor, presentWhen: properties.switchPresentWhen ?? 'on' },
    crumble:
      delaySeconds === undefined
        ? undefined
        : { delaySeconds, respawnSeconds: properties.crumbleRespawnSeconds ?? null },
    path: offsets?.length ? decodePath(properties, offsets) : undefined,
    offsetSeconds,
    pathTrigger:
      properties.pathTrigger === undefined
        ? undefined
        : omitUndefined({ kind: properties.pathTrigger, color: triggerColor }),
  })
  const validEntries = Object.entries(components).filter(([name, value]) => {
    const isValid = shapeSchema.shape[name as keyof typeof components].safeParse(value).success
    if (isValid || properties.isShape !== true) return isValid
    throw new InputError(`the properties of a shape give an invalid ${name}: ${JSON.stringify(value).slice(0, 200)}`)
  })
  return Object.fromEntries(validEntries)
}

const ABILITY_VALUE_PREFIX = 'values.'

/** The entity's own properties, and the fields of its kind. */
export function encodeEntityProperties(entity: Entity): MapProperties {
  const { color, once, requiredCoins, requiredKey, condition, to, values = {} } = entity
  const fields = { color, once, requiredCoins, requiredKey, condition, toX: to?.x, toY: to?.y, toLevel: to?.level }
  return {
    ...entity.properties,
    ...omitUndefined<OptionalProperties>(fields),
    ...Object.fromEntries(Object.entries(values).map(([name, value]) => [ABILITY_VALUE_PREFIX + name, value])),
  }
}

type EntityFields = Pick<
  Entity,
  'color' | 'once' | 'requiredCoins' | 'requiredKey' | 'condition' | 'to' | 'values' | 'properties'
>

/** The inverse of `encodeEntityProperties`. Whatever is not a valid field of `kind` remains in `properties`. */
export function decodeEntityFields(kind: EntityKind, properties: MapProperties): EntityFields {
  const { color, once, requiredCoins, requiredKey, condition, toX, toY, toLevel } = properties as OptionalProperties
  const valueNames = Object.keys(properties).filter((name) => name.startsWith(ABILITY_VALUE_PREFIX))
  const values = Object.fromEntries(
    valueNames.map((name) => [name.slice(ABILITY_VALUE_PREFIX.length), properties[name]]),
  )
  const candidates: [field: string, value: unknown, propertyNames: string[]][] = [
    ['color', toOptionalText(color), ['color']],
    ['once', once, ['once']],
    ['requiredCoins', requiredCoins, ['requiredCoins']],
    ['requiredKey', toOptionalText(requiredKey), ['requiredKey']],
    ['condition', condition, ['condition']],
    ['to', omitUndefined({ x: toX, y: toY, level: toOptionalText(toLevel) }), ['toX', 'toY', 'toLevel']],
    ['values', valueNames.length ? values : undefined, valueNames],
  ]
  const schemas: Partial<Record<string, ZodMiniType>> = { ...getEntitySchema(kind).shape }
  const fields = candidates.filter(([field, value]) => value !== undefined && schemas[field]?.safeParse(value).success)
  const usedNames = new Set(fields.flatMap(([, , propertyNames]) => propertyNames))
  const otherEntries = Object.entries(properties).filter(([name]) => !usedNames.has(name))
  return {
    ...Object.fromEntries(fields.map(([field, value]) => [field, value])),
    ...(otherEntries.length > 0 && { properties: Object.fromEntries(otherEntries) }),
  }
}
