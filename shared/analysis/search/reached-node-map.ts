import type { BoundNode } from '../../state-space/bound-node'
import type { AnalysisContext } from './analysis-context'
import type { ProofTree, Segment } from './proof-tree'
import { findSaferRest } from './safe-rest'
import { brakeToRest } from './walking'

/** Real states at a node, from which the search continues. */
export interface ReachedNode {
  readonly node: BoundNode
  /** How the player first got here, with the speed that it had. */
  readonly arrival: Segment
  /** `arrival` followed by a stop, if one is possible. */
  readonly rest: Segment | null
  readonly predecessor: ReachedNode | null
}

/** The nodes that proofs have arrived at. */
export class ReachedNodeMap {
  root: ReachedNode
  /** Those whose successors the scheduler has yet to queue. */
  unexplored: ReachedNode[] = []
  private readonly entries = new Map<BoundNode, ReachedNode>()

  constructor(
    private readonly context: AnalysisContext,
    private readonly proofs: ProofTree,
    private readonly onRest: (span: BoundNode) => void,
    private readonly rootNode?: BoundNode,
  ) {
    this.root = this.addRoot()
  }

  get(node: BoundNode): ReachedNode | undefined {
    return this.entries.get(node)
  }

  values(): Iterable<ReachedNode> {
    return this.entries.values()
  }

  private addRoot(): ReachedNode {
    const [first] = this.context.scope?.starts.map(({ node, segment }) => this.addArrival(node, segment, null)) ?? []
    if (first) return first
    const { root } = this.proofs
    return this.addArrival(this.rootNode ?? this.context.bound.getNodeAt(root.endState), root, null)
  }

  private addArrival(node: BoundNode, arrival: Segment, predecessor: ReachedNode | null): ReachedNode {
    const { simulation, estimator } = this.context
    const known = this.entries.get(node)
    if (known && (known.rest || !node.isFloor)) return known
    const stopped = arrival.endState.clone()
    let braking = node.isFloor ? brakeToRest(simulation, estimator, stopped) : null
    if (this.context.scope?.contains(stopped) === false) braking = null
    if (known && !braking) return known
    if (braking && node.kind === 'span')
      braking = findSaferRest(this.context, node, arrival.endState, stopped) ?? braking

    let rest = braking && (braking.length > 0 ? this.proofs.addSegment(arrival, braking) : arrival)
    if (rest && !this.proofs.canContinueFrom(rest)) rest = null
    if (known && !rest) return known
    const reached = { node, arrival, rest, predecessor }
    if (rest) this.onRest(node)
    this.entries.set(node, reached)
    this.unexplored.push(reached)
    return reached
  }

  /** Records `inputs` that lead from `start`, a segment of `source`, to `target`, and each new span that they land on. Returns their last segment. */
  addPath(source: ReachedNode, start: Segment, inputs: number[], target: BoundNode | null): Segment {
    const { simulation, bound } = this.context
    const player = start.endState.clone()
    let [predecessor, segment, firstTick] = [source, start, 0]
    for (let tick = 0; tick < inputs.length - 1; tick++) {
      const wasGrounded = player.grounded
      simulation.step(player, inputs[tick])
      const span = wasGrounded ? null : bound.nodes.findFloorUnder(player)
      if (!span || this.entries.has(span)) continue
      segment = this.proofs.addSegment(segment, inputs.slice(firstTick, tick + 1))
      if (this.proofs.canContinueFrom(segment)) predecessor = this.addArrival(span, segment, predecessor)
      firstTick = tick + 1
    }
    const last = this.proofs.addSegment(segment, inputs.slice(firstTick))
    if (!this.proofs.canContinueFrom(last)) return last
    const { scope } = this.context
    if (scope && !scope.contains(last.endState)) {
      scope.onExit?.(last)
      return last
    }
    const node = target && !target.isTarget ? target : bound.nodes.findFloorUnder(last.endState)
    if (node) this.addArrival(node, last, predecessor)
    return last
  }

  /** Applies an edit, after the bound and the proofs have. */
  update(): void {
    const { nodes } = this.context.bound
    const previousEntries = [...this.entries.values()]
    this.entries.clear()
    this.unexplored = []
    this.root = this.addRoot()
    for (const reached of previousEntries) {
      if (!reached.arrival.isValid || reached.node.kind === 'start') continue
      const predecessor = (reached.predecessor && this.entries.get(reached.predecessor.node)) ?? null
      const node = reached.node.isRemoved ? nodes.findFloorUnder(reached.arrival.endState) : reached.node
      if (node === reached.node && reached.rest?.isValid && !this.entries.has(node)) {
        const kept = { ...reached, predecessor }
        this.entries.set(node, kept)
        this.unexplored.push(kept)
      } else if (node) this.addArrival(node, reached.arrival, predecessor)
    }
  }
}
