import { clamp } from '../../numbers'
import { DOWN, getHorizontalInput, JUMP, LEFT, RIGHT, RUN } from '../buttons'
import type { Collider } from '../collider'
import { createCommonTraits } from '../common-parameters'
import type { Envelope } from '../envelope'
import { createHurtbox } from '../hurtbox'
import { GRAVITY_EXPONENTS, SPEED_EXPONENTS, TIME_EXPONENTS } from '../tuning-metadata'
import { defineModel, type MotionController, type MotionTraits } from '../model'
import type { ParameterValue } from '../parameters'
import {
  advanceBufferTimer,
  advanceCoyoteTimer,
  advanceSustainTimer,
  clearJumpTimers,
  JUMP_STATE,
} from '../jump-timers'
import { declareState, Player } from '../player'
import { getCornerRadii } from '../rounded-corners'
import type { Dash } from './dash'
import { createKinematicEnvelope } from './kinematic-envelope'
import { convertJumpStyle, inferJumpStyle } from './jump-style'
import { hasWallJump, kinematicParameters, LERP_PARAMETERS, type KinematicValues } from './kinematic-parameters'
import { KinematicRules } from './kinematic-rules'
import { findWallSide, isPressingWall, pushOffWall, updateSteering } from './wall'
import { refillAirMoves, WALL_DASH_STATE } from './wall-dash-state'

declare module '../player' {
  interface Player {
    /** Whether the player is rising from a jump that a release can still cut. */
    canCutJump: boolean
    /** The ticks that the player must still spend on the ground before a jump. */
    landingTicks: number
  }
}

const KINEMATIC_STATE = declareState({ canCutJump: { initial: false, searchKey: 'value' } })
const LANDING_STATE = declareState({ landingTicks: { initial: 0, searchKey: 'value' } })

/** Counts down the delay after a landing, and returns whether it prevents a jump on this tick. */
function advanceLandingTimer(player: Player, landingTicks: number): boolean {
  const isDelayed = player.grounded && player.landingTicks > 0
  player.landingTicks = player.grounded ? Math.max(0, player.landingTicks - 1) : landingTicks
  return isDelayed
}

class KinematicMotion implements MotionController {
  readonly traits: MotionTraits
  dx = 0
  dy = 0
  readonly stateFields = [...JUMP_STATE, ...WALL_DASH_STATE, ...KINEMATIC_STATE]
  private readonly rules: KinematicRules
  /** The last move was no dash or stroke, and met no ceiling. */
  private isInFreeFlight = false
  /** If `facing` has no effect it is kept constant, so that it does not distinguish equivalent states. */
  private readonly tracksFacing: boolean

  constructor(
    private readonly values: KinematicValues,
    private readonly tickRate: number,
  ) {
    this.rules = new KinematicRules(values, tickRate)
    const { dash, hasWallJump, hasReleaseGravity, landingTicks } = this.rules
    if (landingTicks > 0) this.stateFields.push(...LANDING_STATE)
    this.tracksFacing = hasWallJump || dash !== null
    const usesDown = values.dropThrough || values.fastFall > 1
    this.traits = {
      ...createCommonTraits(values, tickRate, tickRate),
      cornerCorrection: values.cornerCorrection,
      canDropThrough: values.dropThrough,
      hurtbox: createHurtbox(values),
      cornerRadii: getCornerRadii(values.bodyShape, values.bodyWidth, values.bodyHeight),
      uphillSpeed: values.uphillSpeed,
      airJumpCount: values.airJumps,
      dashCount: values.dashes,
      fluid: values.swims ? 'swims' : 'ignores',
      buttons: LEFT | RIGHT | JUMP | (values.runSpeed ? RUN : 0) | (usesDown ? DOWN : 0) | (dash?.buttons ?? 0),
      hasVariableJump:
        values.variableHeight !== 'off' || (values.apexSpeed > 0 && values.apexNeedsHold) || hasReleaseGravity,
    }
  }

  createPlayer(): Player {
    const player = new Player()
    refillAirMoves(player, this.values.airJumps, this.values.dashes)
    return player
  }

