import type { Player } from '../../physics/player'
import type { BoundNode } from '../../state-space/bound-node'
import { createRowRange } from '../../state-space/cell-flag-index'
import { getDistanceBetween, type PositionBounds } from '../../state-space/position-bounds'
import { INITIAL_STATE_ID } from '../../state-space/state-table'
import type { BoundRefiner, ReachableGraph } from '../bound/bound-refiner'
import type { AnalysisContext } from '../search/analysis-context'
import { ProofScheduler } from '../search/proof-scheduler'
import { QUICK_TIER_COUNT } from '../search/search-config'
import { ConsumableShapes } from './consumable-shapes'
import { createWitness, getWitnessInputs, type TrapWitness } from './trap-witness'

/** The nearest consumable cells that one detour tries. */
const MAX_CANDIDATE_CELLS = 3
/** One edge of the bound counts as this many cells in the priority of the way back. */
const CELLS_PER_EDGE = 12

/** A run under construction: its inputs from the level's start, and the state that they end in. */
interface PartialRun {
  inputs: number[]
  player: Player
}

/** Extends a witness by a detour that uses up a further consumable cell or shape and returns to the same span. */
export class ExhaustionSearch {
  private readonly shapes: ConsumableShapes

  constructor(
    private readonly context: AnalysisContext,
    private readonly refiner: BoundRefiner,
    private readonly graph: ReachableGraph,
  ) {
    this.shapes = new ConsumableShapes(context.simulation)
  }

  /** Continues the run of `witness` until it is at rest on `span`. Null if no way there is found. */
  *findWalk(witness: TrapWitness, span: BoundNode): Generator<void, TrapWitness | null> {
    const inputs = [...getWitnessInputs(this.context, witness)]
    return yield* this.searchReturn({ inputs, player: witness.player }, span)
  }

  /** Null if no such detour is found. */
  *findDetour(witness: TrapWitness): Generator<void, TrapWitness | null> {
    const { nodes } = this.context.bound
    const span = witness.reached.node
    const hasConsumed = (player: Player) =>
      this.shapes.hasConsumedSince(witness.player, player) && player.outcome === 'playing'
    const hasLanded = (player: Player) => player.outcome === 'playing' && Boolean(nodes.findSpanUnder(player))

    for (const cellBounds of this.listRemainingCells(witness)) {
      const start = { inputs: [...getWitnessInputs(this.context, witness)], player: witness.player }
      const consumed = yield* this.extendRun(start, cellBounds, hasConsumed)
      const landed = consumed && (yield* this.extendRun(consumed, span, hasLanded))
      const returned = landed && (yield* this.searchReturn(landed, span))
      if (returned) return returned
    }
    return null
  }

  private listRemainingCells({ player, reached }: TrapWitness): PositionBounds[] {
    const { simulation, bound } = this.context
    const consumableFlags = bound.model.combineFlags((mechanic) => mechanic.consumableFlags)
    const cells: PositionBounds[] = []
    simulation.world.forEachCellWithFlags(consumableFlags, (x, y) => {
      if (!player.hasCollected(x, y)) cells.push(bound.nodes.getContactBounds(x, createRowRange(y), INITIAL_STATE_ID))
    })
    for (const { minX, maxX, minY } of this.shapes.listIntact(player))
      cells.push({ x0: minX - bound.nodes.bodyWidth, x1: maxX, y0: minY, y1: minY })
    cells.sort((a, b) => getDistanceBetween(reached.node, a) - getDistanceBetween(reached.node, b))
    return cells.slice(0, MAX_CANDIDATE_CELLS)
  }

  private *extendRun(
    run: PartialRun,
    targetBounds: PositionBounds,
    isGoalState: (player: Player) => boolean,
  ): Generator<void, PartialRun | null> {
    const { context } = this
    if (isGoalState(run.player)) return run
    const problem = { startStates: [run.player], targetBounds, allowsRelaunch: true, isGoalState }
    for (let tier = 0; tier < QUICK_TIER_COUNT; tier++) {
      const result = yield* context.searchTier(problem, tier)
      if (!result) continue
      const player = run.player.clone()
      for (const buttons of result.inputs) context.simulation.step(player, buttons)
      return { inputs: [...run.inputs, ...result.inputs], player }
    }
    return null
  }

  private *searchReturn({ inputs, player }: PartialRun, span: BoundNode): Generator<void, TrapWitness | null> {
    const { context } = this
    const edgeCounts = this.graph.predecessors.getDistancesTo([span])
    const scheduler = new ProofScheduler(context, player, {
      provesAllTargets: false,
      refiner: this.refiner,
      startNode: context.bound.getNodeAt(player),
      isWinningSpan: (node) => node === span,
      getPriority: (target) => (edgeCounts.get(target) ?? Infinity) * CELLS_PER_EDGE,
    })
    yield* scheduler.runTiers(QUICK_TIER_COUNT)
    const reached = scheduler.reachedNodes.get(span)
    return reached?.rest ? { ...createWitness(context, reached), precedingInputs: inputs } : null
  }
}
