import { decodeText, GODOT_PROJECT_FILE } from '@shared/formats/common/source'
import { readsInput, SceneSurvey, summariseScene, type SceneSummary } from '@shared/formats/godot-game/scene-survey'
import type { ProjectFile } from '@shared/ipc'
import { basename, dirname, relative } from '@shared/paths'
import { isProseOrTable } from './grid-files'
import { isInsideDirectory } from './paths'
import { readBytes } from './read'

/** Returns `summarise` with a cache, since a project is listed again after each change. */
function cacheByRevision<Summary>(summarise: (path: string) => Promise<Summary>) {
  const entries = new Map<string, { revision: string; summary: Promise<Summary> }>()
  return ({ path, revision }: ProjectFile) => {
    if (entries.get(path)?.revision !== revision) entries.set(path, { revision, summary: summarise(path) })
    return entries.get(path)!.summary
  }
}

const readTextOrEmpty = (path: string) => readBytes(path).then(decodeText, () => '')
const loadSceneSummary = cacheByRevision(async (path) => summariseScene(await readTextOrEmpty(path)))
const isInputScript = cacheByRevision(async (path) => readsInput(await readTextOrEmpty(path)))
const isNonGridFile = cacheByRevision(isProseOrTable)

async function listParts(directory: string, files: ProjectFile[]): Promise<ProjectFile[]> {
  const getPath = (file: ProjectFile) => relative(directory, file.path)
  const summaries = new Map<string, SceneSummary>()
  const inputScripts = new Set<string>()
  const nonGridFiles: ProjectFile[] = []
  for (const file of files)
    if (file.path.endsWith('.tscn')) summaries.set(getPath(file), await loadSceneSummary(file))
    else if (file.path.endsWith('.gd') && (await isInputScript(file))) inputScripts.add(getPath(file))
    else if (/\.(txt|csv)$/i.test(file.path) && file.kind !== 'trace' && (await isNonGridFile(file)))
      nonGridFiles.push(file)
  const levelPaths = new Set(new SceneSurvey(summaries, (path) => inputScripts.has(path)).listLevels())
  return [...files.filter((file) => summaries.has(getPath(file)) && !levelPaths.has(getPath(file))), ...nonGridFiles]
}

/** `scannedFiles` are those of `files` that are in a Godot project. `parts` are those that only resemble its levels. */
export async function findGameParts(files: ProjectFile[]) {
  const directories = files.flatMap(({ path }) => (basename(path) === GODOT_PROJECT_FILE ? dirname(path) : []))
  const scannedFiles = new Set<ProjectFile>()
  const parts: ProjectFile[] = []
  // A nested project takes its files first.
  for (const directory of directories.sort((a, b) => b.length - a.length)) {
    const gameFiles = files.filter((file) => !scannedFiles.has(file) && isInsideDirectory(directory, file.path))
    for (const file of gameFiles) scannedFiles.add(file)
    parts.push(...(await listParts(directory, gameFiles)))
  }
  return { scannedFiles, parts }
}
