import { getLaunchConstants } from '../physics/models/jump-style'
import type { KinematicValues } from '../physics/models/kinematic-parameters'
import type { Profile } from '../physics/profile'
import type { FlatGround } from './flat-ground'
import type { JumpMeasurement } from './jumps'

/** In ticks. Makes a half that floating-point error has reduced round up. */
const TICK_ROUNDING_BIAS = 1e-6
/** The relative difference from a target height that counts as a match. A jump may be higher, but hardly lower. */
const HEIGHT_TOLERANCE = { below: 1e-9, above: 1e-4 }

/** The metrics of a standing jump, in the profile's unit of length and in seconds. */
export interface ArcMetrics {
  height: number
  riseTime: number
  fallTime: number
  fallToRise: number
  /** The constant gravities that cover `height` in `riseTime` and in `fallTime`. */
  riseGravity: number
  fallGravity: number
}

export function createArcMetrics(height: number, riseTime: number, fallTime: number): ArcMetrics {
  const getGravity = (time: number) => (2 * height) / (time * time)
  const [riseGravity, fallGravity] = [riseTime, fallTime].map(getGravity)
  return { height, riseTime, fallTime, fallToRise: fallTime / riseTime, riseGravity, fallGravity }
}

export const getArcMetrics = (
  { apexTiles, riseTicks, airTicks }: JumpMeasurement,
  { tile, tickRate }: FlatGround,
): ArcMetrics => createArcMetrics(apexTiles * tile, riseTicks / tickRate, (airTicks - riseTicks) / tickRate)

/** Returns null for other models, whose parameters specify no target height or times. */
export const getKinematicValues = ({ model, values }: Profile): KinematicValues | null =>
  model === 'kinematic' ? (values as KinematicValues) : null

export const getOtherJumpStyle = ({ jumpStyle }: KinematicValues) => (jumpStyle === 'targets' ? 'launch' : 'targets')

/** The arc that `values` give in continuous time. */
export function getFormulaArc(values: KinematicValues): ArcMetrics {
  const { speed, riseGravity, fallGravity } = getLaunchConstants(values)
  const height = (speed * speed) / (2 * riseGravity)
  return createArcMetrics(height, speed / riseGravity, Math.sqrt((2 * height) / fallGravity))
}

/** Rounds `time` to a tick count of at least 1. Halves round up despite floating-point error. */
export const toWholeTicks = (time: number, tickRate: number): number =>
  Math.max(1, Math.round(time * tickRate + TICK_ROUNDING_BIAS))

/** Whether `measured` has the height of `target`, and the same rise and fall times in whole ticks. */
export function matchesTargetArc(measured: ArcMetrics, target: ArcMetrics, tickRate: number): boolean {
  const relativeExcess = measured.height / target.height - 1
  const timeKeys = ['riseTime', 'fallTime'] as const
  return (
    relativeExcess > -HEIGHT_TOLERANCE.below &&
    relativeExcess < HEIGHT_TOLERANCE.above &&
    timeKeys.every((key) => toWholeTicks(measured[key], tickRate) === toWholeTicks(target[key], tickRate))
  )
}
