import { randomBytes } from 'node:crypto'
import { constants } from 'node:fs'
import { access, lstat, open, readdir, readFile, rm, stat } from 'node:fs/promises'
import { dirname, join, resolve } from '@shared/paths'
import { FileError } from '@shared/file-error'
import { splitFileName } from '@shared/file-kinds'
import { resolveRealPath } from './paths'
import { toFileError } from './read'
import { renameWithRetry } from './rename'

/** Matches the temporary file of a write in progress. One remains only if the process is killed. */
const TEMPORARY_NAME_PATTERN = /^\.foothold-[0-9a-f]{12}\.saving$/
/** A more recent temporary file may belong to another process that is still writing it. */
const STALE_FILE_AGE_MS = 60_000
const WRITE_PERMISSION_BITS = 0o222
const cleanedDirectories = new Set<string>()

/** Whether `path` exists, also as a dangling symlink. */
export const hasDirectoryEntry = (path: string): Promise<boolean> => lstat(path).then(Boolean, () => false)

/** Returns the path of `name` in `directory`, with the suffix `-2`, `-3` and so on if that path exists. */
export async function findUnusedPath(directory: string, name: string): Promise<string> {
  const { stem, extension } = splitFileName(name)
  let path = join(directory, name)
  for (let suffix = 2; await hasDirectoryEntry(path); suffix++) path = join(directory, `${stem}-${suffix}${extension}`)
  return path
}

/**
 * Writes `content` to a temporary file, syncs it, verifies it and renames it to `path`, so that `path` never has
 * partial content. A symlink is preserved, as are the file's permissions.
 */
export async function writeFileAtomically(path: string, content: string | Uint8Array): Promise<void> {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content
  const targetPath = await resolveRealPath(resolve(path))
  const temporaryPath = join(dirname(targetPath), `.foothold-${randomBytes(6).toString('hex')}.saving`)
  try {
    const existingStats = await statWritableFile(targetPath, path)
    const handle = await open(temporaryPath, 'wx')
    try {
      if (existingStats) {
        // Some file systems have no owners or modes, and only root may change the owner.
        await handle.chown(existingStats.uid, existingStats.gid).catch(() => {})
        await handle.chmod(existingStats.mode).catch(() => {})
      }
      await handle.writeFile(bytes)
      await handle.sync()
    } finally {
      await handle.close()
    }
    if (!(await readFile(temporaryPath)).equals(bytes))
      throw new FileError(
        'failed',
        `write verification failed: ${temporaryPath} differs from the ${bytes.length} bytes written`,
        path,
      )
    await renameWithRetry(temporaryPath, targetPath)
  } catch (error) {
    await rm(temporaryPath, { force: true }).catch(() => {})
    const fileError = toFileError(path, error)
    throw fileError.code === 'missing' ? new FileError('missing', 'its directory does not exist', path) : fileError
  }
  await syncDirectory(dirname(targetPath))
  await removeStaleTemporaryFiles(dirname(targetPath)).catch(() => {})
}

/**
 * Returns the stats of `targetPath`, or null if it is new. Throws if it is read-only, which `rename` does not check.
 */
async function statWritableFile(targetPath: string, displayPath: string) {
  if (!(await hasDirectoryEntry(targetPath))) return null
  const stats = await stat(targetPath).catch(() => null)
  if (!stats) throw new FileError('refused', 'it is a symbolic link whose target does not exist', displayPath)
  if (!stats.isFile()) throw new FileError('refused', 'it is not a plain file', displayPath)
  if (!(stats.mode & WRITE_PERMISSION_BITS)) throw new FileError('failed', 'it is read-only', displayPath)
  await access(targetPath, constants.W_OK)
  return stats
}

/** Syncs `directory`, so that a rename in it survives a power failure. Windows does not support this. */
async function syncDirectory(directory: string): Promise<void> {
  const handle = await open(directory, 'r').catch(() => null)
  await handle?.sync().catch(() => {})
  await handle?.close()
}

async function removeStaleTemporaryFiles(directory: string): Promise<void> {
  if (cleanedDirectories.has(directory)) return
  cleanedDirectories.add(directory)
  for (const name of await readdir(directory)) {
    const path = join(directory, name)
    if (TEMPORARY_NAME_PATTERN.test(name) && Date.now() - (await lstat(path)).mtimeMs > STALE_FILE_AGE_MS)
      await rm(path)
  }
}
