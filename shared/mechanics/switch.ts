import { SWITCH } from '../level/cells'
import { getItemColor } from '../level/entities'
import type { Shape } from '../level/shapes'
import type { Player } from '../physics/player'
import type { World } from '../physics/world'
import { EnteredCells } from './entered-cells'
import { createItemCellRule } from './item-cell-rule'
import { getItemIndex } from './item-index'
import { isSwitchOn, setSwitch } from './item-state'
import { defineMechanic } from './mechanic'

export const switchCells = new EnteredCells(SWITCH)

/** Whether the state of the switches allows `shape` to be present. */
export const isSwitchedIn = (world: World, player: Player, shape: Shape): boolean =>
  !shape.switch || isSwitchOn(world, player, shape.switch.color) === (shape.switch.presentWhen === 'on')

/** Entering a switch toggles its colour, or with `once` turns it on. A shape may be present in only one state. */
export const switchMechanic = defineMechanic({
  id: 'switch',
  cells: [],
  flags: SWITCH,
  isUsedIn: (world) => world.shapes.some((shape) => shape.switch),
  preservesRunUp: true,

  simulate(simulation) {
    const { world } = simulation
    const items = getItemIndex(world)
    return {
      onContact(player) {
        for (const cell of switchCells.update(simulation, player))
          for (const entity of items.getEntitiesAt(cell)) {
            if (entity.kind !== 'switch') continue
            const color = getItemColor(entity)
            setSwitch(world, player, color, entity.once || !isSwitchOn(world, player, color))
          }
      },
      afterContact(player) {
        switchCells.removeLeftCells(simulation, player)
        return false
      },
      isPresent: ({ shape }, player) => !shape || isSwitchedIn(world, player, shape),
    }
  },

  bound: (context) => ({
    ...createItemCellRule(context, SWITCH),
    getPresence: ({ shapeIndex }) => context.assumptions?.presences.get(shapeIndex) ?? null,
  }),
})
