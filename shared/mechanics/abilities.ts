import { InputError } from '../errors'
import { SOLID } from '../level/cells'
import { getAbilityName, type Entity } from '../level/entities'
import type { Player } from '../physics/player'
import { getParameter, updateProfileValues, type Profile } from '../physics/profile'
import type { Simulation } from '../physics/simulation'
import type { World } from '../physics/world'
import { getAbilityValues } from './ability-presets'
import { getItemIndex } from './item-index'
import { getPickupRank, hasItem } from './item-state'

/** The level and its clock are measured in these. */
const FIXED_PARAMETERS = ['tickRate', 'tileSize', 'unit']

/** Fixes the values of a ready-made ability, so that they do not depend on the abilities that came before it. */
export function resolveAbility(baseProfile: Profile, ability: Entity): Entity {
  return { ...ability, values: getAbilityValues(ability, baseProfile) }
}

/** Throws an InputError that names `ability` if its values do not suit `profile`. */
export function applyAbility(profile: Profile, ability: Entity): Profile {
  const { x, y } = ability
  try {
    const changed = updateProfileValues(profile, getAbilityValues(ability, profile))
    const fixedName = FIXED_PARAMETERS.find((name) => changed.values[name] !== profile.values[name])
    if (fixedName) throw new InputError(`an ability cannot change ${fixedName}`)
    return changed
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    throw new InputError(`the ability ${JSON.stringify(getAbilityName(ability))} at ${x}, ${y}: ${error.message}`)
  }
}

/** `profile` with the abilities that `player` has collected. */
export function applyHeldAbilities(profile: Profile, world: World, player: Player): Profile {
  return getItemIndex(world)
    .abilities.filter((ability) => hasItem(player, ability))
    .sort((a, b) => getPickupRank(player, a) - getPickupRank(player, b))
    .map((ability) => resolveAbility(profile, ability))
    .reduce(applyAbility, profile)
}

/**
 * The rank at which `abilities` apply after every held ability that sets a parameter of the same group. Abilities that
 * are independent get equal ranks, so the order in which they were collected does not distinguish two players.
 */
export function getNextRank({ world, profile }: Simulation, player: Player, abilities: readonly Entity[]): number {
  const listGroups = (ability: Entity) =>
    Object.keys(getAbilityValues(ability, profile)).map((name) => getParameter(profile.model, name).group)
  const groups = new Set(abilities.flatMap(listGroups))
  const related = getItemIndex(world).abilities.filter((other) => listGroups(other).some((group) => groups.has(group)))
  return 1 + Math.max(0, ...related.map((other) => getPickupRank(player, other)))
}

/**
 * Changes the box of `player` from the body of `before` to that of `after`, about the centre of the feet. Returns
 * false, and changes nothing, if a larger body would overlap a solid.
 */
export function tryResizeBody(player: Player, before: Simulation, after: Simulation): boolean {
  const { width } = after.traits
  const height = player.power > 0 ? after.traits.bigHeight : after.traits.height
  if (width === before.traits.width && height === player.height) return true
  const x = player.x + (before.traits.width - width) / 2
  const y = player.y + player.height - height
  const isLarger = width > before.traits.width || height > player.height
  if (isLarger && after.collider.getBoxFlags(x, y, height, player) & SOLID) return false
  Object.assign(player, { x, y, height })
  return true
}
