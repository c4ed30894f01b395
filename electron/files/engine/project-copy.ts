import { constants, existsSync } from 'node:fs'
import { appendFile, chmod, copyFile, mkdir, readdir, readFile, realpath, rm, stat, writeFile } from 'node:fs/promises'
import * as z from 'zod/mini'
import { GODOT_PROJECT_FILE } from '@shared/formats/common/source'
import { basename, dirname, join } from '@shared/paths'
import { computeHash } from '../hash'
import { getGameCacheDirectory } from './cache-directory'
import { runWithLock } from './directory-lock'
import { listFileRevisions, type FileRevisions } from './list-files'
import { DRIVER_DIRECTORY, mayContainScript, patchFileScripts } from './patch-scripts'

const DRIVER_SCRIPTS = import.meta.glob<string>('./driver/*.gd', { query: '?raw', import: 'default', eager: true })

/**
 * Appended to the copy's project.godot. The custom user directory protects saved games even where a sandbox such as
 * Flatpak resets the environment. Warnings are off because a project may turn them into errors, also in the driver.
 */
const SETTING_OVERRIDES = `
[application]
config/use_custom_user_dir=true
config/custom_user_dir_name="foothold-test-run"
run/disable_stderr=false
[debug]
gdscript/warnings/enable=false
file_logging/enable_file_logging=false
file_logging/enable_file_logging.pc=false
`
const MAX_UNUSED_MS = 30 * 24 * 3600_000
const MANIFEST_FILE = 'manifest.json'
/** Increment it whenever the files of a copy are patched differently. */
const COPY_VERSION = 2

const revisionsSchema = z.record(z.string(), z.string())
const manifestSchema = z.object({
  copyVersion: z.literal(COPY_VERSION),
  sourceDirectory: z.string(),
  /** The version of Godot that completed the import, or "". */
  importVersion: z.string(),
  sourceRevisions: revisionsSchema,
  /** The copy's files after the import, which adds and rewrites some. */
  copyRevisions: revisionsSchema,
})
type Manifest = z.infer<typeof manifestSchema>

async function readManifest(directory: string): Promise<Manifest | undefined> {
  try {
    return manifestSchema.parse(JSON.parse(await readFile(join(directory, MANIFEST_FILE), 'utf8')))
  } catch {
    return undefined
  }
}

/** Removes the copies of projects that no longer exist, or that have not been run for `MAX_UNUSED_MS`. */
async function removeUnusedCopies(cacheDirectory: string): Promise<void> {
  for (const name of await readdir(cacheDirectory)) {
    const directory = join(cacheDirectory, name)
    const manifest = await readManifest(directory)
    const isOld = Date.now() - (await stat(directory)).mtimeMs > MAX_UNUSED_MS
    if (isOld || (manifest && !existsSync(manifest.sourceDirectory))) await rm(directory, { recursive: true })
  }
}

/** Godot loads a changed scene or resource without an import, but must register a new one's UID. */
const needsImport = (path: string, isNew: boolean) => !(isNew ? /\.json$/i : /\.(json|tscn|tres)$/i).test(path)

async function copyProjectFile(sourcePath: string, targetPath: string): Promise<void> {
  await rm(targetPath, { force: true, recursive: true })
  await mkdir(dirname(targetPath), { recursive: true })
  await copyFile(sourcePath, targetPath, constants.COPYFILE_FICLONE)
  await chmod(targetPath, (await stat(targetPath)).mode | constants.S_IWUSR)
  if (!mayContainScript(targetPath)) return
  const text = await readFile(targetPath, 'utf8')
  const patchedText = patchFileScripts(targetPath, text)
  if (patchedText !== text) await writeFile(targetPath, patchedText)
}

export interface ProjectCopyOptions {
  sourceDirectory: string
  godotVersion: string
  importResources(copyDirectory: string): Promise<void>
  signal?: AbortSignal
}

async function refreshCopy(directory: string, sourceRevisions: FileRevisions, options: ProjectCopyOptions) {
  const { sourceDirectory, godotVersion, signal } = options
  const copyDirectory = join(directory, 'project')
  const previous = await readManifest(directory)
  const copyRevisions = await listFileRevisions(copyDirectory, { signal })
  const isIntact = (path: string) => path in copyRevisions && copyRevisions[path] === previous?.copyRevisions[path]
  const wasInSource = (path: string) => previous?.sourceRevisions[path] !== undefined
  const removedPaths = Object.keys(copyRevisions).filter(
    (path) => !(path in sourceRevisions) && (wasInSource(path) || !isIntact(path)),
  )
  const changedPaths = Object.keys(sourceRevisions).filter(
    (path) => sourceRevisions[path] !== previous?.sourceRevisions[path] || !isIntact(path),
  )
  const isImported =
    previous?.importVersion === godotVersion &&
    !removedPaths.some((path) => wasInSource(path) && needsImport(path, true)) &&
    !changedPaths.some((path) => needsImport(path, !wasInSource(path)))
  const writeManifest = async (importVersion: string) => {
    const manifest: Manifest = {
      copyVersion: COPY_VERSION,
      sourceDirectory,
      importVersion,
      sourceRevisions,
      copyRevisions: await listFileRevisions(copyDirectory),
    }
    await writeFile(join(directory, MANIFEST_FILE), JSON.stringify(manifest))
  }

  for (const path of removedPaths) await rm(join(copyDirectory, path))
  for (const path of changedPaths) {
    signal?.throwIfAborted()
    await copyProjectFile(join(sourceDirectory, path), join(copyDirectory, path))
    if (path === GODOT_PROJECT_FILE) await appendFile(join(copyDirectory, path), SETTING_OVERRIDES)
  }
  if (!isImported) {
    await writeManifest('')
    await options.importResources(copyDirectory)
  }
  await writeManifest(godotVersion)
}

async function writeDriver(driverDirectory: string): Promise<void> {
  for (const [path, text] of Object.entries(DRIVER_SCRIPTS)) {
    const targetPath = join(driverDirectory, basename(path))
    // Another run may be reading it.
    if ((await readFile(targetPath, 'utf8').catch(() => null)) !== text) await writeFile(targetPath, text)
  }
}

/**
 * Brings the project's private copy up to date, and returns its directory. The copy contains no symlinks, so nothing
 * that Godot or the game writes under `res://` reaches the project.
 */
export async function prepareProjectCopy(options: ProjectCopyOptions): Promise<string> {
  const { sourceDirectory, signal } = options
  const cacheDirectory = getGameCacheDirectory()
  const directory = join(cacheDirectory, computeHash(await realpath(sourceDirectory)))
  const driverDirectory = join(directory, 'project', DRIVER_DIRECTORY)
  // Another process may be removing the same copies.
  await removeUnusedCopies(cacheDirectory).catch(() => {})
  await mkdir(driverDirectory, { recursive: true, mode: 0o700 })
  await runWithLock(directory, signal, async () => {
    // The import compiles the patched scripts, which load a part of the driver.
    await writeDriver(driverDirectory)
    const excludedDirectory = await realpath(cacheDirectory)
    await refreshCopy(directory, await listFileRevisions(sourceDirectory, { excludedDirectory, signal }), options)
  })
  return dirname(driverDirectory)
}
