import { lstat, mkdir, readdir } from 'node:fs/promises'
import { FileError } from '@shared/file-error'
import { getFileKind } from '@shared/file-kinds'
import type { TrashEntry } from '@shared/ipc'
import { basename, dirname, join, relative } from '@shared/paths'
import { isInsideDirectory, resolveRealPath } from '../../electron/files/paths'
import { renameWithRetry } from '../../electron/files/rename'
import { findUnusedPath, hasDirectoryEntry } from '../../electron/files/write'

const TRASH_DIRECTORY_NAME = '.trash'
/** A later file from the same path goes under `.trash/.2`, `.trash/.3` and so on. */
const GENERATION_PREFIX_PATTERN = /^\.\d+\//

/** The trash of a served directory. A file keeps its relative path there, so there is no index. */
export class Trash {
  private readonly trashDirectory: string

  constructor(private readonly servedDirectory: string) {
    this.trashDirectory = join(servedDirectory, TRASH_DIRECTORY_NAME)
  }

  async addFile(path: string): Promise<void> {
    const relativePath = relative(this.servedDirectory, path)
    let targetPath = join(this.trashDirectory, relativePath)
    for (let generation = 2; await hasDirectoryEntry(targetPath); generation++)
      targetPath = join(this.trashDirectory, `.${generation}`, relativePath)
    await this.moveFile(path, targetPath)
  }

  /** The most recently trashed first. */
  async listEntries(): Promise<TrashEntry[]> {
    if (!(await hasDirectoryEntry(this.trashDirectory))) return []
    await this.assertInside(this.trashDirectory)
    const entries: TrashEntry[] = []
    for (const entry of await readdir(this.trashDirectory, { recursive: true, withFileTypes: true })) {
      if (entry.isDirectory() || !getFileKind(entry.name)) continue
      const path = join(entry.parentPath, entry.name)
      const id = relative(this.trashDirectory, path)
      // A rename updates `ctime`.
      const { ctimeMs } = await lstat(path)
      entries.push({ id, relativePath: id.replace(GENERATION_PREFIX_PATTERN, ''), time: ctimeMs })
    }
    return entries.sort((a, b) => b.time - a.time)
  }

  /** Restores the entry with `id` and returns its path, with a numeric suffix if the original path exists. */
  async restoreEntry(id: string): Promise<string> {
    const entry = (await this.listEntries()).find((candidate) => candidate.id === id)
    if (!entry) throw new FileError('missing', 'it is no longer in the trash', id)
    const originalPath = join(this.servedDirectory, entry.relativePath)
    const targetPath = await findUnusedPath(dirname(originalPath), basename(originalPath))
    await this.moveFile(join(this.trashDirectory, id), targetPath)
    return targetPath
  }

  private async moveFile(sourcePath: string, targetPath: string): Promise<void> {
    for (const path of [sourcePath, targetPath]) await this.assertInside(dirname(path))
    await mkdir(dirname(targetPath), { recursive: true })
    await renameWithRetry(sourcePath, targetPath)
  }

  private async assertInside(path: string): Promise<void> {
    if (!isInsideDirectory(this.servedDirectory, await resolveRealPath(path)))
      throw new FileError('refused', 'it is outside the served directory', path)
  }
}
