import { basename } from 'pathe'
import { InputError, attachFilePath } from '../errors'
import { getFileKind, splitFileName } from '../file-kinds'
import { applyEntityTypes, describeMissingTypes, type EntityType } from '../level/entity-types'
import { getMapRules, type UntrackedReadResult, type ReadOptions, type ReadResult } from './read-context'
import { readText, type FileSource } from './common/source'
import { hasCustomLegend } from './text/custom-legend'
import { parseTextLevel } from './text/text-level'

async function readByFileKind(path: string, source: FileSource, options: ReadOptions): Promise<UntrackedReadResult> {
  const kind = getFileKind(path)
  if (kind === 'profile' || kind === 'project') throw new InputError(`this is a ${kind} file, not a level`)
  if (kind === 'level') {
    const level = (await import('./foothold/level-file')).parseLevelFile(await readText(source, path))
    if (!level.link) return { level, notes: [], isImported: false }
    return (await import('./linked-map')).readLinkedMap(level, path, source, options)
  }
  if (kind === 'world') {
    const readRoom = (roomPath: string) =>
      readLevel(roomPath, source, { rules: options.rules, entityTypes: options.entityTypes, readMap: options.readMap })
    return (await import('./world/read-world')).readWorld(path, source, readRoom)
  }
  if (kind === 'text') {
    const text = await readText(source, path)
    if (!hasCustomLegend(text, getMapRules(options, path)))
      return {
        level: { ...parseTextLevel(text), name: splitFileName(basename(path)).stem },
        notes: [],
        isImported: false,
      }
  }
  const readMap = options.readMap ?? (await import('./read-map')).readMap
  return readMap(path, source, options)
}

function applyTypesToResult(result: UntrackedReadResult, types: readonly EntityType[]): UntrackedReadResult {
  const level = { ...result.level, entities: applyEntityTypes(result.level, types) }
  const typeNotes = describeMissingTypes(level.entities, types).map((text) => ({ text }))
  return { ...result, level, notes: [...result.notes, ...typeNotes] }
}

/** Runs `read`, and adds the paths that it requested from `source` to the result. */
async function readWithFileTracking(
  path: string,
  source: FileSource,
  read: (source: FileSource) => Promise<UntrackedReadResult>,
): Promise<ReadResult> {
  const files = new Set([path])
  try {
    const readTracked = (file: string) => {
      files.add(file)
      return source.read(file)
    }
    const result = await read({ ...source, read: readTracked })
    return { ...result, files: [...files] }
  } catch (error) {
    throw attachFilePath(path, error)
  }
}

/** Reads the level at `path`, in any supported format. */
export function readLevel(path: string, source: FileSource, options: ReadOptions = {}): Promise<ReadResult> {
  return readWithFileTracking(path, source, async (trackingSource) => {
    const result = await readByFileKind(path, trackingSource, options)
    // The rooms of a world have each been read with the types.
    if (!options.entityTypes || getFileKind(path) === 'world') return result
    return applyTypesToResult(result, options.entityTypes)
  })
}
