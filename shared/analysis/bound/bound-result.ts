import type { Point } from '../../level/level'
import type { World } from '../../physics/world'
import type { BoundNode } from '../../state-space/bound-node'
import { getDistanceBetween } from '../../state-space/position-bounds'
import type { Bound } from './bound'
import type { ReachableGraph } from './bound-refiner'
import { OpenArea } from './open-area'

/** The bound has a path from the start to the target. */
export const IS_POSSIBLE = 1
/** One such path passes something that is not modelled. */
export const PASSES_UNMODELLED = 2
/** The bound has a path from the target back to the start. */
export const MAY_RETURN = 4

const NODES_PER_YIELD = 8192
const SPAN_TOLERANCE = 1e-6

/** The nodes that count as being back at `start`, in any discrete state. */
function listStartNodes(start: BoundNode, { nodes }: ReachableGraph, bound: Bound): BoundNode[] {
  // A start in mid-air is never returned to, so where it lands counts instead.
  const startNodes = start.kind === 'span' ? [start] : [...bound.getSuccessors(start)]
  const spans = startNodes.filter(({ kind }) => kind === 'span')
  for (const node of nodes)
    if (node.kind === 'span' && spans.some((span) => getDistanceBetween(span, node) <= SPAN_TOLERANCE))
      startNodes.push(node)
  return startNodes
}

/** The flags above for each foothold, coin and goal, from the closure of the start. */
export class BoundResult {
  /** The OR over all goal cells. */
  anyGoalFlags = 0
  goalCells: { x: number; y: number; flags: number }[] = []
  /** From row −1 down. */
  private readonly footholdFlags: Uint8Array
  private readonly cellFlags = { coin: new Map<number, number>(), item: new Map<number, number>() }
  /** Why nothing can be ruled out, if so: a trajectory was too long to bound, or met something that leads anywhere. */
  unboundedReason: 'budget' | 'unmodelled' | 'unrecognised' | null = null
  /** The cells of unrecognised objects that the bound touches. */
  readonly unrecognisedCells: Point[] = []
  /** Computed on first use. Null if it does not confine the player. */
  private openArea?: OpenArea | null

  /** It allows nothing until a closure is added. */
  constructor(private readonly world: World) {
    this.footholdFlags = new Uint8Array(world.width * (world.height + 1))
    if (world.hasUnlocatedCarrier) this.unboundedReason = 'unmodelled'
  }

  /** `graph` contains the closure of `start`. */
  static *create(bound: Bound, start: BoundNode, graph: ReachableGraph): Generator<void, BoundResult> {
    const result = new BoundResult(bound.model.cells.world)
    yield* result.addClosure({ ...graph, bound, roots: [start] }, { knowsReturns: true })
    return result
  }

  /** With `knowsReturns`, the first root is the start and no other closure is added. */
  *addClosure(
    graph: ReachableGraph & { bound: Bound; roots: readonly BoundNode[] },
    { knowsReturns, isOpenGoal }: { knowsReturns: boolean; isOpenGoal?(node: BoundNode): boolean },
  ): Generator<void> {
    const { bound, roots } = graph
    // A player who grows may come to overlap a ceiling.
    if (bound.states.maxBodyHeight > bound.states.minBodyHeight) this.openArea = null
    const nodes = [...(yield* bound.getClosure(roots))]
    const isUnmodelled = (node: BoundNode) => node.role === 'unmodelled' || bound.getExpansion(node).touchesUnmodelled
    const pastUnmodelled = yield* bound.getClosure(nodes.filter(isUnmodelled))
    const returning = knowsReturns ? graph.predecessors.getDistancesTo(listStartNodes(roots[0], graph, bound)) : null

    for (const [index, node] of nodes.entries()) {
      if (index % NODES_PER_YIELD === NODES_PER_YIELD - 1) yield
      if (node.kind === 'goal' && isOpenGoal?.(node) === false) continue
      const { isUnbounded, isUnrecognised } = bound.getExpansion(node)
      if (isUnrecognised) this.unrecognisedCells.push({ x: node.column, y: node.row })
      else if (isUnbounded) this.unboundedReason ??= node.role === 'unmodelled' ? 'unmodelled' : 'budget'
      let flags = IS_POSSIBLE
      if (pastUnmodelled.has(node)) flags |= PASSES_UNMODELLED
      if (!returning || returning.has(node) || node.isTarget) flags |= MAY_RETURN
      this.addNode(node, flags, bound)
    }
    if (this.unrecognisedCells.length) this.unboundedReason ??= 'unrecognised'
  }

  /** Removes the targets that `other` rules out. */
  intersect(other: BoundResult): void {
    this.footholdFlags.forEach((_, index) => {
      if (other.footholdFlags[index] === 0) this.footholdFlags[index] = 0
    })
    for (const kind of ['coin', 'item'] as const)
      for (const index of this.cellFlags[kind].keys())
        if (!other.cellFlags[kind].has(index)) this.cellFlags[kind].delete(index)
    const otherGoals = new Set(other.goalCells.map(({ x, y }) => `${x} ${y}`))
    this.goalCells = this.goalCells.filter(({ x, y }) => otherGoals.has(`${x} ${y}`))
    this.anyGoalFlags = this.goalCells.reduce((union, { flags }) => union | flags, 0)
  }

  /** Whether `node`, a target or a span of `bound`, has a target that is not ruled out. */
  allows(node: BoundNode, bound: Bound): boolean {
    const { kind, column, row } = node
    if (this.unboundedReason) return true
    if (kind === 'goal') return this.goalCells.some(({ x, y }) => x === column && y === row)
    if (kind === 'coin' || kind === 'item') return this.cellFlags[kind].has(this.getIndex(column, row))
    let isAllowed = kind === 'foothold' && this.getFootholdFlags(column, row) !== 0
    if (kind === 'span')
      bound.nodes.forEachFoothold(node, row + 1, (x, y) => (isAllowed ||= this.getFootholdFlags(x, y) !== 0))
    return isAllowed
  }

  private addNode(node: BoundNode, flags: number, bound: Bound): void {
    const { kind, column, row } = node
    const addFoothold = (x: number, y: number) => (this.footholdFlags[this.getIndex(x, y)] |= flags)
    if (kind === 'span') bound.nodes.forEachFoothold(node, row + 1, addFoothold)
    else if (kind === 'foothold') addFoothold(column, row)
    else if (kind === 'coin' || (kind === 'item' && node.variant === 0))
      this.cellFlags[kind].set(this.getIndex(column, row), flags)
    else if (kind === 'goal') {
      this.anyGoalFlags |= flags
      this.goalCells.push({ x: column, y: row, flags })
    }
  }

  private getIndex(x: number, y: number): number {
    return (y + 1) * this.world.width + x
  }

  /** Whether walls rule out a foothold although a guessed value, such as an enemy's bounce, leaves the bound open. */
  isWalledOff(x: number, y: number): boolean {
    if (this.unboundedReason !== 'unrecognised' || this.getFootholdFlags(x, y) !== 0) return false
    if (this.openArea === undefined) this.openArea = OpenArea.create(this.world)
    return this.openArea !== null && !this.openArea.containsCell(x, y)
  }

  getFootholdFlags(x: number, y: number): number {
    return this.footholdFlags[this.getIndex(x, y)]
  }

  getCoinFlags(x: number, y: number): number {
    return this.cellFlags.coin.get(this.getIndex(x, y)) ?? 0
  }

  getItemFlags(x: number, y: number): number {
    return this.cellFlags.item.get(this.getIndex(x, y)) ?? 0
  }
}