  updateVelocity(player: Player, buttons: number, pressed: number, collider: Collider, isSubmerged: boolean): void {
    const { values, rules, tickRate } = this
    const isJumpPressed = (pressed & JUMP) !== 0
    this.isInFreeFlight = false
    if (values.swims && isSubmerged) return this.updateSwimming(player, buttons, isJumpPressed)
    if (player.grounded && player.dashTicks === 0) refillAirMoves(player, values.airJumps, values.dashes)
    const isJumpRequested = advanceBufferTimer(player, isJumpPressed, rules.bufferTicks)
    if (rules.dash && this.updateDash(rules.dash, player, buttons, pressed)) return

    this.isInFreeFlight = true
    let vxBefore = player.vx
    const isLocked = player.steeringLockTicks > 0
    const direction = this.updateDirection(player, buttons)
    const topSpeed = buttons & RUN && values.runSpeed ? values.runSpeed : values.topSpeed
    if (!isLocked) player.vx = rules.getSteeredSpeed(player.vx, direction, topSpeed, player.grounded)

    const isJumpHeld = (buttons & JUMP) !== 0
    if (rules.launchesAfterGravity && !player.grounded && !(isJumpHeld && player.sustainTicks > 0))
      player.vy = rules.getFallSpeed(player.vy, buttons)
    const jumpKind = this.startJump(player, isJumpRequested, isJumpPressed, collider)
    if (jumpKind === 'wall') vxBefore = player.vx
    if (!jumpKind && player.canCutJump && (!isJumpHeld || player.vy >= 0)) {
      player.vy = rules.applyRelease(player.vy)
      player.canCutJump = false
    }
    const isSustained = advanceSustainTimer(player, isJumpHeld)
    const vyBefore = rules.limitRise(player.vy)
    player.vy = isSustained || rules.launchesAfterGravity ? vyBefore : rules.getFallSpeed(player.vy, buttons)

    if (values.wallSlideSpeed > 0) this.applyWallSlide(player, direction, collider)
    this.dx = rules.getEffectiveSpeed(vxBefore, player.vx) / tickRate
    this.dy = (player.sliding ? player.vy : rules.getEffectiveSpeed(vyBefore, player.vy)) / tickRate
  }

  private updateDirection(player: Player, buttons: number): number {
    return this.tracksFacing ? updateSteering(player, buttons) : getHorizontalInput(buttons)
  }

  private updateSwimming(player: Player, buttons: number, isStroke: boolean): void {
    const { values, tickRate } = this
    this.interruptMoves(player)
    const direction = this.updateDirection(player, buttons)
    player.vx = this.rules.getSteeredSpeed(player.vx, direction, values.swimSpeed, player.grounded)
    const vy = isStroke ? -values.swimStroke : Math.max(player.vy, -values.swimStroke)
    player.vy = Math.min(values.sinkSpeed, vy + values.waterGravity / tickRate)
    this.dx = player.vx / tickRate
    this.dy = player.vy / tickRate
  }

  /** Starts or continues a dash, and returns whether it sets this tick's move. */
  private updateDash(dash: Dash, player: Player, buttons: number, pressed: number): boolean {
    if (dash.canStart(player, pressed)) {
      dash.start(player, buttons)
      player.canCutJump = false
    }
    if (player.dashTicks === 0) return false
    dash.advance(player, this)
    return true
  }

  /** Starts the first jump that is possible, and returns its kind. A buffered press does not spend an air jump. */
  private startJump(player: Player, isRequested: boolean, isPressed: boolean, collider: Collider) {
    const { values, rules } = this
    const canGroundJump = advanceCoyoteTimer(player, rules.coyoteTicks)
    if (rules.landingTicks > 0 && advanceLandingTimer(player, rules.landingTicks)) return null
    if (!isRequested) return null
    const speed = rules.launch.speed + values.speedBonus * Math.abs(player.vx)
    if (canGroundJump) {
      this.launchPlayer(player, speed)
      return 'ground'
    }
    const wallSide = rules.hasWallJump ? findWallSide(player, 0, collider) : 0
    if (wallSide !== 0) {
      this.launchPlayer(player, values.wallJumpSpeedY)
      pushOffWall(player, wallSide, values.wallJumpSpeedX, rules.wallJumpLockTicks)
      return 'wall'
    }
    if (!isPressed || player.airMoves === player.dashesLeft) return null
    player.airMoves--
    this.launchPlayer(player, speed * values.airJumpFactor)
    return 'air'
  }

  private launchPlayer(player: Player, speed: number): void {
    clearJumpTimers(player)
    player.vy = -speed
    player.sustainTicks = this.rules.sustainTicks
    player.canCutJump = this.rules.hasRelease
  }

