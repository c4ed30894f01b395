import { stat } from 'node:fs/promises'
import { resolve } from '@shared/paths'
import type { OpenedPaths } from '@shared/ipc'
import { findProjectRoot } from './paths'
import { toFileError } from './read'
import type { FileSession } from './session'

export async function isDirectory(path: string): Promise<boolean> {
  const stats = await stat(path).catch((error: unknown) => Promise.reject(toFileError(path, error)))
  return stats.isDirectory()
}

/** Grants the window access to `paths`, which the user specified. The first path determines the project. */
export async function authorisePaths(
  { access, authoriseFile, rootDirectory }: FileSession,
  paths: string[],
): Promise<OpenedPaths> {
  const projectRoots: string[] = []
  const files: string[] = []
  for (const path of paths.map((requestedPath) => resolve(requestedPath))) {
    const isProjectDirectory = (await access.isWithinRoot(path)) && (await isDirectory(path))
    if (!isProjectDirectory) files.push(await authoriseFile(path))
    const root = isProjectDirectory ? path : findProjectRoot(path)
    projectRoots.push(await access.allowProject((await access.isWithinRoot(root)) ? root : (rootDirectory ?? root)))
  }
  return { project: projectRoots[0], files }
}
