import { Expansion, type BoundNode } from './bound-node'
import type { NodeIndex } from './node-index'

/** Collects the edges of the node that is being expanded. */
export class ExpansionRecorder {
  source!: BoundNode
  expansion!: Expansion
  /** The range of the vertical move, in cells, that led to the boxes being resolved. */
  minDy = 0
  maxDy = 0
  /** How far from the source, in cells, a player who was on a floor in it can be after one tick. */
  maxGroundDx = 0
  /** The boxes being resolved are the source's own positions. */
  isResolvingSource = false
  /** Follows the `isMuted` of the box being resolved. */
  isMuted = false
  private stamp = 0

  constructor(private readonly nodes: NodeIndex) {}

  begin(source: BoundNode, { keepsSelfEdge = false } = {}): Expansion {
    this.source = source
    this.expansion = new Expansion(source)
    this.isMuted = false
    this.stamp++
    if (!keepsSelfEdge) source.lastEdgeStamp = this.stamp
    return this.expansion
  }

  hasEdge(node: BoundNode): boolean {
    return node.lastEdgeStamp === this.stamp
  }

  readonly addEdge = (node: BoundNode): void => {
    if (node.lastEdgeStamp === this.stamp || this.isMuted) return
    node.lastEdgeStamp = this.stamp
    this.expansion.successors.push(node)
  }

  readonly addFootholdEdge = (x: number, y: number): void => this.addEdge(this.nodes.getTarget('foothold', x, y))
  readonly addCoinEdge = (x: number, y: number): void => this.addEdge(this.nodes.getTarget('coin', x, y))
  readonly addGoalEdge = (x: number, y: number): void => this.addEdge(this.nodes.getTarget('goal', x, y))
}
