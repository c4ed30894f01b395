import { FORBIDDEN } from '../level/cells'
import { defineMechanic } from './mechanic'

/** Ends a run whose body overlaps one of `Challenge.forbiddenCells`. No level has it by itself. */
export const forbidden = defineMechanic({
  id: 'forbidden',
  cells: [],
  flags: FORBIDDEN,
  preservesRunUp: true,

  simulate: () => ({
    onContact(player) {
      player.outcome = 'dead'
    },
  }),

  bound: ({ cells }) => ({
    onContact(contact) {
      contact.intervals = cells.selectClear(contact.intervals, contact.box, FORBIDDEN)
    },
    restrictSpan: (intervals, box) => cells.selectClear(intervals, box, FORBIDDEN),
  }),

  search: { avoidedFlags: FORBIDDEN },
})
