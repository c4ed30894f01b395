import type { Profile } from '@shared/physics/profile'
import { mergeProfileChange } from './merge-change'

export interface ProfileChange {
  before: Profile
  after: Profile
}

/**
 * The changes that are applied to one profile. Levels share a profile but not an undo history, so changes can be undone
 * in any order. The profile is always its initial state with the remaining changes applied.
 */
export class TuningHistory {
  private changes: ProfileChange[] = []
  private latest: Profile

  constructor(private readonly initial: Profile) {
    this.latest = initial
  }

  /** Returns `current` with `change` applied last. */
  applyChange(current: Profile, change: ProfileChange): Profile {
    this.recordExternalChange(current)
    this.changes.push(change)
    this.latest = mergeProfileChange(current, change.before, change.after)
    return this.latest
  }

  /** Returns `current` as it would be without `change`. */
  removeChange(current: Profile, change: ProfileChange): Profile {
    this.recordExternalChange(current)
    this.changes = this.changes.filter((other) => other !== change)
    this.latest = this.changes.reduce(
      (profile, { before, after }) => mergeProfileChange(profile, before, after),
      this.initial,
    )
    return this.latest
  }

  /** Replaces the result of the last change, as each move of a drag does. */
  amendLastChange(after: Profile): Profile {
    this.changes.at(-1)!.after = after
    this.latest = after
    return after
  }

  /** A rename or a reload from disk may be in no undo history, and must outlast every undo. */
  private recordExternalChange(current: Profile): void {
    if (current !== this.latest) this.changes.push({ before: this.latest, after: current })
  }
}
