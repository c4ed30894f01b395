import type { Level, PlayerOverride } from '../../level/level'
import { getEvidence, type Profile } from '../../physics/profile'
import { replaceGameValues } from './game-profile'

/** The parameters whose value or certainty in `levelProfile` differs from `gameProfile`. Undefined if none does. */
export function findPlayerOverrides(gameProfile: Profile, levelProfile: Profile): Level['playerOverrides'] {
  const entries = Object.entries(levelProfile.values).flatMap(([name, value]): [string, PlayerOverride][] => {
    const { grade, note = '' } = getEvidence(levelProfile, name)
    const isEquallyCertain = (grade === 'undecoded') === (getEvidence(gameProfile, name).grade === 'undecoded')
    if (value === gameProfile.values[name] && isEquallyCertain) return []
    return [[name, { value, grade: grade === 'undecoded' || grade === 'inferred' ? grade : 'recovered', note }]]
  })
  return entries.length ? Object.fromEntries(entries) : undefined
}

/** Applies `overrides` to `profile` if it was read from a game. Each value that the user changed is kept. */
export function applyPlayerOverrides(profile: Profile, overrides: Level['playerOverrides']): Profile {
  if (!overrides || !profile.gameValues || profile.model !== 'kinematic') return profile
  const values = { ...profile.values, ...profile.gameValues }
  const evidence = { ...profile.evidence }
  for (const [name, { value, grade, note }] of Object.entries(overrides)) {
    values[name] = value
    evidence[name] = { grade, note }
  }
  return replaceGameValues(profile, { values, evidence })
}
