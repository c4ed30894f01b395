import { attachFilePath, getErrorMessage } from '@shared/errors'
import { dirname } from 'pathe'
import { host } from '@renderer/host'
import { replaceProfileInRules } from './import-rules'
import { useDocuments } from '@renderer/project/document-store'
import { isUnsaved, useProfiles, type ProjectProfile } from '@renderer/project/profile-store'
import { getFileStem, useProject } from '@renderer/project/project-store'
import { promptConfirmation, promptText, reportError, showToast } from '@renderer/workbench/notifications'
import { enqueueFileOperation } from '@renderer/project/disk'
import { validateFileName } from './manage-levels'
import { PROFILE_EXTENSION, saveProfile } from './profile-files'
import { rewriteLevelFile } from './rewrite'

export const toProfileId = (name: string) => name.toLowerCase().replace(/\s+/g, '-')

/** Returns false, without writing, if the file's profile is not `previousId`. */
export const replaceProfileInFile = (path: string, previousId: string | null, nextId: string): Promise<boolean> =>
  rewriteLevelFile(path, (level) => (level.profile === previousId ? { ...level, profile: nextId } : null))

/** Adds no undo step, because `previousId` no longer exists. Runs again if an undo restores that id. */
function replaceProfileInTabs(previousId: string, projectProfile: ProjectProfile): void {
  for (const { document } of useDocuments().tabs) {
    const updateProfileId = () => {
      if (document.level.profile === previousId && !useProfiles().findProfile(previousId))
        document.transact('Rename profile', () => (document.level.profile = projectProfile.profile.id))
    }
    document.onChange(updateProfileId)
    updateProfileId()
  }
}

async function changeProfileId(projectProfile: ProjectProfile, id: string): Promise<void> {
  const previousId = projectProfile.profile.id
  if (projectProfile.path)
    projectProfile.path = await host.renameFile({ path: projectProfile.path, name: id + PROFILE_EXTENSION })
  const wasSaved = !isUnsaved(projectProfile)
  projectProfile.profile = { ...projectProfile.profile, id }
  projectProfile.savedProfile = wasSaved
    ? projectProfile.profile
    : projectProfile.savedProfile && { ...projectProfile.savedProfile, id }
  replaceProfileInTabs(previousId, projectProfile)
  await replaceProfileInRules(previousId, id).catch(reportError)
  if (!projectProfile.path) return
  let updatedCount = 0
  for (const { path } of useProject().levels.filter(({ kind }) => kind === 'level')) {
    try {
      if (await replaceProfileInFile(path, previousId, id)) updatedCount++
    } catch (error) {
      const reason = getErrorMessage(attachFilePath(path, error))
      showToast(`If this level uses the profile, it still names “${previousId}”. ${reason}`, { kind: 'error' })
    }
  }
  if (updatedCount)
    showToast(`Renamed, and updated ${updatedCount} ${updatedCount > 1 ? 'levels' : 'level'}.`, { kind: 'success' })
}

export async function renameProfile(projectProfile: ProjectProfile): Promise<void> {
  const profiles = useProfiles()
  const { root } = useProject()
  const name = await promptText({
    title: 'Rename profile',
    message: 'Every level that uses it is updated.',
    label: 'Name',
    value: projectProfile.profile.name,
    action: 'Rename',
    validate: (text) =>
      (profiles.findProfile(toProfileId(text)) ?? projectProfile.profile) !== projectProfile.profile
        ? 'That name is taken.'
        : validateFileName(
            toProfileId(text),
            PROFILE_EXTENSION,
            projectProfile.path ? dirname(projectProfile.path) : root,
            projectProfile.path,
          ),
  })
  if (!name) return
  const wasSaved = !isUnsaved(projectProfile)
  if (toProfileId(name) !== projectProfile.profile.id)
    await enqueueFileOperation(() => changeProfileId(projectProfile, toProfileId(name)))
  projectProfile.profile = { ...projectProfile.profile, name }
  if (wasSaved && root) await saveProfile(projectProfile, root)
}

export async function deleteProfile(projectProfile: ProjectProfile): Promise<void> {
  const project = useProject()
  const dependentLevelNames = new Set(
    useDocuments().tabs.flatMap((tab) => (tab.document.level.profile === projectProfile.profile.id ? tab.title : [])),
  )
  for (const { path } of project.levels) {
    const loadedLevel = await project.readLevel(path).catch(() => null)
    if (loadedLevel?.level.profile === projectProfile.profile.id) dependentLevelNames.add(getFileStem(path))
  }
  const isConfirmed = await promptConfirmation({
    title: projectProfile.path
      ? `Move “${projectProfile.profile.name}” to the trash?`
      : `Discard “${projectProfile.profile.name}”?`,
    message: dependentLevelNames.size ? 'These levels will need another profile:' : 'No level uses it.',
    details: [...dependentLevelNames],
    action: projectProfile.path ? 'Move to trash' : 'Discard',
    isDestructive: true,
  })
  if (!isConfirmed) return
  await enqueueFileOperation(async () => {
    if (projectProfile.path) await host.trashFile({ path: projectProfile.path })
    useProfiles().removeEntry(projectProfile)
  })
}
