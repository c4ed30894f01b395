import { constants } from 'node:fs'
import { access, stat } from 'node:fs/promises'
import { delimiter } from 'node:path'
import { FileError } from '@shared/file-error'
import { basename, join, resolve } from '@shared/paths'
import { GodotProcess } from './godot-process'

const COMMAND_NAMES = ['godot', 'godot4', 'godot-4', 'godot-mono']
/** The first version in which a script can read a long line from standard input. */
const MIN_VERSION = '4.4'
const VERSION_TIMEOUT_MS = 30_000

export interface GodotInstallation {
  executable: string
  /** Such as "4.6.3". */
  version: string
  hasDotnet: boolean
}

export const isOlderVersion = (version: string, otherVersion: string): boolean =>
  version.localeCompare(otherVersion, 'en', { numeric: true }) < 0

async function isExecutableFile(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK)
    return (await stat(path)).isFile()
  } catch {
    return false
  }
}

/** Relative entries of PATH are ignored, since they could name a file of the project. */
async function findOnPath(names: string[]): Promise<string | undefined> {
  const directories = (process.env.PATH ?? '').split(delimiter).filter((entry) => /^([a-z]:)?[\\/]/i.test(entry))
  const extension = process.platform === 'win32' ? '.exe' : ''
  for (const name of names)
    for (const directory of directories) {
      const path = join(directory, name.endsWith(extension) ? name : name + extension)
      if (await isExecutableFile(path)) return path
    }
  return undefined
}

/** Returns the path of `chosenExecutable`, or else of $GODOT, or else of a Godot on the path, or else undefined. */
async function findGodotExecutable(chosenExecutable?: string): Promise<string | undefined> {
  const executable = chosenExecutable || process.env.GODOT
  if (!executable) return findOnPath(COMMAND_NAMES)
  if (/\.app\/?$/.test(executable)) return resolve(executable, 'Contents/MacOS/Godot')
  return (basename(executable) === executable && (await findOnPath([executable]))) || resolve(executable)
}

/** Finds Godot and checks its version. An error has the code `missing` if another executable may help. */
export async function findGodot(options: {
  executable?: string
  userDirectory: string
  signal?: AbortSignal
}): Promise<GodotInstallation> {
  const executable = await findGodotExecutable(options.executable)
  if (!executable)
    throw new FileError(
      'missing',
      `Godot was not found: put godot on the path, or set GODOT to the executable of Godot ${MIN_VERSION} or later`,
    )
  const godot = new GodotProcess({ ...options, executable, args: ['--version'] })
  // Godot 3 exits with a failure status after it prints its version.
  await godot.waitForExit('reporting its version', VERSION_TIMEOUT_MS).catch((error: unknown) => {
    if (!/^3\.\d/m.test(godot.output)) throw error
  })
  const [versionLine, version] = /^(\d+\.\d+(?:\.\d+)?)\.[a-z].*/m.exec(godot.output) ?? []
  if (!versionLine) throw new FileError('missing', `${executable} is not Godot: --version printed no version`)
  if (isOlderVersion(version, MIN_VERSION))
    throw new FileError(
      'missing',
      `${executable} is Godot ${version}, and running a game needs Godot ${MIN_VERSION} or later`,
    )
  return { executable, version, hasDotnet: versionLine.includes('.mono') }
}
