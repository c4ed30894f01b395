import { lacksRole } from '../level/level'
import type { Entity } from '../level/entities'
import { formatCount } from '../text-format'
import type { ReadNote } from './read-context'
import type { BuiltMap, GuessedMap } from './map/to-level/build-level'
import { getElementRuleName, type MapElementGroup } from './map/element-groups'
import { listMissingPaths } from './map/missing-paths'
import type { MapRules } from './map/rules'
import { ROLE_STYLES, ROLES } from './map/roles'

const GOAL_OUTSIDE_NOTE: ReadNote = {
  code: 'goalOutside',
  text: 'The goal lies outside the map; place it in File > Import settings',
}

/** `line` contains names from the map, so control characters are removed before it reaches a terminal. */
const createNote = (line: string): ReadNote => ({ text: line.replace(/\p{Cc}/gu, ' ') })

const formatList = (items: readonly string[]) => items.join(', ')

function describeGroup(group: MapElementGroup): string {
  const explanation = group.isOverridden ? '; your rule' : group.role === 'ignored' ? '' : `; ${group.reason}`
  return `${group.key} (${formatCount(group.count, group.unit)}${explanation})`
}

function listGoalConditions({ kind, requiredCoins, requiredKey, condition }: Entity): string[] {
  const coinText = requiredCoins && (requiredCoins === 'all' ? 'all coins' : formatCount(requiredCoins, 'coin'))
  return kind === 'goal' ? [coinText, requiredKey && 'a key', condition].flatMap((text) => text || []) : []
}

/** Describes the role assignment as lines of terminal output. Groups are listed by their rule keys. */
export function describeGuess(
  guessedMap: GuessedMap,
  { level, groups, isGoalOutside, omittedElements }: BuiltMap,
  rules: MapRules,
): ReadNote[] {
  const { map, missingPaths } = guessedMap
  const lines = ROLES.flatMap((role) => {
    const roleGroups = groups.filter((group) => group.role === role)
    return roleGroups.length ? [`${ROLE_STYLES[role].label}: ${formatList(roleGroups.map(describeGroup))}`] : []
  })
  const listUnmodelledTypes = (isHatched: boolean) => [
    ...new Set(
      level.unmodelled
        .filter((region) => !lacksRole(region) && isHatched === (region.treatedAs === null))
        .map(({ type, treatedAs }) => (isHatched ? type : `${type} as ${treatedAs}`)),
    ),
  ]
  if (listUnmodelledTypes(true).length) lines.push(`Hatched: ${formatList(listUnmodelledTypes(true))}`)
  if (listUnmodelledTypes(false).length) lines.push(`Treated: ${formatList(listUnmodelledTypes(false))}`)
  const goalConditions = new Set(level.entities.flatMap(listGoalConditions))
  if (goalConditions.size) lines.push(`The goal needs: ${formatList([...goalConditions])}`)
  const undrawnPaths = listMissingPaths(guessedMap, rules).filter(({ isEnemy }) => !isEnemy)
  if (undrawnPaths.length)
    lines.push(`No path: ${formatList(undrawnPaths.map(({ sourceId }) => sourceId))}; draw each in the editor`)
  if (map.levelSelection) lines.push(`Level: ${map.levelSelection.level}, of ${formatList(map.levelSelection.levels)}`)
  if (omittedElements.length)
    lines.push(
      `Left out, as outside the map: ${formatList(omittedElements.map((element) => getElementRuleName(element).key))}`,
    )
  if (missingPaths.length) lines.push(`Missing: ${formatList(missingPaths)}; relink in File > Import settings`)
  if (!level.entities.some(({ kind }) => kind === 'start'))
    lines.push('No start was found; place one in File > Import settings')
  const notes = lines.map(createNote)
  if (isGoalOutside) notes.push(GOAL_OUTSIDE_NOTE)
  return [...notes, ...map.notes.map(createNote)]
}
