import { getAbilityName, getItemColor } from './entities'
import type { Level } from './level'

type EntityList = Pick<Level, 'entities'>

/** The values of a mark's `requires` that an item of the level satisfies: ability names, then key colours. */
export function listRequirementNames({ entities }: EntityList): string[] {
  const abilityNames = entities.filter(({ kind }) => kind === 'ability').map(getAbilityName)
  const keyColours = entities.filter(({ kind }) => kind === 'key').map(getItemColor)
  return [...new Set([...abilityNames, ...keyColours])]
}

/** Formats a mark's `requires` as "the red key" or "Double jump". */
export function formatRequirement({ entities }: EntityList, name: string): string {
  return entities.some((entity) => entity.kind === 'key' && getItemColor(entity) === name) ? `the ${name} key` : name
}
