import type { Region } from '../../level/level'
import { changesState, type BoundNode } from '../../state-space/bound-node'
import { convertRegionToBounds, getDistanceBetween, type PositionBounds } from '../../state-space/position-bounds'
import { INITIAL_STATE_ID, type StateTable } from '../../state-space/state-table'

/** In cells. An edit this near to a failed search may have opened a route or a run-up. */
const EDIT_MARGIN = 12
/** From this tier on, a jump that has failed with the initial state's moves is not tried in another state with them. */
const FIRST_COSTLY_TIER = 3

export interface EdgeSearch {
  source: BoundNode
  target: BoundNode
  tier: number
  /** The player already gets to `target`, but cannot stop there. */
  mustStop: boolean
}

const formatShape = ({ kind, rule, x0, x1, y0 }: BoundNode): string => `${rule?.name ?? kind} ${x0} ${x1} ${y0}`

function getDependencyBounds({ source, target }: EdgeSearch): PositionBounds {
  // The cell that changes the state may be anywhere.
  const margin = changesState(source, target) ? Infinity : EDIT_MARGIN
  return {
    x0: Math.min(source.x0, target.x0) - margin,
    x1: Math.max(source.x1, target.x1) + margin,
    y0: Math.min(source.y0, target.y0) - margin,
    y1: Math.max(source.y1, target.y1) + margin,
  }
}

const isCostly = ({ target, tier }: EdgeSearch): boolean => tier >= FIRST_COSTLY_TIER && target.kind === 'span'

function isStateVariantOf(a: EdgeSearch, b: EdgeSearch): boolean {
  return (
    a.tier === b.tier &&
    a.mustStop === b.mustStop &&
    a.target.stateId !== b.target.stateId &&
    getDistanceBetween(a.source, b.source) === 0 &&
    getDistanceBetween(a.target, b.target) === 0
  )
}

/** Searches that found nothing, so that none is repeated in a state that allows no more, or after a distant edit. */
export class FailedSearchCache {
  private readonly searches = new Map<string, EdgeSearch>()
  /** The budgets keep these few. */
  private readonly costlySearches = new Set<EdgeSearch>()

  constructor(private readonly states: StateTable) {}

  private getKey({ source, target, tier, mustStop }: EdgeSearch): string {
    const stateKey = changesState(source, target)
      ? `${source.stateId} to ${target.stateId}`
      : this.states.getMovementKey(source.stateId)
    return `${formatShape(source)} ${formatShape(target)} ${stateKey} ${tier} ${mustStop}`
  }

  add(search: EdgeSearch): void {
    const { states } = this
    this.searches.set(this.getKey(search), search)
    if (!isCostly(search)) return
    const hasInitialMoves = ({ stateId }: BoundNode) =>
      states.getMovementKey(stateId) === states.getMovementKey(INITIAL_STATE_ID)
    if (hasInitialMoves(search.source) && hasInitialMoves(search.target)) this.costlySearches.add(search)
  }

  has(search: EdgeSearch): boolean {
    if (this.searches.has(this.getKey(search))) return true
    if (
      !isCostly(search) ||
      this.states.addsMoves(search.source.stateId) ||
      this.states.addsMoves(search.target.stateId)
    )
      return false
    return [...this.costlySearches].some((failed) => isStateVariantOf(failed, search))
  }

  invalidateNear(region: Region): void {
    const changed = convertRegionToBounds(region)
    const isNear = (search: EdgeSearch) => getDistanceBetween(getDependencyBounds(search), changed) === 0
    for (const [key, search] of this.searches) if (isNear(search)) this.searches.delete(key)
    for (const search of this.costlySearches) if (isNear(search)) this.costlySearches.delete(search)
  }
}
