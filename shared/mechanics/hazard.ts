import { DEADLY, UNMODELLED, MAY_KILL } from '../level/cells'
import { MIN_PENETRATION } from '../physics/tolerances'
import { defineMechanic } from './mechanic'

/** Kills a player in any power state whose hurtbox overlaps it at the end of a tick. */
export const hazard = defineMechanic({
  id: 'hazard',
  cells: ['hazard'],
  flags: DEADLY,
  hurtboxFlags: DEADLY,
  deadlyFlags: DEADLY,
  preservesRunUp: true,

  simulate: () => ({
    onContact(player) {
      player.outcome = 'dead'
    },
  }),

  bound: ({ cells, hurtbox, states, recorder }) => ({
    dependencyMargin: Math.max(hurtbox.outsetX, hurtbox.outsetTop),
    onContact(contact) {
      recorder.expansion.canDie = true
      contact.intervals = hurtbox.selectUnhit(contact.intervals, contact.box, DEADLY)
    },
    restrictSpan: (intervals, box) => hurtbox.selectUnhit(intervals, box, DEADLY),
    excludesFoothold(x, y) {
      const { minBodyHeight } = states
      const feet = { y0: y + 1, y1: y + 1 }
      for (let row = hurtbox.getTopRow(y + 1 + MIN_PENETRATION, minBodyHeight); row <= y; row++) {
        // A narrower hurtbox lets the body stand in the edge of a hazard's cell.
        if (hurtbox.getRowInset(row, feet, minBodyHeight) > 0) continue
        const flags = cells.world.getFlags(x, row)
        if (flags & DEADLY && !(flags & (MAY_KILL | UNMODELLED))) return true
      }
      return false
    },
  }),

  search: { avoidedFlags: DEADLY },
})
