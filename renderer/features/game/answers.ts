import { restoreValueFrom } from '@shared/feel/evidence'
import { groupElements } from '@shared/formats/map/element-groups'
import type { ImportRole } from '@shared/formats/map/roles'
import { resolveMapRules, storeMapRules } from '@shared/formats/map/rules'
import type { ParameterValue } from '@shared/physics/parameters'
import { updateProfileValues, type Profile } from '@shared/physics/profile'
import { relative } from 'pathe'
import { getSavedRules } from '@renderer/features/files/import-rules'
import { PROFILE_EXTENSION, saveProfile } from '@renderer/features/files/profile-files'
import { createRulesAction } from '@renderer/features/import/rules-action'
import { useDocuments } from '@renderer/project/document-store'
import { useGame } from '@renderer/project/game-store'
import { useProfiles } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'
import { showToast } from '@renderer/workbench/notifications'

/** Saves `value` in the project's copy of `playerProfile`. It counts as the user's even if it equals the placeholder. */
export async function saveParameterAnswer(playerProfile: Profile, name: string, value: ParameterValue): Promise<void> {
  const profiles = useProfiles()
  const { root } = useProject()
  const { game } = useGame()
  if (!root || !game) return
  const updatedProfile = updateProfileValues(playerProfile, { [name]: value })
  const profile: Profile = {
    ...updatedProfile,
    evidence: { ...updatedProfile.evidence, [name]: { grade: 'designed' } },
  }
  const entry =
    profiles.findProjectProfile(profile.id) ??
    profiles.insertEntry({ profile, savedProfile: null, path: null, hash: null })
  entry.profile = profile
  await saveProfile(entry, root)
  const undoAnswer = () => {
    entry.profile = restoreValueFrom(entry.profile, playerProfile, name)
    return saveProfile(entry, root)
  }
  showToast(`Saved in ${profile.id}${PROFILE_EXTENSION}.`, { action: { label: 'Undo', run: undoAnswer } })
  // Only a player that was found is the default profile of the game's scenes.
  if (!game.player && !getSavedRules(game.directory).profile) {
    const { settings, updateSettings } = useProject()
    const key = relative(root, game.directory) || '.'
    await updateSettings({ imports: { ...settings.imports, [key]: { ...settings.imports[key], profile: profile.id } } })
  }
}

/** Gives `role` to the undecided objects called `name` in each of `levelPaths`. */
export async function saveRoleAnswer(name: string, levelPaths: readonly string[], role: ImportRole): Promise<void> {
  const project = useProject()
  const maps = await Promise.all(levelPaths.map(async (path) => (await project.readLevel(path)).guessedMap ?? []))
  const previousRules = project.settings.imports
  let imports = previousRules
  for (const { path, elements } of maps.flat()) {
    const key = relative(project.root ?? '/', path)
    const rules = resolveMapRules(imports, key)
    for (const group of groupElements(elements, rules))
      if (group.label === name && (group.role === 'unrecognised' || group.role === 'hatched'))
        imports = storeMapRules(imports, key, {
          ...rules,
          roles: Object.assign(rules.roles ?? {}, { [group.key]: role }),
        })
  }
  // The region is not that of an object without a role, so it is settled on the map.
  if (imports === previousRules) return void (await useDocuments().openLevel(levelPaths[0]))
  await project.updateSettings({ imports })
  const rulesAction = createRulesAction(previousRules, imports)
  showToast(`Saved the role of “${name}”.`, { action: { label: 'Undo', run: () => rulesAction?.undo() } })
}
