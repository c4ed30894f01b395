import { validateFileName } from '@renderer/features/files/manage-levels'
import { toProfileId } from '@renderer/features/files/manage-profiles'
import { PROFILE_EXTENSION } from '@renderer/features/files/profile-files'
import { useProfiles } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'
import { computed, ref } from 'vue'

/** The name field of a new profile. Its initial value is `suggestedName`, with a number if that id is in use. */
export function useProfileName(suggestedName: string) {
  const profiles = useProfiles()
  const numericSuffix = profiles.getUnusedId(toProfileId(suggestedName)).slice(suggestedName.length + 1)
  const name = ref(`${suggestedName} ${numericSuffix}`.trim())
  const identity = computed(() => ({ id: toProfileId(name.value.trim()), name: name.value.trim() }))
  const errorMessage = computed(() => {
    const { id } = identity.value
    if (!id) return 'Give it a name.'
    return profiles.findProfile(id) ? 'That name is taken.' : validateFileName(id, PROFILE_EXTENSION, useProject().root)
  })
  return { name, identity, errorMessage }
}
