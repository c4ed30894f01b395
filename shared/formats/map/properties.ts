import type { MapElementType, MapProperties } from './game-map'
import { normaliseName } from './guess/keywords'

/** The value of the first property whose normalised name matches `pattern`. */
export function findProperty(properties: MapProperties, pattern: RegExp): MapProperties[string] | undefined {
  return Object.entries(properties).find(([name]) => pattern.test(normaliseName(name)))?.[1]
}

/** As `findProperty`, among the properties that are positive numbers. Old Tiled maps store numbers as text. */
export function findPositiveNumber(properties: MapProperties, pattern: RegExp): number | undefined {
  return Object.entries(properties)
    .filter(([name, value]) => typeof value !== 'boolean' && pattern.test(normaliseName(name)))
    .map(([, value]) => Number(value))
    .find((value) => value > 0 && value < Infinity)
}

export function findFlag(properties: MapProperties, pattern: RegExp): boolean | undefined {
  const text = String(findProperty(properties, pattern)).toLowerCase()
  return text === 'true' || (text === 'false' ? false : undefined)
}

/** Whether Foothold exported the object from a shape, whose components are then all in its properties. */
export const isExportedShape = ({ properties }: MapElementType): boolean => properties.isShape === true
