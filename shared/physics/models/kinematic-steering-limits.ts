import type { RunUpLimits } from '../envelope'
import { LERP_SNAP_DISTANCE, type KinematicRules } from './kinematic-rules'

// The limits of `KinematicRules.getSteeredSpeed`. Lengths are per tick, in the profile's unit.

/** The most that a lerp at `lerpRate` changes a move that is `difference` from its target, including the snap. */
function getMaxLerpChange({ values, tickRate }: KinematicRules, lerpRate: number, difference: number): number {
  return Math.min(1, lerpRate / tickRate) * (Math.max(0, difference) + LERP_SNAP_DISTANCE * values.tileSize)
}

/** The least move away from a wall in the air, on the tick after one of at least `awayDx`. */
export function getMinAwayDx(rules: KinematicRules, awayDx: number): number {
  const { values, tickRate } = rules
  if (values.instant) return -Infinity
  const topDx = Math.max(values.topSpeed, values.runSpeed) / tickRate
  const steeringChange =
    Math.max(values.airAcceleration, values.turnRate) / tickRate / tickRate +
    getMaxLerpChange(rules, values.airLerp, awayDx + topDx)
  const stoppingChange =
    values.airStopping / tickRate / tickRate + getMaxLerpChange(rules, values.airStoppingLerp, awayDx)
  return awayDx - Math.max(steeringChange, stoppingChange)
}

/** `maxSpeed` is at least every target speed. */
export function getRunUpLimits(rules: KinematicRules, maxSpeed: number): Omit<RunUpLimits, 'createJump'> {
  const { values, tickRate } = rules
  const maxDx = maxSpeed / tickRate
  const getMaxGain = (dx: number, minRate = 0) =>
    Math.max(
      Math.max(values.groundAcceleration, minRate) / tickRate / tickRate +
        getMaxLerpChange(rules, values.groundLerp, maxDx - dx),
      Math.max(values.airAcceleration, minRate) / tickRate / tickRate +
        getMaxLerpChange(rules, values.airLerp, maxDx - dx),
    )
  const acceleration = getMaxGain(0)
  // The gain is convex in the move, so its chord is an upper limit.
  const weight = Math.min(1, (acceleration - getMaxGain(maxDx)) / maxDx)
  // Turning can overshoot zero by one tick of `turnRate`, and an integration order can delay that by a tick.
  const turnDx = getMaxGain(0, values.turnRate)
  const delayedDx = turnDx + Math.max(0, acceleration - weight * turnDx)
  if (weight === 0) return { acceleration, maxFirstDx: delayedDx }
  const isDelayed = values.integration === 'moveFirst' || values.integration === 'average'
  return { acceleration, maxFirstDx: isDelayed ? delayedDx : turnDx, lerp: { weight, maxDx } }
}
