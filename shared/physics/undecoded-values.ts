import { SHAPE } from '../level/cells'
import { STALE_NOTE } from './player-measurement'
import { getEvidence, listActiveParameters, type Profile } from './profile'
import type { World } from './world'

/** The evidence note of a value that an imported PlayerTuning resource does not define. */
export const TUNING_PLACEHOLDER_NOTE = 'The resource leaves it to its script.'

/** The parameters that have an effect only where a mechanic's `listUsedParameters` names them. */
const MECHANIC_PARAMETERS = ['ladderSpeed', 'springSpeed', 'swims']

/** The placeholder values that affect `world`, or without `world`, those that affect every level. */
export function listUndecodedParameters(profile: Profile, world?: World): string[] {
  const usedNames = world?.activeMechanics.flatMap((mechanic) => mechanic.listUsedParameters?.(world) ?? []) ?? []
  return listActiveParameters(profile)
    .map(([name]) => name)
    .filter((name) => getEvidence(profile, name).grade === 'undecoded')
    .filter((name) => !MECHANIC_PARAMETERS.includes(name) || usedNames.includes(name))
    .filter((name) => name !== 'uphillSpeed' || ((world?.presentFlags ?? 0) & SHAPE) !== 0)
}

/** The measured values that the player's scripts may have changed since. */
export const listStaleParameters = (profile: Profile): string[] =>
  listUndecodedParameters(profile).filter((name) => getEvidence(profile, name).note === STALE_NOTE)
