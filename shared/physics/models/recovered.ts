import { getHorizontalInput, JUMP, LEFT, RIGHT } from '../buttons'
import type { Collider } from '../collider'
import {
  createBodyParameters,
  createCommonTraits,
  createLevelParameters,
  createNumberFactory,
} from '../common-parameters'
import { createAirMoves, type Envelope, type TrajectoryGenerator } from '../envelope'
import { GRAVITY_EXPONENTS, SPEED_EXPONENTS, TIME_EXPONENTS } from '../tuning-metadata'
import { defineModel, type MotionController, type MotionTraits } from '../model'
import type { ParameterValues, DeclaredValues } from '../parameters'
import { advanceSustainTimer, clearJumpTimers, JUMP_STATE } from '../jump-timers'
import { declareState, Player } from '../player'

const SPEED_UNIT = '{length}/update'
const ACCELERATION_UNIT = '{length}/update²'
const defineJumpParameter = createNumberFactory('Jump', 'recovered')
const defineRunParameter = createNumberFactory('Running', 'recovered')
const defineWaterParameter = createNumberFactory('Water', 'recovered')
const INTEGER_ONLY = { isInteger: true }
const INFERRED_INTERVAL = {
  isInteger: true,
  grade: 'inferred',
  note: 'Fits the recovered stops: 21 updates to the right and 30 to the left.',
} as const

const parameters = {
  jumpImpulse: defineJumpParameter(
    'Jump impulse',
    { unit: SPEED_UNIT, min: 0.1, max: 500, default: 28 },
    'The vertical speed on the update of the press.',
  ),
  sustainUpdates: defineJumpParameter(
    'Sustain',
    { unit: 'updates', min: 0, max: 120, default: 16 },
    'How many more updates holding the button writes the speed.',
    INTEGER_ONLY,
  ),
  sustainSpeed: defineJumpParameter(
    'Sustain speed',
    { unit: SPEED_UNIT, min: 0.1, max: 500, default: 21 },
    'Written in place of gravity while the button is held.',
  ),
  fastSustainSpeed: defineJumpParameter(
    'Sustain speed when fast',
    { unit: SPEED_UNIT, min: 0.1, max: 500, default: 24 },
    'Written instead above the fast threshold.',
  ),
  fastThreshold: defineJumpParameter(
    'Fast threshold',
    { unit: SPEED_UNIT, min: 0, max: 200, default: 9 },
    'The horizontal speed above which a jump is fast.',
  ),
  gravity: defineJumpParameter(
    'Gravity',
    { unit: ACCELERATION_UNIT, min: 0.01, max: 100, default: 2 },
    'More ends the rise sooner after the sustain.',
  ),
  topSpeed: defineRunParameter(
    'Top speed',
    { unit: SPEED_UNIT, min: 1, max: 200, default: 10 },
    'The limit of each accumulator. Other heroes have 13.',
    INTEGER_ONLY,
  ),
  gainEvery: defineRunParameter(
    'Gain 1 every',
    { unit: 'updates', min: 1, max: 60, default: 3 },
    'More needs a longer run-up.',
    INTEGER_ONLY,
  ),
  decayDelay: defineRunParameter(
    'First loss after',
    { unit: 'updates', min: 1, max: 60, default: 3 },
    'From the release to the first loss of speed.',
    INFERRED_INTERVAL,
  ),
  rightDecayEvery: defineRunParameter(
    'Right loses 1 every',
    { unit: 'updates', min: 1, max: 60, default: 2 },
    'More slides further to the right.',
    INFERRED_INTERVAL,
  ),
  leftDecayEvery: defineRunParameter(
    'Left loses 1 every',
    { unit: 'updates', min: 1, max: 60, default: 3 },
    'More slides further to the left.',
    INFERRED_INTERVAL,
  ),
  waterGravity: defineWaterParameter(
    'Gravity in water',
    { unit: ACCELERATION_UNIT, min: 0.01, max: 100, default: 1.8 },
    'Less jumps higher under water.',
  ),
  waterEntryDivisor: defineWaterParameter(
    'Entry divides by',
    { unit: '×', min: 1, max: 100, default: 4 },
    'Slows a descent once, on entering water.',
  ),
  ...createLevelParameters({ speedUnit: SPEED_UNIT, ladderSpeed: 6, springSpeed: 60, invincibleTicks: 120 }),
  ...createBodyParameters({ tileSize: 96, tickRate: 60, bodyWidth: 64, bodyHeight: 96, bigHeight: 160 }, 'undecoded'),
}

