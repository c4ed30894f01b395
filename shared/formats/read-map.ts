import { InputError, attachFilePath } from '../errors'
import { checkLevelSize } from '../limits'
import { MAP_EXTENSIONS } from '../file-kinds'
import { loadMapReader } from './map-readers'
import { getMapRules, type MapReadResult, type ReadOptions } from './read-context'
import { readText, type FileSource } from './common/source'
import { buildLevel } from './map/to-level/build-level'
import { describeGuess } from './describe-guess'
import { guessRoles } from './map/guess/guess'
import { getNearestCells } from './map/lattice'
import { ReferenceResolver } from './map/references'

/** Reads another tool's map at `path`, classifies its elements, and applies the import rules. */
export async function readMap(path: string, source: FileSource, options: ReadOptions): Promise<MapReadResult> {
  try {
    const reader = await loadMapReader(path)
    if (!reader) {
      // A mistyped directory path also has no known extension. Reading it reports the more useful "missing" error.
      await source.read(path)
      throw new InputError(`Foothold reads levels from .level.json ${MAP_EXTENSIONS.join(' ')} files, and this is none`)
    }
    const rules = getMapRules(options, path)
    const references = new ReferenceResolver(path, source, rules.relinked)
    const map = await reader(await readText(source, path), references, options.level ?? rules.level)
    checkLevelSize(Math.ceil(map.bounds.width / map.tileWidth), Math.ceil(map.bounds.height / map.tileHeight))
    const guessedMap = { path, map, elements: guessRoles(map), missingPaths: [...references.missingPaths] }
    const builtMap = buildLevel(guessedMap, rules)
    const { level, lattice } = builtMap
    const rooms = map.rooms?.map(({ name, ...bounds }) => ({ name, region: getNearestCells(bounds, lattice) }))
    const notes = describeGuess(guessedMap, builtMap, rules)
    return { level, notes, isImported: true, guessedMap, lattice, ...(rooms && { rooms }) }
  } catch (error) {
    throw attachFilePath(path, error)
  }
}
