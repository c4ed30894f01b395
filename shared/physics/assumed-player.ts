import { lacksPlayer, type Level } from '../level/level'
import { DEFAULT_PROFILE_ID } from './presets'
import type { Profile } from './profile'
import { listUndecodedParameters, TUNING_PLACEHOLDER_NOTE } from './undecoded-values'
import type { World } from './world'

/** Whether `profile` is not known to be the game's player. An analysis with it reports no `unreachable` and no trap. */
export function isPlayerAssumed({ profile, world }: { profile: Profile; world?: World }): boolean {
  if (profile.isStandIn) return true
  const isFromGame =
    profile.gameValues !== undefined ||
    Object.values(profile.evidence).some(({ grade, note }) => grade === 'undecoded' && note === TUNING_PLACEHOLDER_NOTE)
  return isFromGame && listUndecodedParameters(profile, world).length > 0
}

/** Sets `isStandIn` if `lacksPlayer(level)` holds, and `profile` is the default preset. */
export function markStandIn(profile: Profile, level: Pick<Level, 'profile' | 'isImported' | 'needsPlayer'>): Profile {
  const isFallback = lacksPlayer(level) && profile.id === DEFAULT_PROFILE_ID
  return isFallback ? { ...profile, isStandIn: true } : profile
}
