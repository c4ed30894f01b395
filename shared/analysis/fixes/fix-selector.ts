import type { FixOutcome, FixScope } from './fix-trial'

/** A candidate that opens the way but adds a problem. It is reported, and cannot be applied. */
export interface RejectedFix {
  text: string
  problemText: string
}

export interface FixSearchResult<Fix> {
  fix: (Fix & { opens: FixScope }) | null
  /** The smallest rejected candidate. Set only if `fix` is null. */
  rejected: RejectedFix | null
}

/** This many fixes that open only the obstacle indicate a second obstacle, and end the search. */
const MAX_PARTIAL_FIXES = 4
/** Each rejection costs a complete analysis. */
const MAX_REJECTED_FIXES = 24

/** Given candidates in ascending size, selects the first that opens the target, or else the first that opens the obstacle. */
export class FixSelector<Fix extends { text: string }> {
  private selected: FixSearchResult<Fix>['fix'] = null
  private firstRejected: RejectedFix | null = null
  private partialCount = 0
  private rejectedCount = 0

  get isComplete(): boolean {
    if (this.selected?.opens === 'target') return true
    return this.partialCount >= MAX_PARTIAL_FIXES || this.rejectedCount >= MAX_REJECTED_FIXES
  }

  get result(): FixSearchResult<Fix> {
    return { fix: this.selected, rejected: this.selected ? null : this.firstRejected }
  }

  addCandidate(fix: Fix, outcome: FixOutcome | null): void {
    if (!outcome) return
    const { opens, problemText } = outcome
    if (problemText !== null) {
      this.firstRejected ??= { text: fix.text, problemText }
      this.rejectedCount++
      return
    }
    if (opens === 'target' || !this.selected) this.selected = { ...fix, opens }
    if (opens === 'obstacle') this.partialCount++
  }
}
