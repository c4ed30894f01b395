import type { Point } from '../level/level'
import type { Profile } from '../physics/profile'
import type { MeasurementConditions } from './flat-ground'
import { measureJump, type JumpMeasurement } from './jumps'
import { hasIndependentFallTime, scaleJump } from './parameter-scaling'

const SIGNIFICANT_DIGITS = 3
const HEIGHT_ITERATIONS = 3
/** Lower limit of a handle's coordinates. A scale factor of 0 could not be inverted by a later drag. */
const MIN_HANDLE_TILES = 0.1

export type JumpHandle = 'apex' | 'landing'

/** Returns the positions of the apex and the landing, in tiles. */
export const getJumpHandles = ({ path, riseTicks, airTicks }: JumpMeasurement): Record<JumpHandle, Point> => ({
  apex: path[riseTicks],
  landing: path[airTicks],
})

/** Scales the jump parameters of `profile`, so that `handle` of its running jump is at `position`. */
export function applyHandleDrag(
  profile: Profile,
  handle: JumpHandle,
  position: Point,
  conditions: MeasurementConditions = {},
): Profile {
  const { apex, landing } = getJumpHandles(measureJump(profile, 'running', conditions))
  const getRatio = (target: number, current: number) =>
    current > 0 && target !== current ? Math.max(MIN_HANDLE_TILES, target) / current : 1
  if (handle === 'landing' && hasIndependentFallTime(profile))
    return scaleJump(profile, { fall: getRatio(position.x - apex.x, landing.x - apex.x) }, SIGNIFICANT_DIGITS)

  const rise = getRatio(position.x, handle === 'apex' ? apex.x : landing.x)
  const targetHeight = handle === 'apex' ? position.y : apex.y
  // Discrete steps and assists make the height non-linear in its factor, so the factor is refined iteratively.
  let height = getRatio(targetHeight, apex.y)
  for (let iteration = 0; iteration < HEIGHT_ITERATIONS; iteration++) {
    const { apexTiles } = measureJump(scaleJump(profile, { height, rise }), 'running', conditions)
    height *= getRatio(targetHeight, apexTiles)
  }
  return scaleJump(profile, { height, rise }, SIGNIFICANT_DIGITS)
}