  private applyWallSlide(player: Player, direction: number, collider: Collider): void {
    const { wallSlideSpeed } = this.values
    player.sliding = player.vy >= wallSlideSpeed && isPressingWall(player, direction, collider)
    if (player.sliding) player.vy = wallSlideSpeed
  }

  onCollisionResolved(player: Player, _hitWall: boolean, hitCeiling: boolean): void {
    if (hitCeiling && this.values.ceilingEndsRise) player.vy = player.sustainTicks = 0
    if (hitCeiling) this.isInFreeFlight = false
  }

  leavePlatform(player: Player, vx: number, vy: number): void {
    const { platformVelocity, topSpeed, runSpeed } = this.values
    if (platformVelocity === 'none' || !this.isInFreeFlight) return
    // Without this limit, each hop along a platform would add its speed again.
    const maxSpeed = Math.max(topSpeed, runSpeed)
    player.vx = clamp(player.vx, -maxSpeed, maxSpeed) + vx
    player.vy += platformVelocity === 'add' ? vy : Math.min(0, vy)
  }

  interruptMoves(player: Player): void {
    this.rules.dash?.cancel(player)
    clearJumpTimers(player)
    player.canCutJump = player.sliding = false
    player.steeringLockTicks = 0
    refillAirMoves(player, this.values.airJumps, this.values.dashes)
  }

  describeState(player: Player): Record<string, ParameterValue> {
    const { airJumps, wallSlideSpeed, dashes } = this.values
    return {
      ...(airJumps > 0 && { airJumpsLeft: player.airMoves - player.dashesLeft }),
      ...(wallSlideSpeed > 0 && { sliding: player.sliding }),
      ...(dashes > 0 && { dashing: player.dashTicks > 0, dashesLeft: player.dashesLeft }),
    }
  }

  createEnvelope(hasFluid: boolean, platformSpeed = 0): Envelope {
    return createKinematicEnvelope(this.rules, hasFluid, platformSpeed)
  }
}

/** A model in lengths and seconds, as in Godot, Unity and Phaser, with every assist. */
export const kinematicModel = defineModel({
  label: 'Kinematic',
  parameters: kinematicParameters,
  getScale: ({ unit, tileSize, tickRate }) => ({
    unit: unit === 'pixels' ? 'px' : 'm',
    tile: tileSize,
    isInPixels: unit === 'pixels',
    tickRate,
  }),
  tuning: {
    jumpExponents: {
      jumpHeight: { height: 1 },
      riseTime: TIME_EXPONENTS,
      fallTime: { fall: 1 },
      jumpSpeed: SPEED_EXPONENTS,
      gravity: GRAVITY_EXPONENTS,
      fallMultiplier: { rise: 2, fall: -2 },
    },
    horizontalMoveParameters: ['groundAcceleration', 'airAcceleration', 'wallJumpSpeedX', 'dashSpeed'],
    verticalMoveParameters: ['wallJumpSpeedY', 'dashSpeed'],
    speedParameters: ['topSpeed', 'runSpeed'],
    sustainParameter: 'sustainTicks',
    jumpFitParameters: ['terminalVelocity'],
    runFitParameters: [
      'groundAcceleration',
      'airAcceleration',
      'groundStopping',
      'airStopping',
      'turnRate',
      ...Object.values(LERP_PARAMETERS),
      'cutFactor',
      'releaseSpeed',
    ],
  },
  optionalMoves: [
    { parameters: ['airJumps', 'airJumpFactor'], count: 'airJumps', isEnabled: ({ airJumps }) => airJumps !== 0 },
    {
      parameters: ['dashes', 'dashSpeed', 'dashTicks', 'dashDirections'],
      count: 'dashes',
      isEnabled: ({ dashes }) => dashes !== 0,
    },
    {
      parameters: ['wallJumpSpeedX', 'wallJumpSpeedY', 'wallJumpLockTicks', 'wallSlideSpeed'],
      isEnabled: (values) => hasWallJump(values) || values.wallSlideSpeed !== 0,
    },
  ],
  createMotion: (values, tickRate) => new KinematicMotion(values, tickRate),
  getImpliedChanges: (values, changes) => convertJumpStyle(values, inferJumpStyle(changes) ?? values.jumpStyle),
})
