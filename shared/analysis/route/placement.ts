import { SOLID } from '../../level/cells'
import { isSamePoint } from '../../level/geometry'
import type { Point } from '../../level/level'
import { setSwitch } from '../../mechanics/item-state'
import type { Player } from '../../physics/player'
import type { Simulation } from '../../physics/simulation'
import { MIN_PENETRATION } from '../../physics/tolerances'
import { findRide, placeOnRide } from './rides'

/** Sets the switch of a block that is the only ground in `cell`, so that the block is present. */
function enableSwitchedGround(simulation: Simulation, player: Player, cell: Point): void {
  const { world } = simulation
  const obstacles = world.obstacles.list(cell.x + 0.5, cell.x + 0.5, cell.y + MIN_PENETRATION, cell.y + 1)
  const block = obstacles.find(({ shape, minY }) => shape?.switch && minY > cell.y)?.shape?.switch
  if (block) setSwitch(world, player, block.color, block.presentWhen === 'on')
}

/**
 * A player at rest in `cell` with the power and the items of `template`, or null if the body does not fit. Where the
 * ground moves or is switched, the time or the switch is set so that it is there.
 */
export function placePlayer(simulation: Simulation, cell: Point, template: Player | null = null): Player | null {
  const variant = template ? simulation.getVariant(template) : simulation
  const { world, collider, traits } = variant
  const player = template?.clone() ?? variant.motion.createPlayer()
  player.height = player.power > 0 ? traits.bigHeight : traits.height
  variant.placeAtRest(player, cell)
  if (world.start && isSamePoint(cell, world.start)) return collider.getCellFlags(player) & SOLID ? null : player

  const ride = findRide(variant, cell)
  if (ride) {
    const { pathTrigger } = ride.mover.shape
    if (pathTrigger?.kind === 'switch') setSwitch(world, player, pathTrigger.color, true)
    return placeOnRide(variant, player, ride, cell.x + 0.5) ? player : null
  }
  collider.standInCell(player, cell)
  if (!player.grounded) {
    enableSwitchedGround(variant, player, cell)
    collider.standInCell(player, cell)
  }
  variant.finishPlacement(player)
  return collider.getPlayerFlags(player) & SOLID ? null : player
}
