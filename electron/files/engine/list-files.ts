import { readdir, realpath, stat } from 'node:fs/promises'
import { InputError } from '@shared/errors'
import { join } from '@shared/paths'

const MAX_FILE_COUNT = 200_000
const MAX_TOTAL_BYTES = 20 * 2 ** 30

/** For each relative path, a value that changes whenever the file does. */
export type FileRevisions = Record<string, string>

/**
 * Lists the regular files under `root`, following symlinks. Like Godot, it skips hidden directories, which include
 * `.git` and the import cache `.godot`. It also skips the real path `excludedDirectory`.
 */
export async function listFileRevisions(
  root: string,
  { excludedDirectory, signal }: { excludedDirectory?: string; signal?: AbortSignal } = {},
): Promise<FileRevisions> {
  const revisions: FileRevisions = Object.create(null)
  let [fileCount, totalBytes] = [0, 0]
  const visitDirectory = async (directory: string, ancestors: (string | undefined)[]): Promise<void> => {
    signal?.throwIfAborted()
    const realDirectory = await realpath(join(root, directory))
    if (ancestors.includes(realDirectory)) return
    const names = await readdir(realDirectory)
    // A dangling symlink has no stats.
    const allStats = await Promise.all(names.map((name) => stat(join(realDirectory, name)).catch(() => null)))
    for (const [index, stats] of allStats.entries()) {
      const path = join(directory, names[index])
      if (stats?.isDirectory() && !names[index].startsWith('.'))
        await visitDirectory(path, [...ancestors, realDirectory])
      if (!stats?.isFile()) continue
      revisions[path] = `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`
      totalBytes += stats.size
      if (++fileCount > MAX_FILE_COUNT || totalBytes > MAX_TOTAL_BYTES)
        throw new InputError(
          `the project is too large to copy: the limits are ${MAX_FILE_COUNT} files and ${MAX_TOTAL_BYTES / 2 ** 30} GB`,
          { file: root },
        )
    }
  }
  await visitDirectory('.', [excludedDirectory])
  return revisions
}
