import { getEvidence, updateProfileValues, type Evidence, type Profile } from '../physics/profile'

export function setEvidence(profile: Profile, name: string, changes: Partial<Evidence>): Profile {
  const { note, ...rest } = { ...getEvidence(profile, name), ...changes }
  const trimmedNote = note?.trim()
  const evidence = trimmedNote ? { ...rest, note: trimmedNote } : rest
  return { ...profile, evidence: { ...profile.evidence, [name]: evidence } }
}

/** Copies the value and grade of `name` from `origin`, a profile of the same model. The note of `profile` is kept. */
export function restoreValueFrom(profile: Profile, origin: Profile, name: string): Profile {
  const next = updateProfileValues(profile, { [name]: origin.values[name] })
  const otherEntries = Object.entries(next.evidence).filter(([key]) => key !== name)
  const restoredEntries = Object.entries(origin.evidence).filter(([key]) => key === name)
  const resetProfile = { ...next, evidence: Object.fromEntries([...otherEntries, ...restoredEntries]) }
  const note = profile.evidence[name]?.note
  return note && note !== getEvidence(resetProfile, name).note
    ? setEvidence(resetProfile, name, { note })
    : resetProfile
}
