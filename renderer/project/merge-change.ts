import type { Profile } from '@shared/physics/profile'

function mergeFields<Fields extends object>(current: Fields, before: Fields, after: Fields): Fields {
  const result = { ...current }
  for (const key of Object.keys({ ...before, ...after }) as (keyof Fields)[]) {
    // Compare as JSON: a profile read from disk shares no object references with an equal one.
    if (JSON.stringify(before[key]) === JSON.stringify(after[key])) continue
    if (key in after) result[key] = after[key]
    else delete result[key]
  }
  return result
}

/** Applies the diff from `before` to `after` to `current`. Fields outside the diff keep their current values. */
export function mergeProfileChange(current: Profile, before: Profile, after: Profile): Profile {
  if (current === before) return after
  if (before.model !== after.model) return { ...after, id: current.id, name: current.name }
  if (current.model !== after.model) return current
  return {
    ...mergeFields(current, before, after),
    values: mergeFields(current.values, before.values, after.values),
    evidence: mergeFields(current.evidence, before.evidence, after.evidence),
  }
}
