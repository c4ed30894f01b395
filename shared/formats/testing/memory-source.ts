import { InputError } from '../../errors'
import { dirname, relative } from '../../paths'
import type { FileSource } from '../common/source'

/** Creates a `FileSource` that reads from `files`. */
export function createMemorySource(files: Record<string, string | Uint8Array>): FileSource {
  return {
    async read(path) {
      if (!Object.hasOwn(files, path)) throw new InputError('no such file', { file: path })
      const content = files[path]
      return typeof content === 'string' ? new TextEncoder().encode(content) : content
    },
    // All of `files` belong to one project.
    async findProjectFiles(mapPath, tool) {
      const pattern = { tiled: /\.tiled-project$/, tiledWorld: /\.tm[xj]$/, godot: /\.(tscn|tres|godot|gd|cs|uid)$/ }[
        tool
      ]
      return Object.keys(files).flatMap((path) =>
        pattern.test(path) ? relative(`/${dirname(mapPath)}`, `/${path}`) : [],
      )
    },
  }
}
