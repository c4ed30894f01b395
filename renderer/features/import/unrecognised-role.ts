import { groupElements } from '@shared/formats/map/element-groups'
import type { MapElement } from '@shared/formats/map/elements'
import type { ImportRole } from '@shared/formats/map/roles'
import { getSavedRules, saveRules } from '@renderer/features/files/import-rules'

/** Saves `role` for the unrecognised objects among `elements` whose regions have the type `name`. */
export async function saveUnrecognisedRole(
  mapPath: string,
  elements: readonly MapElement[],
  name: string,
  role: ImportRole,
): Promise<void> {
  const rules = getSavedRules(mapPath)
  const roles = { ...rules.roles }
  for (const group of groupElements(elements, rules))
    if (group.role === 'unrecognised' && group.label === name) roles[group.key] = role
  await saveRules(mapPath, { ...rules, roles }, { withProfile: false })
}
