import { getInheritedRules, resolveMapRules, storeMapRules, type MapRules } from '@shared/formats/map/rules'
import { relative } from 'pathe'
import { saveProfile } from './profile-files'
import { useProfiles } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'

const getRulesKey = (mapPath: string) => relative(useProject().root ?? '/', mapPath)

export const getSavedRules = (mapPath: string): MapRules =>
  resolveMapRules(useProject().settings.imports, getRulesKey(mapPath))

export const getDirectoryRules = (mapPath: string): MapRules =>
  getInheritedRules(useProject().settings.imports, getRulesKey(mapPath))

/** Saves `rules` in the project settings and, if `withProfile`, their profile, so that the CLI can read both. */
export async function saveRules(
  mapPath: string,
  rules: MapRules,
  { sharesWithDirectory = false, withProfile = true },
): Promise<void> {
  const project = useProject()
  const projectProfile = withProfile && useProfiles().findProjectProfile(rules.profile ?? null)
  const imports = storeMapRules(project.settings.imports, getRulesKey(mapPath), rules, { sharesWithDirectory })
  await Promise.all([
    project.updateSettings({ imports }),
    projectProfile && project.root && saveProfile(projectProfile, project.root),
  ])
}

/** Replaces the profile id `previousId` with `nextId` in all import rules. */
export async function replaceProfileInRules(previousId: string, nextId: string): Promise<void> {
  const project = useProject()
  const entries = Object.entries(project.settings.imports)
  if (!entries.some(([, rules]) => rules.profile === previousId)) return
  const updatedEntries = entries.map(([key, rules]) => [
    key,
    rules.profile === previousId ? { ...rules, profile: nextId } : rules,
  ])
  await project.updateSettings({ imports: Object.fromEntries(updatedEntries) })
}

/** Moves the rules of a renamed file to `nextPath`. A text file with a custom legend is unreadable without them. */
export async function moveRules(previousPath: string, nextPath: string): Promise<void> {
  const project = useProject()
  const { [getRulesKey(previousPath)]: movedRules, ...otherRules } = project.settings.imports
  if (movedRules) await project.updateSettings({ imports: { ...otherRules, [getRulesKey(nextPath)]: movedRules } })
}

export function isProfileOnDisk(profile: string | null): boolean {
  const projectProfile = useProfiles().findProjectProfile(profile)
  return !projectProfile || projectProfile.path !== null
}
