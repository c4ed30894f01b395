import type { BoundNode } from '../../state-space/bound-node'
import type { Bound } from '../bound/bound'
import { BOXES_PER_YIELD } from '../bound/interval-propagator'

/** After this many nodes, an unproved target is assumed to lie beyond them. */
const MAX_VISITED_NODES = 2000

/**
 * Tells whether an unproved target may follow from a node. If none does, proving the node gains nothing.
 * Results are memoised, so until `clear` both predicates may only change from true to false.
 */
export class UnprovedTargetCache {
  private readonly exhaustedNodes = new Set<BoundNode>()
  /** For each node, a descendant that had an unproved target when it was last tested. */
  private readonly unprovedDescendants = new Map<BoundNode, BoundNode>()

  constructor(
    private readonly bound: Bound,
    private readonly hasUnprovedTarget: (node: BoundNode) => boolean,
    private readonly isUnreached: (node: BoundNode) => boolean,
  ) {}

  *leadsToUnprovedTarget(start: BoundNode): Generator<void, boolean> {
    const { bound, exhaustedNodes } = this
    if (exhaustedNodes.has(start)) return false
    const parents = new Map<BoundNode, BoundNode | null>([[start, null]])
    if (this.testNode(start, parents)) return true

    let nextYieldWork = bound.work + BOXES_PER_YIELD
    for (const node of parents.keys()) {
      for (const successor of bound.getSuccessors(node)) {
        if (parents.has(successor) || exhaustedNodes.has(successor) || !this.isUnreached(successor)) continue
        parents.set(successor, node)
        // Each node is tested as soon as it is seen, since dequeuing those before it costs an expansion each.
        if (this.testNode(successor, parents) || parents.size > MAX_VISITED_NODES) return true
      }
      if (bound.work < nextYieldWork) continue
      yield
      nextYieldWork = bound.work + BOXES_PER_YIELD
    }
    for (const node of parents.keys()) exhaustedNodes.add(node)
    return false
  }

  /** Tests `node` and its memoised descendant, and memoises a hit along the path that led to it. */
  private testNode(node: BoundNode, parents: Map<BoundNode, BoundNode | null>): boolean {
    const descendant = this.hasUnprovedTarget(node) ? node : this.unprovedDescendants.get(node)
    if (!descendant || (descendant !== node && !this.hasUnprovedTarget(descendant))) return false
    for (let ancestor: BoundNode | null = node; ancestor; ancestor = parents.get(ancestor) ?? null)
      this.unprovedDescendants.set(ancestor, descendant)
    return true
  }

  clear(): void {
    this.exhaustedNodes.clear()
    this.unprovedDescendants.clear()
  }
}
