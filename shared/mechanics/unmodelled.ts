import { DEADLY, UNBOUNDED_EXIT, FLOOR, GOAL, UNMODELLED, HITBOX, HURT, MAY_KILL } from '../level/cells'
import { MIN_PENETRATION } from '../physics/tolerances'
import { BoundNode, type NodeRule } from '../state-space/bound-node'
import { createRowRange } from '../state-space/cell-flag-index'
import { CHUNK_ROWS, findRun } from '../state-space/node-index'
import { defineMechanic } from './mechanic'

/** In cells: how far from a hatched cell its node extends, besides the reach of a wall jump. */
const HATCHED_MARGIN = 1 / 8

/**
 * What an imported map has and the grid cannot represent exactly. No proof touches it (`Collider.touchesUnmodelled`), so
 * it has no exact rule. The bound assumes the best for the player: it neither blocks nor must kill, and a hatched cell
 * may be stood on, climbed or jumped from.
 */
export const unmodelled = defineMechanic({
  id: 'unmodelled',
  cells: [],
  flags: UNMODELLED | MAY_KILL | HITBOX,

  bound({ cells, nodes, trajectories, recorder }) {
    const margin = Math.max(HATCHED_MARGIN, trajectories.wallReach) + 2 * MIN_PENETRATION
    const rule: NodeRule = {
      name: 'hatched cell',
      getRole: () => 'unmodelled',
      getTrajectory: () => null,
      mayBeWall: true,
      onExpand({ column, y0, y1 }) {
        const { world } = cells
        for (let y = Math.floor(y0) - 1; y < y1; y++) {
          if (world.isFoothold(column, y)) recorder.addFootholdEdge(column, y)
          if (world.getFlags(column, y) & UNBOUNDED_EXIT) recorder.expansion.isUnbounded = true
          if (world.getFlags(column, y) & DEADLY) recorder.expansion.canDie = true
        }
      },
    }

    function getNode(column: number, y: number, stateId: number): BoundNode {
      const [row, bottom] = findRun(y, CHUNK_ROWS, (runY) => (cells.getFlags(column, runY) & UNMODELLED) !== 0)
      const table = nodes.getTable(rule, stateId)
      const known = table.get(column, row)
      if (known) return known[0]
      const bounds = nodes.getContactBounds(column, createRowRange(row, bottom), stateId, margin)
      return table.set(column, row, [new BoundNode({ kind: 'mechanic', rule, bounds, column, row, stateId })])[0]
    }

    function addHitboxEdges(x: number, y: number): void {
      const { world } = cells
      if (world.getFlags(x, y) & GOAL) recorder.addGoalEdge(x, y)
      for (const entity of world.getHitboxEntities(x, y))
        recorder.addEdge(nodes.getTarget(entity.kind === 'goal' ? 'goal' : 'coin', entity.x, entity.y))
    }

    return {
      floorFlags: UNMODELLED,
      maskFlags(flags) {
        if (flags & MAY_KILL) flags &= ~(DEADLY | HURT)
        if (flags & HITBOX) flags &= ~GOAL
        return flags & UNMODELLED ? flags & ~(FLOOR | DEADLY) : flags
      },
      onContact(contact) {
        const { flags, box } = contact
        if (flags & MAY_KILL) recorder.expansion.canDie = recorder.expansion.touchesUnmodelled = true
        if (flags & HITBOX) contact.forEachCell(HITBOX, addHitboxEdges)
        if (flags & UNMODELLED)
          contact.forEachCellOrFloor(UNMODELLED, (x, y) => recorder.addEdge(getNode(x, y, box.mode.stateId)))
      },
      getWallNode: (x, y, stateId) => (cells.getFlags(x, y) & UNMODELLED ? getNode(x, y, stateId) : null),
    }
  },

  search: { avoidedFlags: UNMODELLED | MAY_KILL },
})
