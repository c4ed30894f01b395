import { GOAL } from '../../level/cells'
import type { Simulation } from '../../physics/simulation'
import type { PositionBounds } from '../../state-space/position-bounds'
import { DistanceField, MAX_ROWS_ABOVE_LEVEL, MAX_ROWS_BELOW_LEVEL } from './distance-field'

/** On each side: one column for an exit edge, and one for the field's blocked border. */
const COLUMNS_BESIDE_LEVEL = 2

/** The distance field to the nearest goal cell or exit edge, over the whole level. */
export function createGoalField(simulation: Simulation): DistanceField {
  const { world, traits, tile } = simulation
  const goals: PositionBounds[] = []
  for (let y = -1; y <= world.height; y++)
    for (let x = -1; x <= world.width; x++) {
      if (!(world.getFlags(x, y) & GOAL)) continue
      const centredLeftX = x + 0.5 - traits.width / tile / 2
      goals.push({ x0: centredLeftX, x1: centredLeftX, y0: y + 1, y1: y + 1 })
    }
  const window = {
    x: -COLUMNS_BESIDE_LEVEL,
    y: -MAX_ROWS_ABOVE_LEVEL,
    width: world.width + 2 * COLUMNS_BESIDE_LEVEL,
    height: world.height + MAX_ROWS_ABOVE_LEVEL + MAX_ROWS_BELOW_LEVEL,
  }
  return new DistanceField(simulation, window, goals)
}
