import { mkdtemp, readdir, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import type { GameSession, ProgressListener } from '@shared/engine/game-session'
import type { GameSetup } from '@shared/engine/game-setup'
import { InputError } from '@shared/errors'
import { FileError } from '@shared/file-error'
import { decodeText, GODOT_PROJECT_FILE } from '@shared/formats/common/source'
import { join, resolve } from '@shared/paths'
import { readBytes } from '../read'
import { findGodot, isOlderVersion, type GodotInstallation } from './find-godot'
import { GodotProcess } from './godot-process'
import { GodotSession } from './godot-session'
import { prepareProjectCopy } from './project-copy'

const IMPORT_TIMEOUT_MS = 15 * 60_000
const REQUEST_TIMEOUT_MS = 60_000
/** The `config_version` of Godot 4. */
const MIN_CONFIG_VERSION = 5

export interface RunGameOptions {
  /** The directory of project.godot. */
  directory: string
  /** Read from the project if it is omitted. */
  setup?: GameSetup
  /** Overrides $GODOT and the path. */
  executable?: string
  /** Shows the game's window, and runs in real time. */
  isVisible?: boolean
  /** For one call of the session, apart from the game time that it asks for. */
  requestTimeoutMs?: number
  signal?: AbortSignal
  onProgress?: ProgressListener
}

/** Throws if `godot` cannot run the project. Returns the version that saved the project, and whether it uses C#. */
async function checkProject(directory: string, godot: GodotInstallation) {
  const file = join(directory, GODOT_PROJECT_FILE)
  const text = decodeText(await readBytes(file))
  if (Number(/^config_version\s*=\s*(\d+)/m.exec(text)?.[1]) < MIN_CONFIG_VERSION)
    throw new InputError('this is a Godot 3 project; Foothold runs those of Godot 4', { file })
  const features = /^config\/features\s*=.*/m.exec(text)?.[0] ?? ''
  const usesCsharp = features.includes('"C#"') && (await readdir(directory)).some((name) => name.endsWith('.csproj'))
  if (usesCsharp && !godot.hasDotnet)
    throw new FileError('missing', `the project uses C#, but ${godot.executable} is not a .NET build of Godot`)
  return { projectVersion: /"(\d+\.\d+)"/.exec(features)?.[1], usesCsharp }
}

async function runInDirectory<Result>(
  options: RunGameOptions & { signal: AbortSignal; temporaryDirectory: string },
  task: (session: GameSession) => Promise<Result>,
): Promise<Result> {
  const { signal, onProgress, temporaryDirectory, isVisible = false, requestTimeoutMs = REQUEST_TIMEOUT_MS } = options
  const directory = resolve(options.directory)
  const godot = await findGodot({ executable: options.executable, userDirectory: temporaryDirectory, signal })
  const { executable, version } = godot
  const { projectVersion, usesCsharp } = await checkProject(directory, godot)
  const isTooOld = projectVersion !== undefined && isOlderVersion(version, projectVersion)
  const failureHint = isTooOld ? `The project needs Godot ${projectVersion}, and this is ${version}` : undefined
  const setup = options.setup ?? (await (await import('./load-game-setup')).loadGameSetup(directory))
  const importResources = (copyDirectory: string) => {
    onProgress?.({ message: `Importing the project in Godot ${version}` })
    const args = ['--headless', '--path', copyDirectory, '--import', ...(usesCsharp ? ['--build-solutions'] : [])]
    const importer = new GodotProcess({ executable, args, userDirectory: temporaryDirectory, failureHint, signal })
    return importer.waitForExit('importing the project', IMPORT_TIMEOUT_MS)
  }
  let session: GodotSession | undefined
  try {
    onProgress?.({ message: 'Copying the project' })
    const copyDirectory = await prepareProjectCopy({
      sourceDirectory: directory,
      godotVersion: version,
      importResources,
      signal,
    })
    session = new GodotSession({
      ...godot,
      failureHint,
      copyDirectory,
      temporaryDirectory,
      setup,
      isVisible,
      requestTimeoutMs,
      signal,
    })
    return await task(session)
  } finally {
    await session?.close()
  }
}

/**
 * Runs `task` with a session on a private copy of the project. This executes the project's code. Godot and its children
 * are killed when `task` ends or `signal` aborts.
 */
export async function runGame<Result>(
  options: RunGameOptions,
  task: (session: GameSession) => Promise<Result>,
): Promise<Result> {
  const { signal = new AbortController().signal } = options
  const temporaryDirectory = await mkdtemp(join(tmpdir(), 'foothold-run-'))
  try {
    return await runInDirectory({ ...options, signal, temporaryDirectory }, task)
  } finally {
    await rm(temporaryDirectory, { recursive: true, force: true, maxRetries: 3 })
  }
}
