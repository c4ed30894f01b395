import * as z from 'zod/mini'
import { InputError } from '../../errors'
import type { Point } from '../../level/level'
import { LIMITS } from '../../limits'
import { parseJson, validateSchema } from '../common/json'

const worldSchema = z.object({
  maps: z.prefault(
    z.array(z.object({ fileName: z.string(), x: z.prefault(z.number(), 0), y: z.prefault(z.number(), 0) })),
    [],
  ),
  patterns: z.prefault(
    z.array(
      z.object({
        regexp: z.string(),
        multiplierX: z.prefault(z.number(), 1),
        multiplierY: z.prefault(z.number(), 1),
        offsetX: z.prefault(z.number(), 0),
        offsetY: z.prefault(z.number(), 0),
      }),
    ),
    [],
  ),
})

/** A map of a Tiled world, with the position of its origin in pixels. */
export interface WorldMap extends Point {
  fileName: string
}

function compilePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern)
  } catch {
    throw new InputError(`the pattern ${JSON.stringify(pattern)} is not a valid regular expression`)
  }
}

/** The maps that a `.world` file lists, and then those in its directory whose name gives an x and a y by a pattern. */
export async function listWorldMaps(text: string, listMapNames: () => Promise<string[]>): Promise<WorldMap[]> {
  // Robot simulators use the same extension. An empty file is a world that failed to save.
  if (text.trim() && !/"(maps|patterns)"/.test(text))
    throw new InputError('this is not a Tiled world: it has neither "maps" nor "patterns"', {}, 'notALevel')
  const { maps, patterns } = validateSchema(worldSchema, parseJson(text), text)
  const fileNames = patterns.length > 0 ? await listMapNames() : []
  const mapsByName = new Map(maps.map((map) => [map.fileName, map]))
  for (const { regexp, multiplierX, multiplierY, offsetX, offsetY } of patterns) {
    const pattern = compilePattern(regexp)
    for (const fileName of fileNames) {
      const [, column, row] = pattern.exec(fileName) ?? []
      const position = { x: Number(column) * multiplierX + offsetX, y: Number(row) * multiplierY + offsetY }
      if (Number.isFinite(position.x + position.y) && !mapsByName.has(fileName))
        mapsByName.set(fileName, { fileName, ...position })
    }
  }
  if (mapsByName.size === 0 || mapsByName.size > LIMITS.rooms)
    throw new InputError(`a world has 1 to ${LIMITS.rooms} maps, and this one has ${mapsByName.size}`)
  return [...mapsByName.values()]
}
