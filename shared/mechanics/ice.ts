import { ICE } from '../level/cells'
import { DASH } from '../physics/buttons'
import { defineNumberParameter } from '../physics/parameters'
import { defineMechanic, getSetting } from './mechanic'

/** Braking that the model completes in one tick only scales `vx` on ice, so below this speed it becomes 0. */
const STOP_CELLS_PER_TICK = 0.001

const settings = {
  iceTraction: defineNumberParameter({
    label: 'Traction on ice',
    group: 'Surfaces',
    unit: '×',
    min: 0.01,
    max: 1,
    default: 0.15,
    help: 'The share of each change of speed that takes effect on ice.',
  }),
}

/** A solid on which speeding up, stopping and turning all take longer. A dash is not affected. */
export const ice = defineMechanic({
  id: 'ice',
  cells: ['ice'],
  flags: ICE,
  settings,

  simulate(simulation) {
    const { collider, traits } = simulation
    const traction = getSetting(simulation, settings, 'iceTraction')
    const stopSpeed = STOP_CELLS_PER_TICK * simulation.tile * traits.vxPerStep
    let isSlipping = false
    let vxBefore = 0
    return {
      beforeMove(player, { pressed }) {
        const mayDash = player.dashTicks > 0 || (pressed & DASH & traits.buttons) !== 0
        isSlipping = player.grounded && !mayDash && collider.isOnTopOf(player, ICE)
        vxBefore = player.vx
      },
      adjustMove(player, move) {
        if (!isSlipping) return
        const vx = vxBefore + (player.vx - vxBefore) * traction
        const hasStopped = player.vx === 0 && Math.abs(vx) < stopSpeed
        player.vx = hasStopped ? 0 : vx
        move.dx = player.vx / traits.vxPerStep
      },
    }
  },

  // The speed stays between two speeds that the model can have, and the bound allows all of those on every floor.
  bound: () => ({}),
})