type RecoveredValues = DeclaredValues<typeof parameters>

const VERTICAL_STATES = [
  'inactive',
  'ascending',
  'ascent ended',
  'descent beginning',
  'descending',
  'floor contact',
  'grounded',
] as const
const [INACTIVE, ASCENDING, ASCENT_ENDED, DESCENT_BEGINNING, DESCENDING, FLOOR_CONTACT, GROUNDED] =
  VERTICAL_STATES.keys()

declare module '../player' {
  interface Player {
    /** The two accumulators of horizontal speed. */
    left: number
    right: number
    /** Updates for which each direction has been held, or if negative, released. */
    leftClock: number
    rightClock: number
    verticalState: number
    wasSubmerged: boolean
  }
}

/** Distinguishes the updates before the first gain of speed, which all have `vx` 0. */
function getClockKey({ vx, leftClock, rightClock }: Player, { gainEvery }: ParameterValues): number {
  if (vx !== 0) return 0
  const phase = Math.max(leftClock, rightClock, 0) % Number(gainEvery)
  const side = leftClock > 0 ? 1 : rightClock > 0 ? 2 : 0
  return phase * 3 + side
}

const RECOVERED_STATE = declareState({
  left: { initial: 0 },
  right: { initial: 0 },
  leftClock: { initial: 0, searchKey: getClockKey },
  rightClock: { initial: 0 },
  verticalState: { initial: INACTIVE },
  wasSubmerged: { initial: false },
})

const advanceClock = (clock: number, isHeld: boolean): number =>
  isHeld ? Math.max(clock, 0) + 1 : Math.min(clock, 0) - 1

class RecoveredMotion implements MotionController {
  readonly traits: MotionTraits
  dx = 0
  dy = 0
  readonly stateFields = [...JUMP_STATE, ...RECOVERED_STATE]

  /** Every rule is per update, so another frame rate only runs the same updates faster or slower. */
  constructor(private readonly values: RecoveredValues) {
    this.traits = {
      ...createCommonTraits(values, values.tickRate, 1),
      fluid: 'slows',
      buttons: LEFT | RIGHT | JUMP,
      hasVariableJump: true,
    }
  }

  createPlayer(): Player {
    return new Player()
  }

  updateVelocity(player: Player, buttons: number, pressed: number, _collider: Collider, isSubmerged: boolean): void {
    const { values } = this
    const direction = getHorizontalInput(buttons)
    player.leftClock = advanceClock(player.leftClock, direction < 0)
    player.rightClock = advanceClock(player.rightClock, direction > 0)
    player.left = this.updateAccumulator(player.left, player.leftClock, values.leftDecayEvery)
    player.right = this.updateAccumulator(player.right, player.rightClock, values.rightDecayEvery)
    player.vx = player.right - player.left

    if (isSubmerged && !player.wasSubmerged && player.vy > 0) player.vy /= values.waterEntryDivisor
    player.wasSubmerged = isSubmerged
    if (pressed & JUMP && player.grounded) {
      player.vy = -values.jumpImpulse
      player.sustainTicks = values.sustainUpdates
    } else if (advanceSustainTimer(player, (buttons & JUMP) !== 0))
      player.vy = Math.abs(player.vx) > values.fastThreshold ? -values.fastSustainSpeed : -values.sustainSpeed
    else player.vy += isSubmerged ? values.waterGravity : values.gravity

    this.dx = player.vx
    this.dy = player.vy
  }

