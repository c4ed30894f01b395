import { UNBOUNDED_EXIT, UNMODELLED } from '../level/cells'
import { BoundNode, type NodeRule } from '../state-space/bound-node'
import { createRowRange } from '../state-space/cell-flag-index'
import { defineMechanic } from './mechanic'

/**
 * An imported object that has behaviour, and whose role is not known. Proofs pass through it. It may be a spring or a
 * portal, so the bound leads from it to any position.
 */
export const unrecognised = defineMechanic({
  id: 'unrecognised',
  cells: [],
  flags: UNBOUNDED_EXIT,

  bound({ cells, nodes, recorder }) {
    const rule: NodeRule = {
      name: 'unrecognised object',
      getRole: () => 'unmodelled',
      getTrajectory: () => null,
      onExpand() {
        recorder.expansion.isUnbounded = recorder.expansion.isUnrecognised = true
      },
    }

    function getNode(column: number, row: number, stateId: number): BoundNode {
      const table = nodes.getTable(rule, stateId)
      const known = table.get(column, row)
      if (known) return known[0]
      const bounds = nodes.getContactBounds(column, createRowRange(row, row), stateId, 0)
      return table.set(column, row, [new BoundNode({ kind: 'mechanic', rule, bounds, column, row, stateId })])[0]
    }

    return {
      onContact(contact) {
        if (!(contact.flags & UNBOUNDED_EXIT)) return
        contact.forEachCell(UNBOUNDED_EXIT, (x, y) => {
          if (!(cells.getFlags(x, y) & UNMODELLED)) recorder.addEdge(getNode(x, y, contact.box.mode.stateId))
        })
      },
    }
  },
})
