import { DASH, DOWN, JUMP, LEFT, RIGHT, UP } from '../buttons'
import type { Collider } from '../collider'
import { createCommonTraits } from '../common-parameters'
import type { Envelope } from '../envelope'
import { GRAVITY_EXPONENTS, SPEED_EXPONENTS, TIME_EXPONENTS } from '../tuning-metadata'
import { defineModel, moveToward, type MotionController, type MotionTraits } from '../model'
import {
  advanceBufferTimer,
  advanceCoyoteTimer,
  advanceSustainTimer,
  clearJumpTimers,
  JUMP_STATE,
} from '../jump-timers'
import { declareState, Player } from '../player'
import { createClimberEnvelope } from './climber-envelope'
import { climberParameters, type ClimberValues } from './climber-parameters'
import { Dash } from './dash'
import { findWallSide, isPressingWall, pushOffWall, updateSteering } from './wall'
import { refillAirMoves, WALL_DASH_STATE } from './wall-dash-state'

declare module '../player' {
  interface Player {
    /** Ticks spent sliding since the last landing or jump. */
    slideTicks: number
    cooldownTicks: number
  }
}

const CLIMBER_STATE = declareState({ slideTicks: { initial: 0 }, cooldownTicks: { initial: 0 } })

const APEX_GRAVITY_FACTOR = 0.5

class ClimberMotion implements MotionController {
  readonly traits: MotionTraits
  dx = 0
  dy = 0
  readonly stateFields = [...JUMP_STATE, ...WALL_DASH_STATE, ...CLIMBER_STATE]
  readonly ticks: Record<'sustain' | 'coyote' | 'buffer' | 'forced' | 'slide' | 'cooldown', number>
  readonly dash: Dash

  constructor(
    readonly values: ClimberValues,
    readonly tickRate: number,
  ) {
    const toTicks = (seconds: number) => Math.round(seconds * tickRate)
    this.ticks = {
      sustain: toTicks(values.sustainTime),
      coyote: toTicks(values.coyoteTime),
      buffer: toTicks(values.bufferTime),
      forced: toTicks(values.wallJumpForceTime),
      slide: Math.max(1, toTicks(values.wallSlideTime)),
      cooldown: toTicks(values.dashCooldown),
    }
    this.dash = new Dash({
      speed: values.dashSpeed,
      endSpeed: values.dashEndSpeed,
      ticks: Math.max(1, toTicks(values.dashTime)),
      isEightWay: true,
      tickRate,
    })
    this.traits = {
      ...createCommonTraits(values, tickRate, tickRate),
      cornerCorrection: values.cornerCorrection,
      dashCount: values.dashes,
      fluid: 'ignores',
      buttons: LEFT | RIGHT | UP | DOWN | JUMP | (values.dashes ? DASH : 0),
      hasVariableJump: true,
    }
  }

  createPlayer(): Player {
    const player = new Player()
    refillAirMoves(player, 0, this.values.dashes)
    return player
  }

  updateVelocity(player: Player, buttons: number, pressed: number, collider: Collider): void {
    const { values, ticks } = this
    const isJumpRequested = advanceBufferTimer(player, (pressed & JUMP) !== 0, ticks.buffer)
    if (player.cooldownTicks > 0) player.cooldownTicks--
    if (player.grounded && player.dashTicks === 0) {
      refillAirMoves(player, 0, values.dashes)
      player.slideTicks = 0
    }
    if (player.cooldownTicks === 0 && this.dash.canStart(player, pressed)) {
      this.dash.start(player, buttons)
      player.cooldownTicks = ticks.cooldown
    }
    if (player.dashTicks > 0) return this.dash.advance(player, this)

    const direction = updateSteering(player, buttons)
    const isOverspeed = player.vx * direction > values.topSpeed
    const acceleration =
      (isOverspeed ? values.overspeedStopping : values.acceleration) * (player.grounded ? 1 : values.airControl)
    player.vx = moveToward(player.vx, direction * values.topSpeed, acceleration / this.tickRate)

    this.applyGravity(player, buttons, direction, collider)
    const canGroundJump = advanceCoyoteTimer(player, ticks.coyote)
    if (isJumpRequested && canGroundJump) this.startJump(player, direction)
    else if (isJumpRequested) this.tryWallJump(player, collider)
    this.dx = player.vx / this.tickRate
    this.dy = player.vy / this.tickRate
  }

