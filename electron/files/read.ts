import { readFile, stat } from 'node:fs/promises'
import { readFileSync, statSync, type Stats } from 'node:fs'
import { InputError } from '@shared/errors'
import { FileError, isMissingFileError, type FileErrorCode } from '@shared/file-error'
import { LIMITS } from '@shared/limits'

const ERRNO_DESCRIPTIONS: Record<string, [FileErrorCode, string]> = {
  ENOENT: ['missing', 'no such file or directory'],
  ENOTDIR: ['missing', 'no such file or directory'],
  EEXIST: ['exists', 'it already exists'],
  EISDIR: ['failed', 'it is a directory'],
  EACCES: ['failed', 'permission denied'],
  EPERM: ['failed', 'permission denied'],
  EROFS: ['failed', 'the disk is read-only'],
  ENOSPC: ['failed', 'the disk is full'],
  EDQUOT: ['failed', 'the disk quota is used up'],
  EBUSY: ['failed', 'another program is using it'],
  ELOOP: ['failed', 'its symbolic links form a cycle'],
  ENAMETOOLONG: ['failed', 'the name is too long'],
}

/** Converts `error` to a FileError, mapping its errno code to a description. `filePath` overrides the error's path. */
export function toFileError(filePath: string | undefined, error: unknown): FileError {
  if (error instanceof FileError) return error
  if (error instanceof InputError) return new FileError('failed', error.message)
  const { code = '', message, path } = error as NodeJS.ErrnoException
  const [errorCode, description] = ERRNO_DESCRIPTIONS[code] ?? ['failed', message]
  return new FileError(errorCode, description, filePath ?? path)
}

/** Throws unless `stats` is a regular file of at most `LIMITS.fileBytes`. A device or a pipe may never reach EOF. */
function assertReadable(path: string, stats: Stats): void {
  if (!stats.isFile())
    throw new FileError('refused', `it is ${stats.isDirectory() ? 'a directory, ' : ''}not a file`, path)
  if (stats.size > LIMITS.fileBytes)
    throw new FileError('refused', `it is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB`, path)
}

export async function readBytes(path: string): Promise<Buffer> {
  try {
    assertReadable(path, await stat(path))
    return await readFile(path)
  } catch (error) {
    throw toFileError(path, error)
  }
}

/** Synchronous `readBytes` for the CLI, whose workers saturate every core and so delay libuv's thread pool. */
export function readBytesSync(path: string): Buffer {
  try {
    assertReadable(path, statSync(path))
    return readFileSync(path)
  } catch (error) {
    throw toFileError(path, error)
  }
}

export async function readBytesIfExists(path: string): Promise<Buffer | null> {
  return readBytes(path).catch((error: unknown) => (isMissingFileError(error) ? null : Promise.reject(error)))
}
