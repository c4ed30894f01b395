import { basename, dirname, resolve } from '../../paths'
import { InputError } from '../../errors'
import { splitFileName, sanitiseFileStem } from '../../file-kinds'
import { mapImagePaths } from '../../level/image-paths'
import type { Level } from '../../level/level'
import { findUnusedName, appendNumberSuffix } from '../../text-format'
import type { FileSource } from './source'
import type { OutputFile } from './writer'

type BundledImage = OutputFile & { subdirectory: string }

/**
 * Copies the images of `level` to `subdirectory`, which is relative to the level file, and rewrites their paths. An
 * unreadable image keeps its path and is listed in `missing`.
 */
export async function bundleImages(
  level: Level,
  levelPath: string,
  source: FileSource,
  subdirectory: string,
): Promise<{ level: Level; images: BundledImage[]; missing: string[] }> {
  const paths = new Set<string>()
  mapImagePaths(level, (path) => {
    paths.add(path)
    return path
  })
  const copies = new Map<string, BundledImage>()
  const usedNames = new Set<string>()
  const missingPaths: string[] = []
  for (const path of paths) {
    try {
      const content = await source.read(resolve(dirname(levelPath), path))
      const { stem, extension } = splitFileName(basename(path))
      const name = findUnusedName(
        (suffixNumber) => appendNumberSuffix(sanitiseFileStem(stem), suffixNumber) + extension,
        (candidate) => usedNames.has(candidate.toLowerCase()),
      )
      usedNames.add(name.toLowerCase())
      copies.set(path, { name, subdirectory, content })
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      missingPaths.push(path)
    }
  }
  return {
    level: mapImagePaths(level, (path) => {
      const copy = copies.get(path)
      return copy ? `${subdirectory}/${copy.name}` : path
    }),
    images: [...copies.values()],
    missing: missingPaths,
  }
}
