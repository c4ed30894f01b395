import { attachFilePath, getErrorMessage } from '@shared/errors'
import { PROJECT_FILE, splitFileName } from '@shared/file-kinds'
import {
  createProjectSettings,
  formatProjectFile,
  parseProjectFile,
  type ProjectSettings,
} from '@shared/formats/foothold/project-file'
import { resolveMapRules } from '@shared/formats/map/rules'
import { readLevel as readAnyLevel } from '@shared/formats/read'
import type { ReadOptions, ReadResult } from '@shared/formats/read-context'
import { decodeText, type FileSource } from '@shared/formats/common/source'
import type { EntityType } from '@shared/level/entity-types'
import type { ProjectFile, ProjectListing } from '@shared/ipc'
import { dequal } from 'dequal'
import pLimit from 'p-limit'
import { basename, join, relative } from 'pathe'
import { defineStore } from 'pinia'
import { computed, shallowReactive, shallowRef } from 'vue'
import { readFileIfExists } from './disk'
import { useGame } from './game-store'
import { readMapInWorker } from './read-map'
import { host } from '@renderer/host'
import { reportError, dismissToastByText } from '@renderer/workbench/notifications'

export interface ProjectLevel extends ProjectFile {
  name: string
}

export interface LevelFromDisk extends ReadResult {
  hash: string
}

export const getFileStem = (path: string): string => splitFileName(basename(path)).stem

