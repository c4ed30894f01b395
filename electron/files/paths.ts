import { existsSync } from 'node:fs'
import { realpath } from 'node:fs/promises'
import { basename, dirname, join, resolve } from '@shared/paths'
import { PROJECT_FILE } from '@shared/file-kinds'
import { GODOT_PROJECT_FILE } from '@shared/formats/common/source'

export function isInsideDirectory(directory: string, path: string): boolean {
  return path === directory || path.startsWith(directory.endsWith('/') ? directory : `${directory}/`)
}

/** Resolves the symlinks in `path`. Trailing segments that do not exist yet are appended unchanged. */
export async function resolveRealPath(path: string): Promise<string> {
  try {
    return resolve(await realpath(path))
  } catch {
    const parent = dirname(path)
    return parent === path ? path : join(await resolveRealPath(parent), basename(path))
  }
}

/** Returns `directory` or its nearest ancestor that contains `fileName`, or null if there is none. */
export function findAncestorContaining(fileName: string, directory: string): string | null {
  if (existsSync(join(directory, fileName))) return directory
  return dirname(directory) === directory ? null : findAncestorContaining(fileName, dirname(directory))
}

/**
 * Returns the nearest ancestor of `filePath` with a project file, or else the nearest with a project.godot, or else
 * `scanRoot`, or else its parent directory.
 */
export function findProjectRoot(filePath: string, scanRoot?: string): string {
  const parentDirectory = dirname(resolve(filePath))
  return (
    findAncestorContaining(PROJECT_FILE, parentDirectory) ??
    findAncestorContaining(GODOT_PROJECT_FILE, parentDirectory) ??
    resolve(scanRoot ?? parentDirectory)
  )
}
