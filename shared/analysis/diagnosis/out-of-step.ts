import type { Shape } from '../../level/shapes'
import type { Mover } from '../../mechanics/mover'
import { getLeastCommonMultiple } from '../../numbers'
import type { Simulation } from '../../physics/simulation'
import { findRide, getTopBounds } from '../route/rides'
import { getRegionDistance } from './ledges'
import type { Miss } from './miss'

/** Two platforms whose paths come within a jump of each other, while the platforms themselves stay further apart. */
export interface OutOfStep {
  kind: 'outOfStep'
  shapes: [Shape, Shape]
  /** In cells: the least distance between their tops at any one time. */
  minDistance: number
  cellsPerTile: number
}

const MAX_COMMON_PERIOD_TICKS = 100_000
/** In cells: by how much the platforms must stay further apart than the cells of the miss are. */
const MIN_EXCESS_DISTANCE = 1

function createTopGetter(mover: Mover) {
  const { x0, x1, y0, y1 } = getTopBounds(mover)!
  return (tick: number) => {
    const { x, y } = mover.timeline.getOffset(tick)
    return { x: x0 + x, y: y0 + y, width: x1 - x0, height: y1 - y0 }
  }
}

/** Tests every tick of the common period of the platforms that `miss` is between. */
export function findOutOfStep(simulation: Simulation, { from, to, obstacle, cellsPerTile }: Miss): OutOfStep | null {
  const [source, target] = [from, to].map((cell) => findRide(simulation, cell)?.mover)
  // A trigger lets the player choose the phase.
  if (obstacle !== 'timing' || !source || !target || source === target) return null
  if (source.shape.pathTrigger ?? target.shape.pathTrigger) return null
  const periodTicks = getLeastCommonMultiple(source.timeline.periodTicks, target.timeline.periodTicks)
  if (periodTicks > MAX_COMMON_PERIOD_TICKS) return null

  const [getSourceTop, getTargetTop] = [source, target].map(createTopGetter)
  let minDistance = Infinity
  for (let tick = 0; tick < periodTicks; tick++)
    minDistance = Math.min(minDistance, getRegionDistance(getSourceTop(tick), getTargetTop(tick)))
  const pathDistance = getRegionDistance({ ...from, width: 1, height: 1 }, { ...to, width: 1, height: 1 })
  if (minDistance < pathDistance + MIN_EXCESS_DISTANCE) return null
  return { kind: 'outOfStep', shapes: [source.shape, target.shape], minDistance, cellsPerTile }
}
