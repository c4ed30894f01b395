import { existsSync } from 'node:fs'
import { basename, join, normalize, relative, resolve } from '@shared/paths'
import { attachFilePath, InputError } from '@shared/errors'
import { PROJECT_FILE, splitFileName } from '@shared/file-kinds'
import type { ProjectSettings } from '@shared/formats/foothold/project-file'
import { isMultiLevelFormat } from '@shared/formats/map-readers'
import { resolveMapRules } from '@shared/formats/map/rules'
import { readLevel } from '@shared/formats/read'
import type { ReadResult } from '@shared/formats/read-context'
import { decodeText, type FileSource } from '@shared/formats/common/source'
import { findProjectRoot } from '../../electron/files/paths'
import { findProjectFiles } from '../../electron/files/project-files'
import { readBytesSync } from '../../electron/files/read'
import { checkReference } from '../../electron/files/references'

export interface LoadedLevelFile extends ReadResult {
  /** The path argument, normalised to forward slashes. */
  path: string
  /** The absolute path of the project directory. */
  projectRoot: string
  /** Empty where the project has no settings file. */
  settings: Partial<ProjectSettings>
}

/** The CLI creates no watchers, so its scan limits are far higher than the window's. */
export const COMMAND_SCAN_LIMITS = { maxFileCount: 500_000, maxDirectoryCount: 100_000 }

export function printNote(text: string): void {
  process.stderr.write(`${text}\n`)
}

/** Creates a `Source` that reads `entryPath`, and any other path that passes `checkReference`. */
export function createDiskSource(entryPath: string): FileSource {
  return {
    async read(path) {
      if (path !== entryPath) await checkReference(entryPath, path)
      return readBytesSync(path)
    },
    findProjectFiles,
  }
}

/** Reads `path` as text and returns `parse(text)`. An InputError is rethrown with `path` as its location. */
export async function parseFile<Result>(path: string, parse: (text: string) => Result): Promise<Result> {
  try {
    return parse(decodeText(readBytesSync(path)))
  } catch (error) {
    throw attachFilePath(path, error)
  }
}

async function loadSettings(root: string): Promise<Partial<ProjectSettings>> {
  const path = join(root, PROJECT_FILE)
  if (!existsSync(path)) return {}
  const { parseProjectFile } = await import('@shared/formats/foothold/project-file')
  return parseFile(path, parseProjectFile)
}

/** Throws unless `requestedName` is the level's title, the stem of `path`, or the name of the linked level. */
function assertLevelName({ level }: ReadResult, path: string, requestedName: string): void {
  const names = [level.name, splitFileName(basename(path)).stem, level.link?.level].filter(Boolean)
  if (names.includes(requestedName)) return
  const [quotedRequestedName, quotedActualName] = [requestedName, names[0]].map((name) => JSON.stringify(name))
  throw new InputError(`it has no level called ${quotedRequestedName}; its only level is ${quotedActualName}`, {
    file: path,
  })
}

/** Reads a level of any format with its project's import rules. Its `notes` are for the caller to print. */
export async function loadLevel(
  file: string,
  options: { level?: string; scanRoot?: string } = {},
): Promise<LoadedLevelFile> {
  const path = normalize(file)
  const root = findProjectRoot(path, options.scanRoot)
  const settings = await loadSettings(root)
  const getRules = (mapPath: string) => resolveMapRules(settings.imports, relative(root, resolve(mapPath)))
  const readResult = await readLevel(path, createDiskSource(path), {
    level: options.level,
    rules: getRules,
    entityTypes: settings.entityTypes ?? [],
  })
  if (options.level !== undefined && !isMultiLevelFormat(path)) assertLevelName(readResult, path, options.level)
  return { ...readResult, path, projectRoot: root, settings }
}
