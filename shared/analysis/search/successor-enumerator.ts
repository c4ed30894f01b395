import type { BoundNode } from '../../state-space/bound-node'
import type { Bound } from '../bound/bound'

/** A transit node is entered from only this many distant sources, or deep falls would cost the square of the level. */
const MAX_TRANSIT_VISITS = 3
/** In cells. */
const MAX_WALL_DISTANCE = 6

/** Walls lead on to walls all across a level, and a single hop should not. */
export function isFarWall(node: BoundNode, source: BoundNode): boolean {
  return node.kind === 'wall' && Math.max(node.x0 - source.x1, source.x0 - node.x1) > MAX_WALL_DISTANCE
}

/** Lists what may follow a node, looking through transit nodes breadth first. */
export class SuccessorEnumerator {
  private readonly visitCounts = new Map<BoundNode, number>()

  constructor(
    private readonly bound: Bound,
    private readonly entersFarWalls: boolean,
  ) {}

  /** Yields before each transit node. `allowsRelaunch` says that a new launch is possible on the way to `target`. */
  *visitSuccessors(source: BoundNode, visit: (target: BoundNode, allowsRelaunch: boolean) => void): Generator<void> {
    const queue = [{ node: source, allowsRelaunch: source.rule?.allowsRelaunch ?? false }]
    const visited = new Set<BoundNode>()
    for (const { node, allowsRelaunch } of queue) {
      if (node !== source) yield
      for (const successor of this.bound.getSuccessors(node)) {
        if (visited.has(successor)) continue
        visited.add(successor)
        if (successor.role !== 'transit') visit(successor, allowsRelaunch)
        else if (this.entersFarWalls || !isFarWall(successor, source)) {
          const isWithinLimit = this.countVisit(successor) <= MAX_TRANSIT_VISITS || node === source
          if (isWithinLimit)
            queue.push({ node: successor, allowsRelaunch: allowsRelaunch || successor.kind !== 'fallBoundary' })
        }
      }
    }
  }

  private countVisit(node: BoundNode): number {
    const count = (this.visitCounts.get(node) ?? 0) + 1
    this.visitCounts.set(node, count)
    return count
  }

  clear(): void {
    this.visitCounts.clear()
  }
}