  private applyGravity(player: Player, buttons: number, direction: number, collider: Collider): void {
    const { values, ticks } = this
    player.sliding = player.vy >= 0 && !(buttons & DOWN) && isPressingWall(player, direction, collider)
    let limit = buttons & DOWN ? values.fastFallSpeed : values.terminalVelocity
    if (player.sliding) {
      limit = values.wallSlideSpeed + ((limit - values.wallSlideSpeed) * player.slideTicks) / ticks.slide
      player.slideTicks = Math.min(ticks.slide, player.slideTicks + 1)
    }
    const isJumpHeld = (buttons & JUMP) !== 0
    player.vy = advanceSustainTimer(player, isJumpHeld)
      ? -values.jumpSpeed
      : this.getFallSpeed(player.vy, limit, isJumpHeld)
  }

  getFallSpeed(vy: number, limit: number, isJumpHeld: boolean): number {
    const gravityFactor = isJumpHeld && Math.abs(vy) < this.values.apexSpeed ? APEX_GRAVITY_FACTOR : 1
    return moveToward(vy, limit, (this.values.gravity * gravityFactor) / this.tickRate)
  }

  private startJump(player: Player, direction: number): void {
    const { topSpeed, jumpBoost, jumpSpeed } = this.values
    // The boost is capped. Otherwise repeated jumps under a low ceiling would gain unbounded speed.
    const forwardSpeed = player.vx * direction
    if (direction !== 0) player.vx = direction * Math.max(forwardSpeed, Math.min(forwardSpeed, topSpeed) + jumpBoost)
    clearJumpTimers(player)
    player.vy = -jumpSpeed
    player.sustainTicks = Math.max(0, this.ticks.sustain - 1)
    player.slideTicks = 0
    player.sliding = false
  }

  private tryWallJump(player: Player, collider: Collider): void {
    const side = findWallSide(player, this.values.wallReach, collider)
    if (side === 0) return
    this.startJump(player, 0)
    pushOffWall(player, side, this.values.wallJumpSpeed, this.ticks.forced)
  }

  onCollisionResolved(player: Player, _hitWall: boolean, hitCeiling: boolean): void {
    if (hitCeiling) player.vy = player.sustainTicks = 0
  }

  interruptMoves(player: Player): void {
    this.dash.cancel(player)
    clearJumpTimers(player)
    player.steeringLockTicks = player.slideTicks = 0
    player.sliding = false
    refillAirMoves(player, 0, this.values.dashes)
  }

  describeState(player: Player): Record<string, number | boolean> {
    return { sliding: player.sliding, dashing: player.dashTicks > 0, dashesLeft: player.dashesLeft }
  }

  createEnvelope(): Envelope {
    return createClimberEnvelope(this)
  }
}

/** A model in pixels and seconds, with a wall slide, a wall jump and an eight-way dash. */
export const climberModel = defineModel({
  label: 'Climber',
  parameters: climberParameters,
  getScale: ({ tileSize, tickRate }) => ({ unit: 'px', tile: tileSize, isInPixels: true, tickRate }),
  tuning: {
    jumpExponents: { jumpSpeed: SPEED_EXPONENTS, sustainTime: TIME_EXPONENTS, gravity: GRAVITY_EXPONENTS },
    horizontalMoveParameters: ['acceleration', 'jumpBoost', 'wallJumpSpeed', 'dashSpeed', 'dashEndSpeed'],
    verticalMoveParameters: ['dashSpeed', 'dashEndSpeed'],
    speedParameters: ['topSpeed'],
    sustainParameter: 'sustainTime',
    jumpFitParameters: ['terminalVelocity'],
    runFitParameters: ['acceleration', 'airControl'],
  },
  optionalMoves: [{ parameters: ['dashes'], count: 'dashes', isEnabled: ({ dashes }) => dashes !== 0 }],
  createMotion: (values, tickRate) => new ClimberMotion(values, tickRate),
})
