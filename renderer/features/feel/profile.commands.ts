import { deleteProfile, renameProfile } from '@renderer/features/files/manage-profiles'
import { revertProfile } from '@renderer/features/files/profile-files'
import { hasLevel } from '@renderer/canvas/canvas-store'
import { useFeel } from './feel-store'
import { isUnsaved, useProfiles, type ProjectProfile } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'
import { defineCommand, type Command } from '@renderer/workbench/command'

type ProfileCallback<Result> = (projectProfile: ProjectProfile) => Result

function defineProfileCommand(
  id: string,
  label: string,
  run: ProfileCallback<unknown>,
  isApplicable: ProfileCallback<boolean> = () => true,
): Command {
  function getTargetProfile(): ProjectProfile | undefined {
    const projectProfile = useProfiles().findProjectProfile(useProfiles().selectedId)
    return projectProfile && isApplicable(projectProfile) ? projectProfile : undefined
  }
  return {
    id: `profile.${id}`,
    label,
    menu: 'Level/Profile',
    order: 100,
    isEnabled: () => getTargetProfile() !== undefined,
    run() {
      const projectProfile = getTargetProfile()
      return projectProfile && run(projectProfile)
    },
  }
}

export const profileCommands = [
  defineCommand({
    id: 'profile.spread',
    label: 'Use in other levels…',
    menu: 'Level/Profile',
    order: 90,
    isEnabled: () => hasLevel() && useProject().root !== null && !useProfiles().missingId,
    run: () => (useFeel().dialog = 'propagateProfile'),
  }),
  defineProfileCommand('rename', 'Rename…', renameProfile),
  defineProfileCommand('duplicate', 'Duplicate', ({ profile }) =>
    useProfiles().addProfile(profile, 'Duplicate profile'),
  ),
  defineProfileCommand(
    'revert',
    'Revert to saved',
    revertProfile,
    (projectProfile) => projectProfile.savedProfile !== null && isUnsaved(projectProfile),
  ),
  defineProfileCommand('delete', 'Delete…', deleteProfile),
]
