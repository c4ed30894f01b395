import type { Point } from '../../level/level'
import type { Obstacle } from '../../physics/obstacle-index'
import type { Player } from '../../physics/player'
import { Simulation } from '../../physics/simulation'
import { BoundAssumptions } from '../../state-space/bound-assumptions'
import { MIN_PENETRATION } from '../../physics/tolerances'
import type { BoundNode } from '../../state-space/bound-node'
import { getDistanceBetween } from '../../state-space/position-bounds'
import { INITIAL_STATE_ID } from '../../state-space/state-table'
import { Bound } from '../bound/bound'
import { BoundRefiner, getRefinementLevel } from '../bound/bound-refiner'
import type { Trap } from '../report/report'
import type { AnalysisContext } from '../search/analysis-context'
import { getPlayerBounds } from '../search/search-problem'
import { ConsumableShapes, consumeCells } from './consumable-shapes'

/** Box sweeps that all of these bounds together may take at effort 1. */
const WORK_BUDGET = 3_000_000

export const mayWinAt = ({ kind, expansion }: BoundNode): boolean =>
  kind === 'goal' || (expansion?.isUnbounded ?? false)

/** Whether a death can follow from `node`, after refining the expansions that allow one. */
export function* canDieWithin(node: BoundNode, bound: Bound, refiner: BoundRefiner): Generator<void, boolean> {
  for (;;) {
    const fatalNodes = [...(yield* bound.getClosure([node]))].filter((other) => other.expansion?.canDie)
    if (fatalNodes.length === 0) return false
    if (fatalNodes.some((other) => getRefinementLevel(other) > 0) || !(yield* refiner.refineNode(fatalNodes[0])))
      return true
  }
}

const formatSpan = ({ x0, x1, row }: BoundNode): string => `${x0} ${x1} ${row}`

function listConsumedCells({ collectedCells }: Player): Point[] {
  const cells: Point[] = []
  for (let cell = collectedCells; cell; cell = cell.previous) cells.push(cell)
  return cells
}

/**
 * Bounds what can follow from one real state at rest, using what the level's own bound has to forget: which cells and
 * shapes are used up, and that the player has no speed from an earlier jump.
 */
export class ExactStateBound {
  private remainingWork: number
  private readonly consumableFlags: number
  readonly shapes: ConsumableShapes
  /** By the cells and shapes that are used up. */
  private readonly residualBounds = new Map<string, Bound>()

  constructor(
    private readonly context: AnalysisContext,
    private readonly winningSpans: ReadonlySet<BoundNode>,
  ) {
    this.remainingWork = WORK_BUDGET * context.effort
    this.shapes = new ConsumableShapes(context.simulation)
    this.consumableFlags = context.bound.model.combineFlags((mechanic) => mechanic.consumableFlags)
  }

  /** A copy of `player` who has used up every consumable cell and shape, or null if `player` has. */
  consumeAll(player: Player): Player | null {
    const exhausted = consumeCells(this.context.bound, player)
    this.shapes.removeAll(exhausted)
    return this.shapes.hasConsumedSince(player, exhausted) ? exhausted : null
  }

  /** Null unless the bound shows that `player` cannot win. */
  *findTrap(player: Player): Generator<void, Trap | null> {
    const { simulation, bound } = this.context
    const isAtRest = player.vx === 0 && player.vy === 0 && !bound.states.hasRunningTimer(player)
    if (!isAtRest || this.remainingWork <= 0) return null
    const sealedTrap = yield* this.findSealedTrap(player)
    if (sealedTrap) return sealedTrap
    if (player.collectedCells || this.shapes.listRemoved(player).length > 0) {
      // In a world without the cells that it has used up, the player is as one who has used none.
      const unused = player.clone()
      unused.collectedCells = null
      return yield* this.judgeFrom(unused, this.getResidualBound(player), { limitsRunUp: false })
    }
    if (!bound.trajectories.envelope.runUp) return null

    const initialSpans = [...this.winningSpans].filter(({ stateId }) => stateId === INITIAL_STATE_ID)
    const winningKeys = new Set(initialSpans.map(formatSpan))
    const isTerminal = (node: BoundNode) =>
      node.kind === 'span' && node.stateId === INITIAL_STATE_ID && winningKeys.has(formatSpan(node))
    return yield* this.judgeFrom(player, new Bound(simulation), { isTerminal })
  }

