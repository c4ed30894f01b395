import type { BoundNode } from '../../state-space/bound-node'
import type { Bound } from '../bound/bound'
import type { TrapSite } from '../report/report'

/** The site for the node of a mechanic, or for a span that has no foothold. */
export function describeSite(node: BoundNode, { nodes, model }: Bound): Omit<TrapSite, 'trap'> {
  const x = node.rule ? node.column : Math.floor((node.x0 + node.x1 + nodes.bodyWidth) / 2)
  const name = node.rule?.name ?? (model.cells.world.containsCell(x, node.row) ? 'wedge' : 'ledge')
  return { kind: 'mechanic', name, x, y: node.row, width: 1, height: 1 }
}
