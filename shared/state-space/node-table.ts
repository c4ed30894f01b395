import type { BoundNode } from './bound-node'

/** Keeps keys positive beyond the level's left and top. */
const KEY_MARGIN = 64
const KEY_STRIDE = 8192

const getKey = (x: number, y: number): number => (y + KEY_MARGIN) * KEY_STRIDE + x + KEY_MARGIN

/** The nodes of one family, state and variant, by cell. */
export class NodeTable {
  private readonly entries = new Map<number, BoundNode[]>()

  get(x: number, y: number): BoundNode[] | undefined {
    return this.entries.get(getKey(x, y))
  }

  set(x: number, y: number, nodes: BoundNode[]): BoundNode[] {
    this.entries.set(getKey(x, y), nodes)
    return nodes
  }

  /**
   * Replaces each entry with the result of `replace`, or deletes it on null. Nodes that stay are appended to `kept`,
   * and the others are marked as removed.
   */
  update(kept: BoundNode[], replace: (x: number, y: number, nodes: BoundNode[]) => BoundNode[] | null): void {
    for (const [key, nodes] of this.entries) {
      const replacement = replace((key % KEY_STRIDE) - KEY_MARGIN, Math.floor(key / KEY_STRIDE) - KEY_MARGIN, nodes)
      for (const node of nodes)
        if (replacement?.includes(node)) kept.push(node)
        else node.isRemoved = true
      if (!replacement) this.entries.delete(key)
      else if (replacement !== nodes) this.entries.set(key, replacement)
    }
  }
}