  /** An intact shape crumbles only when it is landed on, so it blocks a player who cannot get on top of it. */
  private *findSealedTrap(player: Player): Generator<void, Trap | null> {
    const { simulation } = this.context
    const body = getPlayerBounds(simulation, player)
    const bodyWidth = simulation.traits.width / simulation.tile
    const isClearOfBody = ({ minX, maxX, minY, maxY }: Obstacle) =>
      minX >= body.x0 + bodyWidth ||
      maxX <= body.x0 ||
      minY >= body.y0 ||
      maxY <= body.y0 - player.height / simulation.tile
    const candidates = this.context.bound.model.mechanics.flatMap(
      (mechanic) => mechanic.listIntactFloors?.(simulation, player) ?? [],
    )
    const overlappedIndices = new Set(
      candidates.filter((each) => !isClearOfBody(each)).map(({ shapeIndex }) => shapeIndex),
    )
    let blockers = candidates.filter(({ shapeIndex }) => !overlappedIndices.has(shapeIndex))
    while (blockers.length > 0 && this.remainingWork > 0) {
      const assumptions = new BoundAssumptions()
      for (const { shapeIndex } of blockers) assumptions.presences.set(shapeIndex, 'certain')
      const bound = new Bound(simulation, assumptions)
      const spans = [...(yield* bound.getClosure([bound.getNodeAt(player)]))].filter(({ kind }) => kind === 'span')
      this.remainingWork -= bound.work + spans.length
      const mayBeLandedOn = ({ minX, maxX, minY, polygon }: Obstacle) => {
        const lowestTop = Math.max(...polygon.topSegments.flatMap(({ y0, y1 }) => [y0, y1]), minY)
        const top = { x0: minX - bodyWidth, x1: maxX, y0: minY, y1: lowestTop + (simulation.corners?.radii.y ?? 0) }
        return spans.some((span) => getDistanceBetween(span, top) < MIN_PENETRATION)
      }
      const landedIndices = new Set(blockers.filter(mayBeLandedOn).map(({ shapeIndex }) => shapeIndex))
      if (landedIndices.size === 0) return yield* this.judgeFrom(player, bound, { limitsRunUp: false })
      blockers = blockers.filter(({ shapeIndex }) => !landedIndices.has(shapeIndex))
    }
    return null
  }

  private getResidualBound(player: Player): Bound {
    const { world, profile } = this.context.simulation
    const cells = listConsumedCells(player)
    const shapeIndices = this.shapes.listRemoved(player).map(({ shapeIndex }) => shapeIndex)
    const key = [...cells.map(({ x, y }) => `${x},${y}`).sort(), ...shapeIndices].join(' ')
    let bound = this.residualBounds.get(key)
    if (!bound) {
      const assumptions = shapeIndices.length > 0 ? new BoundAssumptions() : undefined
      for (const shapeIndex of shapeIndices) assumptions?.presences.set(shapeIndex, 'absent')
      bound = new Bound(new Simulation(world.removeFlags(cells, this.consumableFlags), profile), assumptions)
      this.residualBounds.set(key, bound)
    }
    return bound
  }

  private *judgeFrom(
    player: Player,
    bound: Bound,
    options: { isTerminal?: (node: BoundNode) => boolean; limitsRunUp?: boolean },
  ): Generator<void, Trap | null> {
    const workBefore = bound.work
    const root = bound.getNodeAt(player)
    const refiner = new BoundRefiner(bound)
    refiner.reset([root], { ...options, workBudget: this.remainingWork })
    const { nodes } = yield* refiner.getGraph()
    const targets = [...nodes].filter((node) => mayWinAt(node) || options.isTerminal?.(node))
    const mayWin =
      targets.includes(root) || (yield* refiner.hasRefinedPath({ targets, isSource: (node) => node === root }))
    const trap = mayWin ? null : (yield* canDieWithin(root, bound, refiner)) ? 'doomed' : 'stuck'
    this.remainingWork -= bound.work - workBefore + nodes.size
    return trap
  }
}
