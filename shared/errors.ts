export interface SourceLocation {
  file?: string
  line?: number
  column?: number
}

export type FileErrorCode = 'missing' | 'exists' | 'refused' | 'failed'

/** `notALevel` is a valid file that contains something else, such as the Godot scene of a menu. */
export type InputErrorCode = 'invalid' | 'notALevel' | FileErrorCode

/** Invalid user input. `message` is shown verbatim, without a stack trace. Branch on `code`, never on the text. */
export class InputError extends Error {
  constructor(
    readonly reason: string,
    readonly location: SourceLocation = {},
    readonly code: InputErrorCode = 'invalid',
  ) {
    const prefix = formatLocation(location)
    super(prefix ? `${prefix}: ${reason}` : reason)
    this.name = 'InputError'
  }
}

function formatLocation({ file, line, column }: SourceLocation): string {
  return [file, line && `line ${line}`, line && column && `column ${column}`].filter(Boolean).join(', ')
}

/** Adds `file` to the location of an InputError that has none. Returns any other `error` unchanged. */
export function attachFilePath(file: string, error: unknown): unknown {
  if (!(error instanceof InputError) || error.location.file) return error
  return new InputError(error.reason, { ...error.location, file }, error.code)
}

export const hasErrorCode = (error: unknown, code: InputErrorCode): boolean =>
  error instanceof InputError && error.code === code

export const getErrorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error))
