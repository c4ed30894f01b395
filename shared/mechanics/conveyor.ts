import { CONVEYOR_LEFT, CONVEYOR_RIGHT } from '../level/cells'
import { getShapeFlags } from '../physics/create-obstacles'
import { defineNumberParameter } from '../physics/parameters'
import type { Simulation } from '../physics/simulation'
import { DISPLACEMENT_PADDING } from '../state-space/trajectory-bound'
import { defineMechanic, getSetting } from './mechanic'

const CONVEYOR = CONVEYOR_LEFT | CONVEYOR_RIGHT

const settings = {
  conveyorSpeed: defineNumberParameter({
    label: 'Conveyor speed',
    group: 'Surfaces',
    unit: 'tiles/s',
    min: 0.1,
    max: 60,
    default: 3,
    help: 'How fast a conveyor carries a player who stands on it. It adds nothing to a jump.',
  }),
}

/** The carry of one tick, in cells. */
function getCarryStep(simulation: Simulation): number {
  return (getSetting(simulation, settings, 'conveyorSpeed') * simulation.world.cellsPerTile) / simulation.tickRate
}

/** A solid that carries a player who stands on it, before the player's own move and without changing `vx`. */
export const conveyor = defineMechanic({
  id: 'conveyor',
  cells: ['conveyorLeft', 'conveyorRight'],
  flags: CONVEYOR,
  settings,

  simulate(simulation) {
    const { collider } = simulation
    const dx = getCarryStep(simulation) * simulation.tile
    return {
      beforeMove(player) {
        if (!player.grounded || !collider.isOnTopOf(player, CONVEYOR)) return
        // Opposite belts cancel.
        const flags = collider.getFloorFlags(player)
        const carry = (flags & CONVEYOR_RIGHT ? dx : 0) - (flags & CONVEYOR_LEFT ? dx : 0)
        collider.moveX(player, carry)
        collider.snapToFloor(player, player.y, carry)
      },
    }
  },

  // Every tick that begins on a floor begins in a node, so it is enough to carry each node's own positions once.
  bound({ simulation, cells, shapes }) {
    const distance = getCarryStep(simulation) + DISPLACEMENT_PADDING
    return {
      getCarryDistance(node) {
        const cellFlags = cells.getOverlappedFlags(node.x0, node.x1, Math.floor(node.y0), Math.ceil(node.y1))
        const isMovingBelt = node.isPlatform && getShapeFlags(cells.world.shapes[node.variant]) & CONVEYOR
        return isMovingBelt || cellFlags & CONVEYOR || shapes.getNearbyFlags(node, node.stateId, CONVEYOR)
          ? distance
          : 0
      },
    }
  },
})
