import type { Level } from '../../level/level'
import { formatLevelFile, parseLevelFile } from '../foothold/level-file'
import type { MapRules } from '../map/rules'
import { formatObjectLayer, formatTmx, readFiles } from './sample-maps'

/** `{ id }` refers to the object with that id, which is its position in the list, from 1. */
type PropertyValue = string | number | boolean | { id: number }

function formatProperty([name, value]: [string, PropertyValue]): string {
  if (typeof value === 'object') return `<property name="${name}" type="object" value="${value.id}"/>`
  const type = typeof value === 'number' ? 'float' : typeof value === 'boolean' ? 'bool' : 'string'
  return `<property name="${name}" type="${type}" value="${value}"/>`
}

/** A Tiled object for `formatObjectLayer`. `box` is `[x, y, width, height]` in tiles, of size 1 by default. */
export function formatBox(
  type: string,
  box: number[],
  properties: Record<string, PropertyValue> = {},
  outline = '',
): string {
  const [x, y, width = 32, height = 32] = box.map((tiles) => tiles * 32)
  const propertyXml = Object.entries(properties).map(formatProperty).join('')
  return `type="${type}" x="${x}" y="${y}" width="${width}" height="${height}"><properties>${propertyXml}</properties>${outline}`
}

/** A map of 16 × 10 tiles with `objects`, then a floor in its last row and a start at the left. */
export const formatRoom = (objects: string[]): string =>
  formatTmx(
    16,
    10,
    formatObjectLayer('Objects', ...objects, formatBox('solid', [0, 9, 16]), formatBox('start', [0, 8])),
  )

/** Imports `formatRoom(objects)`, and passes the level through its file format. */
export async function readRoom(objects: string[], rules?: MapRules): Promise<Level> {
  return parseLevelFile(formatLevelFile((await readFiles({ 'a.tmx': formatRoom(objects) }, { rules })).level))
}