  private updateAccumulator(speed: number, clock: number, decayEvery: number): number {
    const { gainEvery, topSpeed, decayDelay } = this.values
    if (clock > 0) return clock % gainEvery === 0 ? Math.min(topSpeed, speed + 1) : speed
    const updatesSinceDecay = -clock - decayDelay
    return updatesSinceDecay >= 0 && updatesSinceDecay % decayEvery === 0 ? Math.max(0, speed - 1) : speed
  }

  onCollisionResolved(player: Player, hitWall: boolean, hitCeiling: boolean): void {
    if (hitWall) player.left = player.right = 0
    if (hitCeiling) player.vy = player.sustainTicks = 0
    const previousState = player.verticalState
    if (player.grounded)
      player.verticalState = previousState === INACTIVE || previousState >= FLOOR_CONTACT ? GROUNDED : FLOOR_CONTACT
    else if (player.vy < 0) player.verticalState = ASCENDING
    else if (hitCeiling || previousState === ASCENDING) player.verticalState = ASCENT_ENDED
    else
      player.verticalState =
        previousState === DESCENT_BEGINNING || previousState === DESCENDING ? DESCENDING : DESCENT_BEGINNING
  }

  interruptMoves(player: Player): void {
    clearJumpTimers(player)
    player.verticalState = player.vy < 0 && !player.climbing ? ASCENDING : INACTIVE
    if (player.climbing) player.left = player.right = 0
  }

  describeState({ left, right, verticalState }: Player): Record<string, number> {
    return { left, right, verticalState }
  }

  createEnvelope(hasFluid: boolean): Envelope {
    const { values } = this
    const maxAbsDx = values.topSpeed
    const gravities = hasFluid ? [values.gravity, values.waterGravity] : [values.gravity]
    const sustainedSpeeds = [-values.sustainSpeed, -values.fastSustainSpeed]
    const createTrajectory = (minSpeed: number, maxSpeed: number, { isJump = false } = {}): TrajectoryGenerator =>
      function* () {
        let [minDy, maxDy] = [minSpeed, maxSpeed]
        if (isJump) yield { maxAbsDx, minDy, maxDy }
        for (let tick = 0; ; tick++) {
          const speedOverrides = isJump && tick < values.sustainUpdates ? sustainedSpeeds : []
          minDy = Math.min(minDy + Math.min(...gravities), ...speedOverrides)
          maxDy = Math.max(maxDy + Math.max(...gravities), ...speedOverrides)
          yield { maxAbsDx, minDy, maxDy }
        }
      }
    const slowedFall = createTrajectory(0, Infinity)
    return {
      jump: createTrajectory(-values.jumpImpulse, -values.jumpImpulse, { isJump: true }),
      fall: createTrajectory(0, 0),
      createLaunch: (speed) => createTrajectory(-speed, -speed),
      coyoteTicks: 0,
      airMoves: createAirMoves(),
      wall: null,
      fluid: hasFluid ? { swims: false, stroke: 0, keepsRise: false, createExit: () => slowedFall } : null,
      // One accumulator can already be full when the other's decay turns the player.
      runUp: null,
    }
  }
}

/** A model recovered from a mobile platformer, with one speed accumulator for each direction. */
export const recoveredModel = defineModel({
  label: 'Recovered, with accumulators',
  parameters,
  getScale: ({ tileSize, tickRate }) => ({ unit: 'units', tile: tileSize, isInPixels: false, tickRate }),
  tuning: {
    jumpExponents: {
      jumpImpulse: SPEED_EXPONENTS,
      sustainUpdates: TIME_EXPONENTS,
      sustainSpeed: SPEED_EXPONENTS,
      fastSustainSpeed: SPEED_EXPONENTS,
      gravity: GRAVITY_EXPONENTS,
    },
    horizontalMoveParameters: [],
    verticalMoveParameters: [],
    speedParameters: ['topSpeed'],
    sustainParameter: 'sustainUpdates',
    jumpFitParameters: [],
    runFitParameters: [],
  },
  createMotion: (values) => new RecoveredMotion(values),
})
