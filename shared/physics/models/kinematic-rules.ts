import { DOWN, JUMP } from '../buttons'
import { convertTicks } from '../common-parameters'
import { moveToward } from '../model'
import { Dash } from './dash'
import { getLaunchConstants, type LaunchConstants } from './jump-style'
import { hasLerp, hasWallJump, type KinematicValues } from './kinematic-parameters'

/** The player is rising if `vy` is less than this. */
export const RISING_THRESHOLD = -1e-9

/** In tiles. A lerp never arrives, so the speed takes its target once that changes the position by less than this. */
export const LERP_SNAP_DISTANCE = 0.001

/** One profile's constants at one tick rate, and the speed functions that its motion and its envelope share. */
export class KinematicRules {
  readonly launch: LaunchConstants
  readonly coyoteTicks: number
  readonly bufferTicks: number
  readonly landingTicks: number
  readonly sustainTicks: number
  readonly wallJumpLockTicks: number
  readonly hasWallJump: boolean
  readonly hasLerp: boolean
  readonly hasReleaseGravity: boolean
  private readonly hangsWhenReleased: boolean
  readonly launchesAfterGravity: boolean
  /** Releasing jump slows the rise. */
  readonly hasRelease: boolean
  readonly dash: Dash | null

  constructor(
    readonly values: KinematicValues,
    readonly tickRate: number,
  ) {
    this.launch = getLaunchConstants(values)
    this.coyoteTicks = convertTicks(values.coyoteTicks, values, tickRate)
    this.bufferTicks = convertTicks(values.bufferTicks, values, tickRate)
    this.landingTicks = convertTicks(values.landingTicks, values, tickRate)
    this.sustainTicks = values.variableHeight === 'sustain' ? convertTicks(values.sustainTicks, values, tickRate) : 0
    this.wallJumpLockTicks = convertTicks(values.wallJumpLockTicks, values, tickRate)
    this.hasWallJump = hasWallJump(values)
    this.hasLerp = hasLerp(values)
    this.hasReleaseGravity = values.releaseRiseGravity > 1 || values.releaseFallGravity > 1
    this.hangsWhenReleased = !values.apexNeedsHold
    this.launchesAfterGravity = values.integration === 'launchAfterGravity'
    this.hasRelease = values.variableHeight === 'cut' || values.variableHeight === 'clamp'
    const dashSettings = {
      speed: values.dashSpeed,
      endSpeed: Math.min(values.dashSpeed, values.topSpeed),
      ticks: Math.max(1, convertTicks(values.dashTicks, values, tickRate)),
      isEightWay: values.dashDirections === 'eightWay',
      tickRate,
    }
    this.dash = values.dashes > 0 ? new Dash(dashSettings) : null
  }

  /** `vx` after one tick of steering in `direction`, which is −1, 0 or 1. */
  getSteeredSpeed(vx: number, direction: number, topSpeed: number, isGrounded: boolean): number {
    const { values } = this
    const target = direction * topSpeed
    if (values.instant) return target
    let rate: number
    if (direction === 0) rate = isGrounded ? values.groundStopping : values.airStopping
    else if (values.turnRate && vx * direction < 0) rate = values.turnRate
    else rate = isGrounded ? values.groundAcceleration : values.airAcceleration
    if (this.hasLerp) rate += this.getLerpAcceleration(Math.abs(target - vx), direction, isGrounded)
    return moveToward(vx, target, rate / this.tickRate)
  }

  /** What the lerp adds to the rate when the speed is `difference` from its target. */
  private getLerpAcceleration(difference: number, direction: number, isGrounded: boolean): number {
    const { values } = this
    let lerpRate: number
    if (direction === 0) lerpRate = isGrounded ? values.groundStoppingLerp : values.airStoppingLerp
    else lerpRate = isGrounded ? values.groundLerp : values.airLerp
    return difference < lerpRate * LERP_SNAP_DISTANCE * values.tileSize ? Infinity : lerpRate * difference
  }

  /** `vy` after one tick of gravity with `buttons` held. */
  getFallSpeed(vy: number, buttons: number): number {
    const { values, launch } = this
    const fastFallFactor = buttons & DOWN && vy >= RISING_THRESHOLD ? values.fastFall : 1
    const isHanging = ((buttons & JUMP) !== 0 || this.hangsWhenReleased) && Math.abs(vy) < values.apexSpeed
    const apexFactor = isHanging ? values.apexGravity : 1
    const isRising = vy < RISING_THRESHOLD
    let gravity = isRising ? launch.riseGravity : launch.fallGravity
    if (this.hasReleaseGravity && !(buttons & JUMP))
      gravity *= isRising ? values.releaseRiseGravity : values.releaseFallGravity
    const next = vy + (gravity * fastFallFactor * apexFactor) / this.tickRate
    return this.limitRise(values.terminalVelocity ? Math.min(next, values.terminalVelocity * fastFallFactor) : next)
  }

  /** `vy` after jump is released, given `hasRelease`. */
  applyRelease(vy: number): number {
    if (vy >= 0) return vy
    const { variableHeight, cutFactor, releaseSpeed } = this.values
    return variableHeight === 'cut' ? vy * cutFactor : Math.max(vy, -releaseSpeed)
  }

  limitRise(vy: number): number {
    return this.values.riseLimit ? Math.max(vy, -this.values.riseLimit) : vy
  }

  /** The speed at which a tick moves, given the speeds before and after its acceleration. */
  getEffectiveSpeed(before: number, after: number): number {
    const order = this.values.integration
    if (order === 'moveFirst') return before
    return order === 'average' ? (before + after) / 2 : after
  }
}
