import { REMOVABLE, REMOVAL_REACH } from '../level/cells'
import { getKeyCount, isShapeRemoved, removeShape } from './item-state'
import { defineMechanic } from './mechanic'
import { createRemovalRule, getPlayerBox, listOverlappedObstacles } from './removable-shapes'

/** A shape that opens for good when a player who holds a key of its colour touches it. */
export const lock = defineMechanic({
  id: 'lock',
  cells: [],
  flags: REMOVABLE,
  preservesRunUp: true,

  simulate: (simulation) => ({
    onContact(player) {
      const box = getPlayerBox(simulation, player)
      box.left -= REMOVAL_REACH
      box.right += REMOVAL_REACH
      box.top -= REMOVAL_REACH
      box.bottom += REMOVAL_REACH
      for (const { shape, shapeIndex } of listOverlappedObstacles(simulation, player, box))
        if (shape?.lock && getKeyCount(simulation.world, player, shape.lock.color) > 0) removeShape(player, shapeIndex)
    },
    isPresent: ({ shapeIndex }, player) => !isShapeRemoved(player, shapeIndex),
  }),

  bound: (context) => createRemovalRule(context, ({ shape }) => shape?.lock !== undefined),
})
