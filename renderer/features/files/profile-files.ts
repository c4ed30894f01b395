import { attachFilePath, InputError, getErrorMessage } from '@shared/errors'
import { formatProfileFile, parseProfileFile } from '@shared/formats/foothold/profile-file'
import { decodeText } from '@shared/formats/common/source'
import type { Profile } from '@shared/physics/profile'
import { join } from 'pathe'
import { watch } from 'vue'
import { host } from '@renderer/host'
import { isUnsaved, useProfiles, type ProjectProfile } from '@renderer/project/profile-store'
import { getFileStem, useProject } from '@renderer/project/project-store'
import { promptChoice, dismissToastByText, showToast } from '@renderer/workbench/notifications'
import { commitDraft } from '@renderer/workbench/pending-input'
import { enqueueFileOperation, readFileIfExists } from '@renderer/project/disk'
import { addGameProfile, followGame, syncProfilesWithGame } from './game-profile'

export const PROFILE_EXTENSION = '.profile.json'

/** Adds an unsaved copy that no level uses yet. */
export function addProfileCopy(profile: Profile, suffix: string): void {
  const profiles = useProfiles()
  const id = profiles.getUnusedId(`${profile.id}-${suffix}`)
  profiles.insertEntry({
    profile: { ...profile, id, name: `${profile.name} (${suffix})` },
    savedProfile: null,
    path: null,
    hash: null,
  })
}

/** Resolves to null if the file at `path` stops having `hash` before the user answers. */
async function promptForConflictResolution(
  projectProfile: ProjectProfile,
  path: string,
  hash: string,
): Promise<'mine' | 'theirs' | null> {
  const abortController = new AbortController()
  const stopWatching = watch(
    () => useProject().fileRevisions.get(path),
    async () => {
      const file = await readFileIfExists(path).catch(() => null)
      if (file?.hash !== hash) abortController.abort()
    },
  )
  return promptChoice({
    title: `The profile “${projectProfile.profile.name}” changed on disk`,
    message: 'You have tuned it here too. Whichever you choose, the other stays in the project as an unsaved copy.',
    choices: [
      { value: 'mine', label: 'Keep my tuning', variant: 'primary' },
      { value: 'theirs', label: 'Load from disk' },
    ],
    cancel: null,
    signal: abortController.signal,
  })
    .then((answer) => answer ?? (abortController.signal.aborted ? null : 'mine'))
    .finally(stopWatching)
}

/**
 * Updates `projectProfile` from `diskProfile`. If it has unsaved changes too, prompts and keeps the other as a copy.
 */
async function mergeDiskProfile(
  projectProfile: ProjectProfile,
  diskProfile: Profile,
  path: string,
  hash: string,
): Promise<void> {
  const profiles = useProfiles()
  if (profiles.activeProfile === projectProfile.profile) commitDraft()
  const isIdentical = formatProfileFile(projectProfile.profile) === formatProfileFile(diskProfile)
  const hasConflict = !isIdentical && isUnsaved(projectProfile)
  const answer = hasConflict ? await promptForConflictResolution(projectProfile, path, hash) : 'theirs'
  if (!answer) return syncProfileWithDisk(path)
  if (hasConflict)
    addProfileCopy(answer === 'theirs' ? projectProfile.profile : diskProfile, answer === 'theirs' ? 'mine' : 'disk')
  if (!isIdentical && answer === 'theirs') {
    // Record an undo step only if the active level uses this profile. Otherwise an undo would silently revert the
    // reload.
    if (profiles.activeProfile === projectProfile.profile)
      profiles.tuneEntry(projectProfile, diskProfile, 'Reload profile')
    else projectProfile.profile = diskProfile
  }
  Object.assign(projectProfile, { savedProfile: isIdentical ? projectProfile.profile : diskProfile, path, hash })
}

/** Shows each distinct `message` for `path` once, and dismisses the previous one. Null clears the error. */
function setLoadError(path: string, message: string | null): void {
  const { readErrors } = useProfiles()
  if (readErrors.get(path) === message) return
  dismissToastByText(readErrors.get(path))
  if (message === null) return void readErrors.delete(path)
  readErrors.set(path, message)
  showToast(message, { kind: 'error' })
}

