import { attachFilePath } from '@shared/errors'
import { formatCount } from '@shared/text-format'
import { useDocuments } from '@renderer/project/document-store'
import { isUnsaved, useProfiles } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'
import { reportError, showToast } from '@renderer/workbench/notifications'
import { enqueueFileOperation } from '@renderer/project/disk'
import { replaceProfileInFile } from './manage-profiles'
import { saveProfile } from './profile-files'

export interface LevelProfileRef {
  path: string
  name: string
  /** Id of the profile in effect for the level. */
  profileId: string
  /** The level's `profile` field. Null means the default profile. */
  declaredProfileId: string | null
}

/** Lists the project's readable .level.json files. */
export async function listLevelProfileRefs(): Promise<LevelProfileRef[]> {
  const project = useProject()
  const levelRefs: LevelProfileRef[] = []
  for (const { path, name } of project.levels.filter(({ kind }) => kind === 'level')) {
    const level =
      useDocuments().findTab(path)?.document.level ?? (await project.readLevel(path).catch(() => null))?.level
    if (level)
      levelRefs.push({
        path,
        name,
        declaredProfileId: level.profile,
        profileId: level.profile ?? useProfiles().getLevelProfile(level).id,
      })
  }
  return levelRefs
}

async function assignProfile({ path, declaredProfileId }: LevelProfileRef, profileId: string): Promise<boolean> {
  const document = useDocuments().findTab(path)?.document
  document?.setFields({ profile: profileId }, 'Choose profile')
  return document !== undefined || replaceProfileInFile(path, declaredProfileId, profileId)
}

/** Assigns the active profile to `levelRefs`. Saves it first, so that no level file references a missing profile. */
export async function propagateProfile(levelRefs: LevelProfileRef[]): Promise<void> {
  const { id, name } = useProfiles().activeProfile
  const projectProfile = useProfiles().findProjectProfile(id)
  if (projectProfile && isUnsaved(projectProfile)) await saveProfile(projectProfile, useProject().root!)
  let changedCount = 0
  for (const levelRef of levelRefs)
    await enqueueFileOperation(() => assignProfile(levelRef, id)).then(
      (wasChanged) => (changedCount += Number(wasChanged)),
      (error) => reportError(attachFilePath(levelRef.path, error)),
    )
  showToast(`“${name}” is now used by ${formatCount(changedCount, 'more level')}.`, { kind: 'success' })
}
