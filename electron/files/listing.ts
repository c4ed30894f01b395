import { readdir, stat } from 'node:fs/promises'
import { getFileKind, type FileKind } from '@shared/file-kinds'
import type { ProjectFile, ProjectListing } from '@shared/ipc'
import { basename, join } from '@shared/paths'
import { findGameParts } from './game-parts'
import { findScenesWithoutTiles } from './godot-scenes'
import { appendIgnoreRules, isIgnored, loadInheritedIgnoreRules, type IgnoreRules } from './ignore-rules'
import { toFileError } from './read'
import { isTiledMap } from './tiled-maps'
import { isTraceFile } from './trace-files'

export interface ScanOptions {
  /** Bounds the scan: opening a file in the home directory makes that whole directory the project. */
  maxFileCount?: number
  maxDirectoryCount?: number
  /** Also lists what the ignore files exclude. */
  includeIgnored?: boolean
}

export interface DirectoryScan extends ProjectListing {
  directories: string[]
  /** Files of known kinds, and directories, that an ignore file excludes. */
  ignoredEntries: { path: string; isDirectory: boolean }[]
  unreadableDirectories: string[]
  /** The scenes and text files of a Godot project that are not its levels. */
  gameParts: ProjectFile[]
}

/** Levels depend on these, so they are listed even if an ignore file excludes them. */
const ALWAYS_LISTED_KINDS: (FileKind | null)[] = ['profile', 'project']

/** Digit runs in a sort key are zero-padded to this length. */
const SORT_KEY_DIGIT_COUNT = 12

const isSkippedName = (name: string) => name.startsWith('.') || name === 'node_modules'

/** Lists the files of known kinds under `root`, in natural sort order. Symlinks to directories are not followed. */
export async function scanDirectory(root: string, options: ScanOptions = {}): Promise<DirectoryScan> {
  const { maxFileCount = 10_000, maxDirectoryCount = 5000, includeIgnored = false } = options
  const queue: { directory: string; outerRules: IgnoreRules[] }[] = [
    { directory: root, outerRules: includeIgnored ? [] : await loadInheritedIgnoreRules(root) },
  ]
  const paths: string[] = []
  const ignoredEntries: DirectoryScan['ignoredEntries'] = []
  const unreadableDirectories: string[] = []
  let truncated = false
  for (const { directory, outerRules } of queue) {
    const entries = await readdir(directory, { withFileTypes: true }).catch((error: unknown) => {
      if (directory === root) throw toFileError(root, error)
      unreadableDirectories.push(directory)
      return []
    })
    const rules = includeIgnored ? [] : await appendIgnoreRules(outerRules, directory)
    for (const entry of entries) {
      const isDirectory = entry.isDirectory()
      const kind = isDirectory ? null : getFileKind(entry.name)
      if (isSkippedName(entry.name) || !(isDirectory || kind)) continue
      const path = join(directory, entry.name)
      if (!ALWAYS_LISTED_KINDS.includes(kind) && isIgnored(rules, path, isDirectory))
        ignoredEntries.push({ path, isDirectory })
      else if (isDirectory && queue.length < maxDirectoryCount) queue.push({ directory: path, outerRules: rules })
      else if (!isDirectory && paths.length < maxFileCount) paths.push(path)
      else truncated = true
    }
  }
  const files = (await Promise.all(paths.sort(compareNaturally).map(describeFile))).filter((file) => file !== null)
  const gameParts = await findGameParts(files)
  const otherFiles = files.filter((file) => !gameParts.scannedFiles.has(file))
  for (const file of [...gameParts.parts, ...(await findScenesWithoutTiles(otherFiles))]) file.kind = 'part'
  const directories = queue.map(({ directory }) => directory)
  return {
    root,
    name: basename(root),
    files,
    directories,
    truncated,
    ignoredEntries,
    unreadableDirectories,
    gameParts: gameParts.parts,
  }
}

/** Case-insensitive comparator that orders digit runs numerically: `level-2` precedes `level-10`. */
function compareNaturally(a: string, b: string): number {
  const getSortKey = (path: string) =>
    path.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(SORT_KEY_DIGIT_COUNT, '0'))
  return getSortKey(a) < getSortKey(b) ? -1 : 1
}

async function describeFile(path: string): Promise<ProjectFile | null> {
  let kind = getFileKind(path)
  const stats = await stat(path).catch(() => null)
  if (!kind || !stats?.isFile()) return null
  if (kind === 'part' && (await isTiledMap(path, stats.size))) kind = 'map'
  if (await isTraceFile(path)) kind = 'trace'
  return { path, kind, revision: `${stats.ino}-${stats.size}-${stats.mtimeMs}` }
}
