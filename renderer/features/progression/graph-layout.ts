import type { Point } from '@shared/level/level'

export interface GraphNode {
  /** Indices of the nodes that have an edge to this one. The graph must be acyclic. */
  parentIndices: readonly number[]
  /** Placed in a row below all nodes that are not final. */
  isFinal?: boolean
}

/**
 * Lays out `nodes` in rows, each below its parents and near their mean `x`. In the result, `x` is a fraction of the
 * width and `y` is the row index.
 */
export function layOutGraph(nodes: readonly GraphNode[], maxNodesPerRow: number): Point[] {
  const depths = new Map<number, number>()
  function getDepth(index: number): number {
    if (!depths.has(index)) depths.set(index, Math.max(-1, ...nodes[index].parentIndices.map(getDepth)) + 1)
    return depths.get(index)!
  }
  const layers: number[][] = []
  nodes.forEach(({ isFinal }, index) => (layers[isFinal ? nodes.length : getDepth(index)] ??= []).push(index))

  const positions: Point[] = []
  const getParentsMeanX = (index: number) =>
    nodes[index].parentIndices.reduce((sum, parent, _, { length }) => sum + positions[parent].x / length, 0)
  let rowIndex = 0
  for (const layer of layers.filter(Boolean)) {
    const sorted = layer.toSorted((a, b) => getParentsMeanX(a) - getParentsMeanX(b))
    for (let start = 0; start < sorted.length; start += maxNodesPerRow, rowIndex++) {
      const row = sorted.slice(start, start + maxNodesPerRow)
      const followsParents = row.length === 1 && nodes[row[0]].parentIndices.length > 0
      row.forEach((index, column) => {
        positions[index] = { x: followsParents ? getParentsMeanX(index) : (column + 0.5) / row.length, y: rowIndex }
      })
    }
  }
  return positions
}