export const useProject = defineStore('project', () => {
  const listing = shallowRef<ProjectListing | null>(null)
  /** The content of the settings file when it was last read or written. */
  let savedSettings = createProjectSettings()
  /** The updates that are not yet written, in order. */
  const pendingChanges = new Set<Partial<ProjectSettings>>()
  /** `savedSettings` with `pendingChanges` applied. */
  const settings = shallowRef(savedSettings)
  /** Recent project directories, most recent first. */
  const recentRoots = shallowRef<string[]>([])
  const enqueue = pLimit(1)
  /** The last error from reading the settings file. It identifies the toast to dismiss. */
  let settingsErrorMessage: string | undefined
  /** For each referenced file, such as a map or tileset, the paths of the levels that tried to read it. */
  const dependentLevels = new Map<string, Set<string>>()
  /** For each level path, the number of changes to the files that it references. */
  const referenceChangeCounts = shallowReactive(new Map<string, number>())

  const root = computed(() => listing.value?.root ?? null)
  const name = computed(() => listing.value?.name ?? '')
  const files = computed(() => listing.value?.files ?? [])
  const settingsPath = computed(() => join(root.value ?? '/', PROJECT_FILE))
  const fileRevisions = computed(() => new Map(files.value.map((file) => [file.path, file.revision])))
  /** Native levels, text levels and importable maps. */
  const levels = computed(() =>
    files.value
      .filter(({ kind }) => kind === 'level' || kind === 'text' || kind === 'map')
      .map((file): ProjectLevel => ({ ...file, name: getFileStem(file.path) })),
  )

  /** Keeps its identity while the types are equal. */
  const entityTypes = computed((previous?: EntityType[]): EntityType[] => {
    const types = settings.value.entityTypes ?? []
    return previous && dequal(previous, types) ? previous : types
  })
  const entityTypesRevision = computed((previous = 0): number => {
    void entityTypes.value
    return previous + 1
  })

  /** Changes whenever the level file at `path`, a file that it references or an entity type changes. */
  const getLevelRevision = (path: string) =>
    `${fileRevisions.value.get(path)} ${referenceChangeCounts.get(path) ?? 0} ${entityTypesRevision.value}`
  const hasReference = (levelPath: string, filePath: string) => dependentLevels.get(filePath)?.has(levelPath) ?? false

  /** Removes the project root prefix from each path in `text`. */
  const relativisePaths = (text: string) => (root.value ? text.replaceAll(`${root.value}/`, '') : text)

  /** Returns a source that reads `levelPath` and the files that it references. */
  function createSource(levelPath: string): FileSource {
    return {
      async read(path) {
        const file = await (path === levelPath
          ? host.readFile({ path })
          : host.readReferenced({ from: levelPath, path }))
        return file.bytes
      },
      findProjectFiles: (path, tool) => host.findProjectFiles({ from: levelPath, path, tool }),
    }
  }

  /** Reads the level at `path` with the project's import rules, and records the files that it references. */
  async function readLevel(path: string, options: ReadOptions = {}): Promise<LevelFromDisk> {
    const { bytes, hash } = await host.readFile({ path })
    const source: FileSource = {
      ...createSource(path),
      async read(file) {
        if (file === path) return bytes
        dependentLevels.set(file, (dependentLevels.get(file) ?? new Set<string>()).add(path))
        return createSource(path).read(file)
      },
    }
    const getRules = (mapPath: string) => resolveMapRules(settings.value.imports, relative(root.value ?? '/', mapPath))
    const result = await readAnyLevel(path, source, {
      rules: getRules,
      entityTypes: entityTypes.value,
      readMap: readMapInWorker,
      ...options,
    })
    const { game } = useGame()
    const mapPath = result.guessedMap?.path ?? ''
    if (game?.player && /\.tscn$/i.test(mapPath) && mapPath.startsWith(`${game.directory}/`)) {
      if (result.isImported) result.level.profile ??= game.profile.id
      result.level.gameScene = relative(game.directory, mapPath)
      result.level.playerOverrides = useGame().getPlayerOverrides(result.level)
    }
    return { ...result, hash }
  }

  async function readSettings(
    directory: string,
  ): Promise<{ path: string; hash: string | null; fileSettings: ProjectSettings }> {
    const path = join(directory, PROJECT_FILE)
    const file = await readFileIfExists(path)
    try {
      return {
        path,
        hash: file?.hash ?? null,
        fileSettings: file ? parseProjectFile(decodeText(file.bytes)) : createProjectSettings(),
      }
    } catch (error) {
      throw attachFilePath(path, error)
    }
  }

  function publishSettings(): void {
    const nextSettings: ProjectSettings = Object.assign({}, savedSettings, ...pendingChanges)
    if (formatProjectFile(nextSettings) !== formatProjectFile(settings.value)) settings.value = nextSettings
  }

  const loadSettings = (directory: string) =>
    enqueue(async () => {
      savedSettings = (await readSettings(directory)).fileSettings
      publishSettings()
      dismissToastByText(settingsErrorMessage)
    }).catch((error: unknown) => {
      dismissToastByText(settingsErrorMessage)
      settingsErrorMessage = getErrorMessage(error)
      reportError(error)
    })

  async function enterProject(nextListing: ProjectListing): Promise<void> {
    settings.value = savedSettings = createProjectSettings()
    await loadSettings(nextListing.root)
    listing.value = nextListing
  }

  /** Merges `changes` into the current settings file, and retries if the file changes meanwhile. Returns the result. */
  async function writeSettings(directory: string, changes: Partial<ProjectSettings>): Promise<ProjectSettings> {
    const { path, hash, fileSettings } = await readSettings(directory)
    const nextSettings = { ...fileSettings, ...changes }
    const { status } = await host.saveFile({ path, content: formatProjectFile(nextSettings), baseHash: hash })
    return status === 'saved' ? nextSettings : writeSettings(directory, changes)
  }

  /** Applies `changes` optimistically, and reverts them if the settings file cannot be written. */
  function updateSettings(changes: Partial<ProjectSettings>): Promise<void> {
    const directory = root.value
    pendingChanges.add(changes)
    publishSettings()
    return enqueue(async () => {
      try {
        savedSettings = directory ? await writeSettings(directory, changes) : { ...savedSettings, ...changes }
      } finally {
        pendingChanges.delete(changes)
        publishSettings()
      }
    })
  }

  host.on('projectChanged', (nextListing) => {
    if (nextListing.root === root.value) listing.value = nextListing
  })
  host.on('fileChanged', ({ path }) => {
    if (root.value && path === settingsPath.value) void loadSettings(root.value)
    for (const level of dependentLevels.get(path) ?? [])
      referenceChangeCounts.set(level, (referenceChangeCounts.get(level) ?? 0) + 1)
  })

  return {
    listing,
    recentRoots,
    root,
    name,
    files,
    fileRevisions,
    getLevelRevision,
    hasReference,
    levels,
    settings,
    entityTypes,
    settingsPath,
    relativisePaths,
    createSource,
    readLevel,
    enterProject,
    updateSettings,
  }
})
