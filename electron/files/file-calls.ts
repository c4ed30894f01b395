import { stat } from 'node:fs/promises'
import { basename, dirname, join } from '@shared/paths'
import { FileError, isMissingFileError } from '@shared/file-error'
import { getFileKind, splitFileName } from '@shared/file-kinds'
import type { HostCalls, FileContents, SavedFile } from '@shared/ipc'
import { computeHash } from './hash'
import { resolveRealPath } from './paths'
import { findProjectFiles } from './project-files'
import { readBytes, readBytesIfExists } from './read'
import { renameWithRetry } from './rename'
import type { FileSession } from './session'
import { findUnusedPath, hasDirectoryEntry, writeFileAtomically } from './write'

/** Creates the host calls that read, save and move files, and that query their history. */
export function createFileCalls({ access, watcher, shell, state, authoriseFile }: FileSession) {
  const { history, snapshots, enqueue } = state

  async function readAndWatch(path: string): Promise<FileContents> {
    try {
      const bytes = await readBytes(path)
      const hash = computeHash(bytes)
      watcher.recordRead(path, hash)
      // Copy `bytes`: a small Buffer is a view of a shared pool that contains other files' data.
      return { path, bytes: new Uint8Array(bytes), hash }
    } catch (error) {
      if (isMissingFileError(error)) watcher.recordRead(path, null)
      throw error
    }
  }

  /** Adds `bytes` to the history of `path`. Errors are ignored, so that a full history disk cannot fail a save. */
  async function recordVersion(path: string, bytes: Uint8Array): Promise<void> {
    await stat(path)
      .then(({ mtimeMs }) => history.addVersion(path, bytes, mtimeMs))
      .catch(() => {})
  }

  async function writeAndWatch(path: string, content: string | Uint8Array): Promise<SavedFile> {
    await writeFileAtomically(path, content)
    const hash = computeHash(content)
    // The levels that refer to a recording must reload, whoever wrote it.
    if (getFileKind(path) === 'recording') watcher.recheckFiles([path])
    else watcher.recordWrite(path, hash)
    return { path, hash }
  }

  return {
    readFile: async ({ path }) => readAndWatch(await access.checkReadable(path)),
    readReferenced: async ({ from, path }) => readAndWatch(await access.resolveReference(from, path)),
    findProjectFiles: async ({ from, path, tool }) => findProjectFiles(await access.resolveReference(from, path), tool),

    saveFile: ({ path: requestedPath, content, baseHash, overwrite, snapshot }) =>
      enqueue(async () => {
        const path = await access.checkWritable(requestedPath)
        const bytes = Buffer.from(content)
        const existingBytes = await readBytesIfExists(path)
        if (existingBytes) {
          const hash = computeHash(existingBytes)
          if (!overwrite && hash !== baseHash && !existingBytes.equals(bytes)) return { status: 'conflict', hash }
          await recordVersion(path, existingBytes)
        }
        if (snapshot) await snapshots.recordPendingSave(snapshot, { path, hash: computeHash(bytes) }).catch(() => {})
        const { hash } = await writeAndWatch(path, bytes)
        await recordVersion(path, bytes)
        return { status: 'saved', hash }
      }),

    createFile: ({ directory, name, content }) =>
      enqueue(async () =>
        writeAndWatch(
          await access.checkWritable(await findUnusedPath(await access.checkDirectory(directory), name)),
          content,
        ),
      ),

    copyFile: ({ path: requestedPath, directory }) =>
      enqueue(async () => {
        const path = await access.checkReadable(requestedPath)
        if (!getFileKind(path)) throw new FileError('refused', 'it is not a kind of file that Foothold reads', path)
        const targetDirectory = directory
          ? await access.checkDirectory(directory)
          : dirname(await access.checkMovable(path))
        const copyPath = await access.checkModifiable(await findUnusedPath(targetDirectory, basename(path)))
        return writeAndWatch(await authoriseFile(copyPath), await readBytes(path))
      }),

    renameFile: ({ path: requestedPath, name }) =>
      enqueue(async () => {
        const path = await access.checkMovable(requestedPath)
        const newPath = await access.checkModifiable(join(dirname(path), name))
        if (getFileKind(name) !== getFileKind(path))
          throw new FileError('refused', `the name must still end in ${splitFileName(basename(path)).extension}`, path)
        // On a case-insensitive file system, `newPath` already exists when it differs from `path` only in case.
        const isCaseOnlyRename =
          newPath.toLowerCase() === path.toLowerCase() &&
          (await resolveRealPath(newPath)) === (await resolveRealPath(path))
        if (!isCaseOnlyRename && (await hasDirectoryEntry(newPath)))
          throw new FileError('exists', 'it already exists', newPath)
        await renameWithRetry(path, newPath)
        watcher.unwatchFile(path)
        await snapshots.moveSnapshots(path, newPath).catch(() => {})
        await history.moveVersions(path, newPath).catch(() => {})
        return (await readAndWatch(await authoriseFile(newPath))).path
      }),

    trashFile: ({ path: requestedPath }) =>
      enqueue(async () => {
        const path = await access.checkMovable(requestedPath)
        await shell.moveToTrash(path)
        watcher.unwatchFile(path)
      }),

    revealFile: async ({ path }) => shell.revealFile(await access.checkReadable(path)),

    async listHistory({ path: requestedPath }) {
      const path = await access.checkReadable(requestedPath)
      const currentHash = await readBytesIfExists(path).then((bytes) => bytes && computeHash(bytes))
      const versions = await history.listVersions(path)
      return versions.filter(({ hash }) => hash !== currentHash).map(({ id, time, size }) => ({ id, time, size }))
    },
    readHistory: async ({ path, id }) =>
      new Uint8Array(await history.readVersion(await access.checkReadable(path), id)),
  } satisfies Partial<HostCalls>
}
