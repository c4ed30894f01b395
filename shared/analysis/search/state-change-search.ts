import { changesState, type BoundNode } from '../../state-space/bound-node'
import { createRowRange } from '../../state-space/cell-flag-index'
import { outsetBounds } from '../../state-space/polygon-parts'
import { getDistanceBetween, type PositionBounds } from '../../state-space/position-bounds'
import { INITIAL_STATE_ID } from '../../state-space/state-table'
import type { AnalysisContext } from './analysis-context'
import type { Segment } from './proof-tree'
import type { SearchProblem, SearchResult } from './search-problem'

/** In cells. Transit nodes can lead on to a cell that no single trajectory from the source touches. */
const TRANSIT_MARGIN = 24

type StateChange = Pick<SearchProblem, 'targetBounds' | 'isGoalState'>

/** The cell to steer for first, if `target` is in another discrete state than `source`. */
export function findStateChange(source: BoundNode, target: BoundNode, { bound }: AnalysisContext): StateChange | null {
  const { nodes, states, model } = bound
  const exitFlags = changesState(source, target) ? states.getExitFlags(source.stateId, target.stateId) : 0
  if (exitFlags === 0 || !source.expansion) return null

  const { x0, x1, y0, y1 } = source.expansion.dependencyBounds
  const candidates: PositionBounds[] = []
  for (const margin of [0, TRANSIT_MARGIN]) {
    const rows = createRowRange(Math.floor(y0 - margin - states.maxBodyHeight), Math.ceil(y1) + margin)
    model.cells.forEachCell([x0 - margin, x1 + margin], rows, exitFlags, (x, y) =>
      candidates.push(nodes.getContactBounds(x, createRowRange(y), INITIAL_STATE_ID)),
    )
    for (const { polygon } of model.shapes.listTouched(
      outsetBounds({ x0, x1, y0, y1 }, margin),
      source.stateId,
      exitFlags,
    ))
      candidates.push({ x0: polygon.minX, x1: polygon.maxX, y0: polygon.minY, y1: polygon.maxY })
    if (candidates.length > 0) break
  }
  if (candidates.length === 0) return null

  const getDetour = (cell: PositionBounds) => getDistanceBetween(source, cell) + getDistanceBetween(cell, target)
  return {
    targetBounds: candidates.reduce((best, cell) => (getDetour(cell) < getDetour(best) ? cell : best)),
    isGoalState: (player) => player.outcome === 'playing' && states.getStateId(player) !== source.stateId,
  }
}

/** Hundreds of targets may depend on one change of state, so a search for it that has failed is not repeated. */
export class StateChangeSearch {
  /** The steps that the searches which were not repeated took the first time. */
  skippedWork = 0
  /** The steps of each failed search, by its start, and then by its target and tier. */
  private readonly failedWork = new Map<Segment, Map<string, number>>()

  constructor(private readonly context: AnalysisContext) {}

  *findInputs(
    starts: Segment[],
    change: StateChange & Pick<SearchProblem, 'allowsRelaunch' | 'marginRequest'>,
    tier: number,
  ): Generator<void, SearchResult | null> {
    const { failedWork, context } = this
    const key = `${change.targetBounds.x0} ${change.targetBounds.y0} ${change.allowsRelaunch} ${tier}`
    const knownWork = starts.flatMap((start) => failedWork.get(start)?.get(key) ?? [])
    if (knownWork.length === starts.length) {
      this.skippedWork += Math.max(...knownWork)
      return null
    }

    const workBefore = context.searchWork
    const result = yield* context.searchTier({ startStates: starts.map(({ endState }) => endState), ...change }, tier)
    if (result) return result
    for (const start of starts)
      failedWork.set(start, (failedWork.get(start) ?? new Map()).set(key, context.searchWork - workBefore))
    return null
  }

  clear(): void {
    this.failedWork.clear()
  }
}
