import { groupElements } from '@shared/formats/map/element-groups'
import { resolveMapRules } from '@shared/formats/map/rules'
import { relative } from '@shared/paths'
import type { LoadedLevelFile } from '../files/load'

/** Which keys of a project's import rules one level of one map responds to. */
export interface RuleUsage {
  projectRoot: string
  /** Relative to `projectRoot`, as in the keys of `imports`. */
  mapPath: string
  roleKeys: string[]
  /** Its key in `places`. */
  levelName: string
  /** Every level of the map's file is being checked. */
  coversFile: boolean
}

export function getRuleUsage(
  { guessedMap, projectRoot, settings, isImported }: LoadedLevelFile,
  requestedLevel?: string,
): RuleUsage | undefined {
  if (!guessedMap) return undefined
  const { elements, map, path } = guessedMap
  const mapPath = relative(projectRoot, path)
  // A rule for a group still matches when narrower rules override it for each of its elements.
  const groups = [
    ...groupElements(elements, {}),
    ...groupElements(elements, resolveMapRules(settings.imports, mapPath)),
  ]
  return {
    projectRoot,
    mapPath,
    roleKeys: [...new Set(groups.map(({ key }) => key))],
    levelName: map.levelSelection?.level ?? '',
    coversFile: !map.levelSelection || (isImported && requestedLevel === undefined),
  }
}
