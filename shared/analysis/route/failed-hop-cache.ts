import { changesState, type BoundNode } from '../../state-space/bound-node'
import { getDistanceBetween } from '../../state-space/position-bounds'
import type { StateTable } from '../../state-space/state-table'

/** A search is skipped once this many from the same distance or less have failed. */
const MAX_FAILURES = 2

/** The cache's view for one source and one target. `searchKey` identifies the kind of search. */
export interface SearchFilter {
  shouldSkip(searchKey: string): boolean
  recordFailure(searchKey: string): void
}

/** Failed searches by target. Without it, a tight route would search for one difficult platform from every source. */
export class FailedHopCache {
  private readonly distancesByKey = new Map<string, number[]>()

  constructor(private readonly states: StateTable) {}

  createFilter(source: BoundNode, target: BoundNode): SearchFilter {
    const distance = getDistanceBetween(source, target)
    const bodyKey = changesState(source, target) ? 'changing' : this.states.getMovementKey(target.stateId)
    const getDistances = (searchKey: string) => {
      const key = `${target.x0} ${target.x1} ${target.y0} ${bodyKey} ${searchKey}`
      if (!this.distancesByKey.has(key)) this.distancesByKey.set(key, [])
      return this.distancesByKey.get(key)!
    }
    return {
      shouldSkip: (searchKey) => getDistances(searchKey).filter((failed) => failed <= distance).length >= MAX_FAILURES,
      recordFailure: (searchKey) => void getDistances(searchKey).push(distance),
    }
  }
}
