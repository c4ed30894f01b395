import { getSweptBounds } from '../../level/shape-index'
import type { Simulation } from '../../physics/simulation'
import type { PositionBounds } from '../../state-space/position-bounds'
import { hasMovers, listMoversIn } from './rides'
import { getHazardFlags } from './still-geometry'

/** For each moving hazard that ever touches a body within `bounds`: the positions in which it may. */
export function listHazardZones(simulation: Simulation, { x0, x1, y0, y1 }: PositionBounds): PositionBounds[] {
  const { world, traits, tile } = simulation
  if (!hasMovers(world)) return []
  const [width, height] = [traits.width / tile, traits.height / tile]
  const hazardFlags = getHazardFlags(world)
  return listMoversIn(simulation, { x: x0, y: y0 - height, width: x1 - x0 + width, height: y1 - y0 + height })
    .filter(({ obstacles }) => obstacles[0].flags & hazardFlags)
    .map(({ shape }) => getSweptBounds(shape))
    .map((swept) => ({
      x0: swept.x - width,
      x1: swept.x + swept.width,
      y0: swept.y,
      y1: swept.y + swept.height + height,
    }))
}
