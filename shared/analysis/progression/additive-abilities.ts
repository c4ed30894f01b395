import { dequal } from 'dequal/lite'
import type { Entity } from '../../level/entities'
import { applyAbility } from '../../mechanics/abilities'
import { MODELS } from '../../physics/models'
import type { Profile } from '../../physics/profile'

/**
 * The abilities that only add moves, whatever else is held and in whichever order they are collected. A bound for a
 * profile with such an ability also holds for a player without it, and for one who collects it in mid-air.
 */
export function findAdditiveAbilities(profile: Profile, abilities: readonly Entity[]): Set<Entity> {
  const { optionalMoves = [] } = MODELS[profile.model]
  const additive = new Set(
    abilities.filter((ability) =>
      listNames(ability).every((name) => optionalMoves.some(({ parameters }) => parameters.includes(name))),
    ),
  )
  for (let previousSize = -1; previousSize !== additive.size;) {
    previousSize = additive.size
    for (const { parameters, count, isEnabled } of optionalMoves) {
      const selectValues = ({ values = {} }: Entity) => parameters.map((name) => values[name])
      const related = abilities.filter((ability) => listNames(ability).some((name) => parameters.includes(name)))
      const setOnlyCount = related.every((ability) =>
        listNames(ability).every((name) => name === count || !parameters.includes(name)),
      )
      const enableEqually =
        !isEnabled(profile.values) &&
        related.every((ability) => dequal(selectValues(ability), selectValues(related[0])))
      if ((setOnlyCount || enableEqually) && related.every((ability) => additive.has(ability))) continue
      for (const ability of related) additive.delete(ability)
    }
  }
  return additive
}

const listNames = ({ values = {} }: Entity): string[] => Object.keys(values)

/** `profile` with `ability`, except that no count of air moves is lowered: a player keeps those until the next refill. */
export function applyAbilityToBound(profile: Profile, ability: Entity): Profile {
  const changed = applyAbility(profile, ability)
  const values = { ...changed.values }
  for (const { count } of MODELS[profile.model].optionalMoves ?? [])
    if (count) values[count] = Math.max(Number(values[count]), Number(profile.values[count]))
  return { ...changed, values }
}
