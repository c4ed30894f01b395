import { StateBoxTable, type StateBox } from '../../state-space/state-box'

const containsBox = (outer: StateBox, inner: StateBox): boolean =>
  outer.x0 <= inner.x0 && outer.x1 >= inner.x1 && outer.y0 <= inner.y0 && outer.y1 >= inner.y1

/** The boxes of a trajectory's earlier ticks. None is merged: a hull would contain positions that were never expanded. */
export class VisitedBoxSet extends StateBoxTable {
  /** Returns false if `box` is within an earlier one, and otherwise records it. */
  addIfNew(box: StateBox): boolean {
    let subsumed: StateBox | null = null
    for (let other = this.getChain(box); other; other = other.previous) {
      if (other.top !== box.top || other.bottom !== box.bottom || other.mode !== box.mode) continue
      if (containsBox(other, box)) return false
      if (containsBox(box, other)) subsumed = other
    }
    if (subsumed) subsumed.copyFrom(box)
    else this.appendCopy(box)
    return true
  }
}
