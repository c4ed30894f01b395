import { WATER } from '../level/cells'
import { getHorizontalInput } from '../physics/buttons'
import type { Simulation } from '../physics/simulation'
import type { PlaytestBody } from './body'

export type Pose = 'stand' | 'run' | 'skid' | 'rise' | 'fall' | 'slide' | 'swim' | 'climb' | 'dash' | 'won' | 'dead'

/** In cells: the side of the square that stands for the body's centre. */
const POINT_SIZE = 1e-3

/** Classifies the state of a body for drawing. */
export function getPose({ motion, collider, traits, tile }: Simulation, { state, feet, height }: PlaytestBody): Pose {
  if (state.outcome !== 'playing') return state.outcome
  if (state.climbing) return 'climb'
  const { dashing, sliding } = motion.describeState(state)
  if (dashing) return 'dash'
  if (sliding && !state.grounded) return 'slide'
  if (state.grounded) {
    if (state.vx === 0) return 'stand'
    const isReversing = state.vx * getHorizontalInput(state.heldButtons) < 0
    return isReversing ? 'skid' : 'run'
  }
  const [centreX, centreY] = [feet.x * tile, (feet.y - height / 2) * tile]
  const isInWater = collider.getRectangleFlags(centreX, centreY, POINT_SIZE * tile, POINT_SIZE * tile, state) & WATER
  if (isInWater && traits.fluid === 'swims') return 'swim'
  return state.vy < 0 ? 'rise' : 'fall'
}
