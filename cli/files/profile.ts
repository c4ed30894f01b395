import { existsSync } from 'node:fs'
import { basename, dirname, join, normalize, resolve } from '@shared/paths'
import { InputError } from '@shared/errors'
import { PROJECT_FILE, splitFileName } from '@shared/file-kinds'
import { DEFAULT_PROFILE_ID, findPreset, PRESETS } from '@shared/physics/presets'
import { updateProfileValues, type Profile } from '@shared/physics/profile'
import { scanDirectory } from '../../electron/files/listing'
import { findAncestorContaining, findProjectRoot } from '../../electron/files/paths'
import { findGamePlayer, followGame } from './game'
import { COMMAND_SCAN_LIMITS, printNote, parseFile, type LoadedLevelFile } from './load'
import type { ProfileOptions } from './profile-options'

const getProfileId = (path: string) => splitFileName(basename(path)).stem

async function loadProfileFile(path: string): Promise<Profile> {
  if (/\.tres$/i.test(path)) return (await import('./tuning')).loadTuning(normalize(path), getProfileId(path))
  const { parseProfileFile } = await import('@shared/formats/foothold/profile-file')
  return parseFile(normalize(path), (text) => parseProfileFile(text, getProfileId(path)))
}

const profilePathCache = new Map<string, Promise<string[]>>()

/** Returns the paths of the profile files under `root`. The scan is cached for the lifetime of the process. */
function listProfilePaths(root: string): Promise<string[]> {
  const profilePaths =
    profilePathCache.get(root) ??
    scanDirectory(root, COMMAND_SCAN_LIMITS).then(({ files }) =>
      files.filter(({ kind }) => kind === 'profile').map(({ path }) => path),
    )
  profilePathCache.set(root, profilePaths)
  return profilePaths
}

async function loadProfileById(id: string, root: string, referrerPath?: string): Promise<Profile> {
  const preset = findPreset(id)
  const name = `${id}.profile.json`
  // Only `root` itself is checked, so that loading a preset never requires a scan.
  const shadowedPath = join(root, name)
  if (preset && existsSync(shadowedPath))
    throw new InputError(`${JSON.stringify(id)} is the name of a preset; rename the file`, { file: shadowedPath })
  if (preset) return preset
  const files = await listProfilePaths(root)
  const [file, duplicatePath] = files.filter((path) => getProfileId(path) === id)
  if (duplicatePath) throw new InputError(`${file} has the same name; rename one of them`, { file: duplicatePath })
  if (file) return loadProfileFile(file)
  // The editor saves profiles in the directory that it has open. Without a project file, that may be any ancestor.
  const lacksProjectFile = !existsSync(join(root, PROJECT_FILE))
  const ancestorDirectory = lacksProjectFile && basename(id) === id ? findAncestorContaining(name, root) : null
  if (ancestorDirectory) return loadProfileFile(join(ancestorDirectory, name))
  const gameProfile = await findGamePlayer(referrerPath ? dirname(resolve(referrerPath)) : root)
  if (gameProfile?.id === id) return gameProfile
  const knownIds = [...PRESETS.map((candidate) => candidate.id), ...files.map(getProfileId)].join(', ')
  const hint =
    referrerPath && lacksProjectFile
      ? `. If it is elsewhere, put a ${PROJECT_FILE} that holds {"version": 1} above both`
      : ''
  throw new InputError(`there is no profile ${JSON.stringify(id)}; there are ${knownIds}${hint}`, {
    file: referrerPath,
  })
}

function parseOverrides(assignments: string[]): Record<string, string> {
  return Object.fromEntries(
    assignments.map((assignment) => {
      const [, name, value] = /^([^=]+)=(.*)$/s.exec(assignment) ?? []
      if (!name) throw new InputError(`--set takes name=value, not ${JSON.stringify(assignment)}`)
      return [name.trim(), value]
    }),
  )
}

/** A value in `overrides` settles an `undecoded` parameter, even if it equals the placeholder. */
function applyOverrides(profile: Profile, overrides: Record<string, string>): Profile {
  const { evidence, ...fields } = updateProfileValues(profile, overrides)
  const settledNames = Object.keys(overrides).filter((name) => evidence[name]?.grade === 'undecoded')
  const settledEntries = settledNames.map((name) => [name, { ...evidence[name], grade: 'designed' }])
  return { ...fields, evidence: { ...evidence, ...Object.fromEntries(settledEntries) } }
}

/**
 * Loads the `--profile` profile, or else the level's, or else the default, and applies `--set`. Without `--profile`, it
 * reports the choice through `onNote`.
 */
export async function loadProfile(
  { profile: requestedProfile, set = [] }: ProfileOptions,
  loadedLevel?: Omit<LoadedLevelFile, 'files' | 'settings'>,
  onNote: (text: string) => void = printNote,
): Promise<Profile> {
  const root = loadedLevel?.projectRoot ?? findProjectRoot(resolve(PROJECT_FILE))
  const mapPath = loadedLevel?.guessedMap?.path ?? ''
  const scenePath = /\.tscn$/i.test(mapPath) ? resolve(mapPath) : undefined
  const levelProfileId =
    loadedLevel?.level.profile ??
    (scenePath && loadedLevel?.isImported && !requestedProfile ? (await findGamePlayer(dirname(scenePath)))?.id : null)
  const isFile = requestedProfile !== undefined && /[\\/]|\.(json|tres)$/i.test(requestedProfile)
  const storedProfile = isFile
    ? await loadProfileFile(requestedProfile)
    : await loadProfileById(
        requestedProfile ?? levelProfileId ?? DEFAULT_PROFILE_ID,
        root,
        requestedProfile ? undefined : loadedLevel?.path,
      )
  let baseProfile = await followGame(storedProfile, isFile ? dirname(resolve(requestedProfile)) : root, scenePath)
  const overrides = scenePath ? undefined : loadedLevel?.level.playerOverrides
  if (overrides) {
    const { applyPlayerOverrides } = await import('@shared/formats/godot-game/player-overrides')
    baseProfile = applyPlayerOverrides(baseProfile, overrides)
  }
  const profile = set.length > 0 ? applyOverrides(baseProfile, parseOverrides(set)) : baseProfile
  if (requestedProfile === undefined)
    onNote(
      `${loadedLevel ? `${loadedLevel.path}: using` : 'Using'} ${levelProfileId ? 'its own' : 'the default'} profile, ${profile.id}`,
    )
  return profile
}
