import type { BoundNode } from '../../state-space/bound-node'

const NO_NODES: readonly BoundNode[] = []

/** The reverse adjacency lists of some expanded nodes. */
export class PredecessorGraph {
  private readonly predecessors = new Map<BoundNode, BoundNode[]>()

  constructor(nodes: Iterable<BoundNode>) {
    for (const node of nodes) this.addEdges(node)
  }

  /** Adds the edges of the node's present expansion. */
  addEdges(node: BoundNode): void {
    for (const successor of node.expansion?.successors ?? NO_NODES) {
      const list = this.predecessors.get(successor)
      if (list) list.push(node)
      else this.predecessors.set(successor, [node])
    }
  }

  /** Removes the edges of the node's present expansion, which were added before. */
  removeEdges(node: BoundNode): void {
    for (const successor of node.expansion?.successors ?? NO_NODES) {
      const list = this.predecessors.get(successor)!
      list.splice(list.indexOf(node), 1)
    }
  }

  getPredecessors(node: BoundNode): readonly BoundNode[] {
    return this.predecessors.get(node) ?? NO_NODES
  }

  /** Every node with a path to one of `targets`, and the number of edges on its shortest, in increasing order. */
  getDistancesTo(targets: Iterable<BoundNode>): Map<BoundNode, number> {
    const distances = new Map<BoundNode, number>()
    for (const target of targets) distances.set(target, 0)
    for (const [node, distance] of distances)
      for (const predecessor of this.getPredecessors(node))
        if (!distances.has(predecessor)) distances.set(predecessor, distance + 1)
    return distances
  }
}
