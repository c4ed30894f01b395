import { dirname, isAbsolute, join, relative } from '../paths'
import { InputError } from '../errors'
import type { Level, MapLink } from '../level/level'
import type { UntrackedReadResult, ReadOptions } from './read-context'
import type { FileSource } from './common/source'
import { rebaseLevelPaths } from '../level/image-paths'
import { isNote, transferAnnotations } from './map/annotations'
import { getSettingValues, pickSettingOverrides } from '../mechanics/settings'

/** `digest` is the hash of the last import. A mismatch reveals local edits, which must not be overwritten. */
type LinkWithDigest = MapLink & { digest?: number }

const FNV_PRIME = 0x01000193

/** A `JSON.stringify` replacer that makes the text independent of the order of fields. */
function sortFields(_key: string, value: unknown): unknown {
  const isRecord = typeof value === 'object' && value !== null && !Array.isArray(value)
  return isRecord ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value
}

/** Hashes every field that a re-import replaces and that the user can edit. */
export function computeLevelDigest({ width, cellSize, cells, entities, shapes, art }: Level): number {
  let digest = width
  const hashValues = (values: ArrayLike<number>) => {
    for (let index = 0; index < values.length; index++) digest = Math.imul(digest ^ values[index], FNV_PRIME) + 1
  }
  const encoder = new TextEncoder()
  hashValues(cells)
  const entityKeys = entities
    .filter((entity) => !isNote(entity))
    .map(({ kind, x, y, text = '', properties = {}, color, once, values, to, requiredCoins, requiredKey }) => {
      // Empty without these fields, so that the digests of version 0.2.0 still match.
      const itemFields = JSON.stringify({ color, once, values, to, requiredCoins, requiredKey }, sortFields).slice(
        1,
        -1,
      )
      return [kind, x, y, text, Object.entries(properties).sort()].join() + itemFields
    })
  hashValues(encoder.encode([cellSize, art.pixelsPerCell, art.background, ...entityKeys.sort()].join()))
  for (const shape of shapes) {
    // A drawn path is kept in the import rules, so editing it is no modification.
    const drawnFields = shape.sourceId && { path: undefined, offsetSeconds: undefined, pathTrigger: undefined }
    hashValues(encoder.encode(JSON.stringify({ ...shape, ...drawnFields }, sortFields)))
  }
  for (const layer of art.layers) hashValues(layer.kind === 'tiles' ? layer.tiles : [layer.sprites.length])
  return digest >>> 0
}

/** Whether `level` differs from its last import. If saved in that state, it is no longer updated from its map. */
export function isModifiedSinceImport(level: Level): boolean {
  const digest = (level.link as LinkWithDigest | null)?.digest
  return digest !== undefined && digest !== computeLevelDigest(level)
}

/** Returns `importedLevel` as a level file at `path` that is linked to the map at `mapPath`. */
export function createLinkedLevel(importedLevel: Level, mapPath: string, path: string, level?: string): Level {
  const rebasedLevel = rebaseLevelPaths(importedLevel, mapPath, path)
  const link: LinkWithDigest = {
    path: relative(dirname(path), mapPath),
    ...(level && { level }),
    digest: computeLevelDigest(rebasedLevel),
  }
  return { ...rebasedLevel, link }
}

/** Returns `importedLevel` with the annotations and settings of `previousLevel`. */
export function mergeUserFields(importedLevel: Level, previousLevel: Level): Level {
  const { name, profile, edges, views, unknownFields } = previousLevel
  return {
    ...transferAnnotations(previousLevel, importedLevel),
    name,
    profile: profile ?? importedLevel.profile,
    edges,
    settings: pickSettingOverrides({ ...importedLevel.settings, ...getSettingValues(previousLevel) }),
    views,
    unknownFields,
  }
}

/**
 * Re-imports terrain, art and objects from the linked map. Keeps the name, profile, edges and annotations of
 * `savedLevel`.
 */
export async function readLinkedMap(
  savedLevel: Level,
  path: string,
  source: FileSource,
  options: ReadOptions,
): Promise<UntrackedReadResult> {
  const link = options.link ?? (savedLevel.link as LinkWithDigest)
  const useSavedLevel = (reason: string): UntrackedReadResult => ({
    level: savedLevel,
    notes: [{ code: 'staleLink', text: `Not updated from ${link.path}: ${reason}` }],
    isImported: false,
  })
  if (isModifiedSinceImport(savedLevel)) return useSavedLevel('it has been edited here')
  const mapPath = isAbsolute(link.path) ? link.path : join(dirname(path), link.path)
  try {
    const readMap = options.readMap ?? (await import('./read-map')).readMap
    const result = await readMap(mapPath, source, { ...options, level: link.level })
    const importedLevel = createLinkedLevel(result.level, mapPath, path, link.level)
    return { ...result, level: mergeUserFields(importedLevel, savedLevel), isImported: false }
  } catch (error) {
    if (error instanceof InputError) return { ...useSavedLevel(error.message), mapErrorMessage: error.message }
    throw error
  }
}
