import { statSync } from 'node:fs'
import { basename, join, normalize, relative, resolve } from '@shared/paths'
import { InputError } from '@shared/errors'
import { getFileKind, splitFileName } from '@shared/file-kinds'
import { isMultiLevelFormat } from '@shared/formats/map-readers'
import { scanDirectory } from '../../electron/files/listing'
import { COMMAND_SCAN_LIMITS, printNote } from '../files/load'
import type { CheckOptions, CheckTask } from './job'
import { findWorldRooms } from './world-rooms'

function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch {
    // The error is reported when the file is read.
    return false
  }
}

const MAX_LISTED_IGNORED_COUNT = 8

/** Tests only the file name, so that each file that is not a level is reported as skipped. */
const hasLevelName = (path: string) => ['level', 'world', 'text', 'map'].includes(getFileKind(path) ?? '')

function printSkippedPaths(heading: string, paths: string[]): void {
  const listedPaths = paths.slice(0, MAX_LISTED_IGNORED_COUNT)
  const suffix = paths.length > listedPaths.length ? ` and ${paths.length - listedPaths.length} more` : ''
  if (paths.length > 0) printNote(`${heading}: ${listedPaths.join(', ')}${suffix}`)
}

async function createDirectoryTasks(directory: string): Promise<CheckTask[]> {
  const root = resolve(directory)
  const getDisplayPath = (path: string) => join(directory, relative(root, path))
  const { files, truncated, ignoredEntries, unreadableDirectories, gameParts } = await scanDirectory(
    root,
    COMMAND_SCAN_LIMITS,
  )
  if (truncated)
    throw new InputError('it holds too many files to list; name the directories of levels', { file: directory })
  if (unreadableDirectories.length > 0)
    throw new InputError('this directory cannot be read; list it in .footholdignore if it holds no levels', {
      file: getDisplayPath(unreadableDirectories[0]),
    })

  const ignoredPaths = ignoredEntries
    .filter(({ path, isDirectory }) => isDirectory || hasLevelName(path))
    .map(({ path }) => getDisplayPath(path))
  printSkippedPaths('Skipped by .gitignore or .footholdignore', ignoredPaths)
  printSkippedPaths(
    'Skipped, as not levels of the game',
    gameParts.map(({ path }) => getDisplayPath(path)),
  )

  const levels = files.filter((file) => (file.kind === 'map' || hasLevelName(file.path)) && !gameParts.includes(file))
  const roomPaths = await findWorldRooms(levels.map(({ path }) => path))
  if (!levels.length) throw new InputError('there are no levels in this directory', { file: directory })
  // A room is checked with its world, where the player has the items of the other rooms.
  return levels
    .filter(({ path }) => !roomPaths.has(path))
    .map(({ path }) => ({ path: getDisplayPath(path), scanRoot: root }))
}

/** Derives a unique path per task from `imagePath`: with several tasks, `map.png` becomes `map-cave.png`, and so on. */
function assignImagePaths(tasks: CheckTask[], imagePath: string): CheckTask[] {
  if (tasks.length === 1) return [{ ...tasks[0], imagePath }]
  const countsByStem = new Map<string, number>()
  return tasks.map((task) => {
    const { stem } = splitFileName(basename(task.path))
    const count = (countsByStem.get(stem.toLowerCase()) ?? 0) + 1
    countsByStem.set(stem.toLowerCase(), count)
    return { ...task, imagePath: `${imagePath.slice(0, -'.png'.length)}-${stem}${count > 1 ? ` (${count})` : ''}.png` }
  })
}

/** Applies `level` to the multi-level files. If there are none, it applies to every file. */
function assignLevelName(tasks: CheckTask[], level?: string): CheckTask[] {
  const hasMultiLevelFile = tasks.some(({ path }) => isMultiLevelFormat(path))
  return tasks.map((task) => (hasMultiLevelFile && !isMultiLevelFormat(task.path) ? task : { ...task, level }))
}

/** Expands `paths` into one task per file, in argument order. */
export async function createTasks(paths: string[], { image, level }: CheckOptions): Promise<CheckTask[]> {
  const tasks: CheckTask[] = []
  for (const path of paths.map(normalize))
    tasks.push(...(isDirectory(path) ? await createDirectoryTasks(path) : [{ path }]))
  return assignLevelName(image ? assignImagePaths(tasks, image) : tasks, level)
}
