import { SHAPE } from '../../level/cells'
import type { Region } from '../../level/level'
import type { Obstacle } from '../../physics/obstacle-index'
import type { Player } from '../../physics/player'
import { ShapeCollider } from '../../physics/shape-collider'
import type { Simulation } from '../../physics/simulation'
import { EPSILON } from '../../physics/tolerances'
import type { World } from '../../physics/world'

/** The flags of the shapes without a path that are present for `player` and overlap `region`, which is in cells. */
export function getStillShapeFlags({ collider }: Simulation, region: Region, player: Player): number {
  if (!(collider instanceof ShapeCollider)) return 0
  const { queries } = collider
  const box = { left: region.x, right: region.x + region.width, top: region.y, bottom: region.y + region.height }
  queries.gather(box, 0, 0, player)
  let flags = 0
  for (let index = 0; index < queries.count; index++) {
    const placement = queries.placements[index]
    if (!placement.obstacle.shape?.path && placement.getOverlapTop(box) !== Infinity) flags |= placement.obstacle.flags
  }
  return flags
}

/** Like `getStillShapeFlags`, with the flags of the overlapped cells. */
export function getStillFlags(simulation: Simulation, region: Region, player: Player): number {
  const { x, y, width, height } = region
  const cellFlags = simulation.world.getFlagsInRect(
    Math.floor(x + EPSILON),
    Math.ceil(x + width - EPSILON) - 1,
    Math.floor(y + EPSILON),
    Math.ceil(y + height - EPSILON) - 1,
  )
  return cellFlags & SHAPE ? cellFlags | getStillShapeFlags(simulation, region, player) : cellFlags
}

/** The flags of the cells that hurt or kill. */
export const getHazardFlags = ({ activeMechanics }: World): number =>
  activeMechanics.reduce((flags, { hurtboxFlags = 0 }) => flags | hurtboxFlags, 0)

/** The box that hazards test, in cells. */
export function getHurtboxRegion({ traits, tile }: Simulation, { x, y, height }: Player): Region {
  const { insetX = 0, insetTop = 0 } = traits.hurtbox ?? {}
  return {
    x: (x + insetX) / tile,
    y: (y + insetTop) / tile,
    width: (traits.width - 2 * insetX) / tile,
    height: (height - insetTop) / tile,
  }
}

/** The moving obstacle that `player` stands on, or null if there is none or something still is under the feet too. */
export function findCarrier({ collider }: Simulation, player: Player): Obstacle | null {
  if (!player.grounded || !(collider instanceof ShapeCollider) || !collider.isOnShape(player)) return null
  const blockers = collider.listBlockers()
  return !collider.hasCellBlocker && blockers.every(({ shape }) => shape?.path) ? blockers[0] : null
}
