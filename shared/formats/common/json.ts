import { findNodeAtLocation, parseTree, printParseErrorCode, visit } from 'jsonc-parser'
import type { ZodMiniType } from 'zod/mini'
import english from 'zod/v4/locales/en.js'
import { InputError, type SourceLocation } from '../../errors'
import { LIMITS } from '../../limits'
import { splitCamelCase } from '../../text-format'

export type JsonPath = readonly PropertyKey[]

/** Converts a character `offset` in `text` to a 1-based line and column. */
export function getSourceLocation(text: string, offset: number): SourceLocation {
  let line = 1
  let lineStart = 0
  for (let lineEnd = text.indexOf('\n'); lineEnd >= 0 && lineEnd < offset; lineEnd = text.indexOf('\n', lineStart)) {
    line++
    lineStart = lineEnd + 1
  }
  return { line, column: offset - lineStart + 1 }
}

/**
 * Throws if `text` is nested deeper than `LIMITS.nesting`. Runs before parsing, because the parser and its callers
 * recurse.
 */
function checkNesting(text: string): void {
  let depth = 0
  let isInString = false
  // The regular expression skips long runs of other characters faster than a loop would.
  for (const delimiters = /["\\\n[\]{}]/g; delimiters.test(text);) {
    const offset = delimiters.lastIndex - 1
    const char = text[offset]
    if (char === '"') isInString = !isInString
    else if (char === '\n') isInString = false
    else if (isInString) delimiters.lastIndex += char === '\\' ? 1 : 0
    else if (char === ']' || char === '}') depth = Math.max(0, depth - 1)
    else if (char !== '\\' && ++depth > LIMITS.nesting)
      throw new InputError(`nested more than ${LIMITS.nesting} deep`, getSourceLocation(text, offset))
  }
}

/** Locates the syntax error in `text`, since JSON.parse does not report a position in every engine. */
function throwSyntaxError(text: string): never {
  const marker = /^(<{7}|={7}|>{7})(\s|$)/m.exec(text)
  if (marker)
    throw new InputError('an unresolved merge conflict; keep one side and remove the markers', {
      line: getSourceLocation(text, marker.index).line,
    })
  if (!text.trim()) throw new InputError('the file is empty')
  const onError = (code: Parameters<typeof printParseErrorCode>[0], offset: number) => {
    const description = splitCamelCase(printParseErrorCode(code))
    const cause = offset >= text.trimEnd().length ? 'the file ends too early' : description
    throw new InputError(`not valid JSON: ${cause}`, getSourceLocation(text, offset))
  }
  visit(text, { onError }, { disallowComments: true })
  throw new InputError('not valid JSON')
}

export function parseJson(text: string): unknown {
  checkNesting(text)
  try {
    return JSON.parse(text)
  } catch {
    return throwSyntaxError(text)
  }
}

/** Returns the line of the value at `path`, or of its nearest existing ancestor. */
function findLineNumber(text: string, path: JsonPath): number | undefined {
  let node = parseTree(text)
  for (const key of path) {
    const child = node && findNodeAtLocation(node, [typeof key === 'number' ? key : String(key)])
    if (!child) break
    node = child
  }
  return node && getSourceLocation(text, node.offset).line
}

/** Creates an error for the value at `path`. If `text` is given, the error has a line number. */
export function createJsonPathError(path: JsonPath, reason: string, text?: string): InputError {
  const name = path.map((key, index) => (typeof key === 'number' ? `[${key}]` : `${index ? '.' : ''}${String(key)}`))
  const pathText = JSON.stringify(name.join('')).slice(1, -1)
  return new InputError(pathText ? `${pathText}: ${reason}` : reason, text ? { line: findLineNumber(text, path) } : {})
}

/** Runs `check`, and adds the location of `path` to any InputError that it throws. */
export function checkAtJsonPath<Result>(path: JsonPath, text: string, check: () => Result): Result {
  try {
    return check()
  } catch (error) {
    throw error instanceof InputError ? createJsonPathError(path, error.reason, text) : error
  }
}

/** Only the first error is reported, and collecting a million takes seconds. */
const FIRST_ERROR_OPTIONS = { error: english().localeError, abortEarly: true }

export function validateSchema<Output>(schema: ZodMiniType<Output>, value: unknown, text?: string): Output {
  const result = schema.safeParse(value, FIRST_ERROR_OPTIONS)
  if (result.success) return result.data
  const [{ path, message }] = result.error.issues
  const reason = message
    .replace(/^Invalid (input|option): /, '')
    .replace(/, received undefined$/, ', and it is missing')
  throw createJsonPathError(path, reason[0].toLowerCase() + reason.slice(1), text)
}
