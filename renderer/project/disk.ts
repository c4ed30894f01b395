import { isMissingFileError } from '@shared/file-error'
import type { FileContents } from '@shared/ipc'
import pLimit from 'p-limit'
import { host } from '@renderer/host'

export async function readFileIfExists(path: string): Promise<FileContents | null> {
  try {
    return await host.readFile({ path })
  } catch (error) {
    if (isMissingFileError(error)) return null
    throw error
  }
}

/** Serial queue for document saves, reloads and renames, so that each reads the hash written by the previous one. */
export const enqueueFileOperation = pLimit(1)
