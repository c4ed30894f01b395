import { hasErrorCode, InputError, type FileErrorCode } from './errors'

export type { FileErrorCode }

/** A file could not be read or written. The previous contents on disk are intact. */
export class FileError extends InputError {
  declare readonly code: FileErrorCode

  constructor(code: FileErrorCode, reason: string, file?: string) {
    super(reason, { file }, code)
  }
}

export const isMissingFileError = (error: unknown): boolean => hasErrorCode(error, 'missing')
