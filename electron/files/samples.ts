import { mkdir } from 'node:fs/promises'
import { dirname, join, relative, resolve } from '@shared/paths'
import { scanDirectory } from './listing'
import { readBytes } from './read'
import { hasDirectoryEntry, writeFileAtomically } from './write'

export const SAMPLES_DIRECTORY_NAME = 'Foothold Samples'

/** Copies the sample files that `targetDirectory` lacks from `sourceDirectory`. Existing files are not overwritten. */
export async function copySamples(sourceDirectory: string, targetDirectory: string): Promise<void> {
  const { root, files } = await scanDirectory(resolve(sourceDirectory), { includeIgnored: true })
  await mkdir(targetDirectory, { recursive: true })
  await Promise.all(
    files.map(async ({ path }) => {
      const targetPath = join(targetDirectory, relative(root, path))
      if (await hasDirectoryEntry(targetPath)) return
      await mkdir(dirname(targetPath), { recursive: true })
      await writeFileAtomically(targetPath, await readBytes(path))
    }),
  )
}

/** Whether `directory` is inside an installed package, whose samples are read-only. A checkout's are editable. */
export const isInstalledPath = (directory: string): boolean => /[\\/](node_modules|app\.asar)[\\/]/.test(directory)
