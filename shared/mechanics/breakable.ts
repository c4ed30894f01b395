import { REMOVAL_REACH, SOLID } from '../level/cells'
import { isShapeRemoved, removeShape } from './item-state'
import { defineMechanic } from './mechanic'
import { mayBeBig } from './power'
import { createRemovalRule, getPlayerBox, listOverlappedObstacles } from './removable-shapes'

/** A solid shape that breaks for good when the head of a Big player hits it. It still stops that jump. */
export const breakable = defineMechanic({
  id: 'breakable',
  cells: [],
  flags: 0,
  isUsedIn: (world) => world.shapes.some((shape) => shape.breakable),
  preservesRunUp: true,

  simulate: (simulation) => ({
    afterMove(player, dy) {
      if (dy >= 0 || player.power === 0) return
      const body = getPlayerBox(simulation, player)
      const aboveHead = { ...body, top: body.top - REMOVAL_REACH, bottom: body.top }
      for (const { shape, shapeIndex, flags } of listOverlappedObstacles(simulation, player, aboveHead))
        if (shape?.breakable && flags & SOLID) removeShape(player, shapeIndex)
    },
    isPresent: ({ shapeIndex }, player) => !isShapeRemoved(player, shapeIndex),
  }),

  bound: (context) =>
    createRemovalRule(
      context,
      ({ shape, minY }, { y1, mode }) =>
        shape?.breakable === true && y1 - mode.bodyHeight >= minY && mayBeBig(context.states, mode.stateId),
    ),
})