/** Updates the store from the profile file at `path`, which may be new, changed, invalid or deleted. */
export async function syncProfileWithDisk(path: string): Promise<void> {
  const profiles = useProfiles()
  const id = getFileStem(path)
  const projectProfile = profiles.findProjectProfile(id)
  try {
    const file = await readFileIfExists(path)
    if (!file) {
      setLoadError(path, null)
      if (projectProfile?.path !== path) return
      if (isUnsaved(projectProfile)) Object.assign(projectProfile, { savedProfile: null, path: null })
      else profiles.removeEntry(projectProfile)
      return
    }
    if (profiles.isPreset(id)) throw new InputError(`“${id}” is the name of a preset; rename the file`)
    if (projectProfile?.path && projectProfile.path !== path)
      throw new InputError(`${projectProfile.path} has the same name; rename one of them`)
    if (projectProfile?.hash !== file.hash || !projectProfile.path) {
      const profile = followGame(parseProfileFile(decodeText(file.bytes), id))
      // An equal hash means that the file was moved or restored, so it is still the base of any unsaved changes.
      if (projectProfile?.hash === file.hash) Object.assign(projectProfile, { savedProfile: profile, path })
      else if (projectProfile) await mergeDiskProfile(projectProfile, profile, path, file.hash)
      else profiles.insertEntry({ profile, savedProfile: profile, path, hash: file.hash })
    }
    setLoadError(path, null)
  } catch (error) {
    setLoadError(path, getErrorMessage(attachFilePath(path, error)))
  }
}

export function syncProfilesWithDisk(): Promise<void> {
  return enqueueFileOperation(async () => {
    await syncProfilesWithGame()
    const { projectProfiles, readErrors } = useProfiles()
    const listedPaths = useProject().files.flatMap(({ kind, path }) => (kind === 'profile' ? path : []))
    const paths = new Set([...projectProfiles.flatMap(({ path }) => path ?? []), ...readErrors.keys(), ...listedPaths])
    for (const path of paths) await syncProfileWithDisk(path)
    addGameProfile()
  })
}

/** If `projectProfile.path` is null, creates the file in `directory`. */
export function saveProfile(projectProfile: ProjectProfile, directory: string): Promise<void> {
  return enqueueFileOperation(async () => {
    const path = projectProfile.path ?? join(directory, projectProfile.profile.id + PROFILE_EXTENSION)
    while (isUnsaved(projectProfile)) {
      const { profile, hash: baseHash } = projectProfile
      const { status, hash } = await host.saveFile({
        path,
        content: formatProfileFile(profile),
        baseHash,
        snapshot: projectProfile.key,
      })
      if (status === 'saved') return void Object.assign(projectProfile, { savedProfile: profile, path, hash })
      await syncProfileWithDisk(path)
      if (projectProfile.hash === baseHash && (await readFileIfExists(path))?.hash !== baseHash)
        throw new InputError('it changed on disk and cannot be read, so it was left untouched', { file: path })
    }
  })
}

/** Fallback for when the profile's own file cannot be written. The project's profile stays unsaved. */
export async function saveProfileCopy({ profile, path: currentPath }: ProjectProfile): Promise<void> {
  const suggestedPath = currentPath ?? join(useProject().root ?? '', profile.id + PROFILE_EXTENSION)
  const path = await host.pickSavePath({
    suggested: suggestedPath,
    filters: [{ name: 'Foothold profile', extensions: ['json'] }],
  })
  if (path) await host.saveFile({ path, content: formatProfileFile(profile), baseHash: null, overwrite: true })
}

export function revertProfile(projectProfile: ProjectProfile): void {
  const profiles = useProfiles()
  if (projectProfile.savedProfile) profiles.tuneEntry(projectProfile, projectProfile.savedProfile, 'Revert profile')
  else profiles.removeEntry(projectProfile)
}
