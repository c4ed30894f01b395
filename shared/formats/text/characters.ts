import { CELL_KINDS } from '../../level/cells'
import type { MapElementType } from '../map/game-map'
import { findMaxBy } from '../map/elements'
import type { ImportRole } from '../map/roles'
import { STANDARD_LEGEND } from './text-level'

/** Conventional roles of characters that are not in Foothold's legend. */
const CONVENTIONAL_ROLES: [string, ImportRole][] = [
  ['-_0', 'ignored'],
  ['@M', 'start'],
  ['$cC', 'coin'],
  ['F', 'goal'],
  ['|L', 'ladder'],
  ['D', 'hatched'],
  ['Ee', 'ignored'],
]

/** Characters whose standard role is ignored in a custom legend, where they most often denote blocks. */
const AMBIGUOUS_CHARACTERS = 'SsHh*!'

export function getStandardRole(char: string): ImportRole | undefined {
  const legendEntry = STANDARD_LEGEND.get(char)
  const id = typeof legendEntry === 'number' ? CELL_KINDS[legendEntry].id : legendEntry
  return id === 'empty' || id === 'object' ? 'ignored' : id
}

/** Other legends use these for empty space, pipes and items, so they have Foothold's meaning only in a text level. */
const NATIVE_ONLY_CHARACTERS = "_<>(){}[]`'&%"

/** The standard role of `char` in a grid that may have another legend. */
export const getPortableRole = (char: string): ImportRole | undefined =>
  NATIVE_ONLY_CHARACTERS.includes(char) ? undefined : getStandardRole(char)

/** Returns a function that guesses a character's role from the standard legend, conventions and `counts`. */
export function createCharacterGuesser(counts: Map<string, number>): (char: string) => MapElementType['knownRole'] {
  const chars = [...counts.keys()]
  const emptyChar = chars.some((char) => '.-_0 '.includes(char)) ? null : findMaxBy(chars, (char) => counts.get(char)!)
  const isStandardLegend = counts.has('#') || chars.every(getPortableRole)
  return (char) => {
    const legendRole = isStandardLegend || !AMBIGUOUS_CHARACTERS.includes(char) ? getPortableRole(char) : undefined
    const conventionalRole = CONVENTIONAL_ROLES.find(([characters]) => characters.includes(char))?.[1]
    const role = legendRole ?? conventionalRole
    if (role && !(role === 'start' && counts.get(char)! > 1))
      return { role, reason: legendRole ? "Foothold's legend" : 'a common use' }
    if (char === emptyChar) return { role: 'ignored', reason: 'the commonest character' }
    if (counts.get(char) === 1 && char === 'S' && !chars.some((other) => 'Pp@M'.includes(other)))
      return { role: 'start', reason: 'a common use' }
    return { role: 'solid', reason: 'not empty' }
  }
}
