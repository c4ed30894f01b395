import { getHorizontalInput, JUMP, LEFT, RIGHT, RUN } from '../buttons'
import type { Collider } from '../collider'
import {
  createBodyParameters,
  createCommonTraits,
  createLevelParameters,
  createNumberFactory,
} from '../common-parameters'
import { createAirMoves, type DisplacementBounds, type Envelope, type TrajectoryGenerator } from '../envelope'
import { GRAVITY_EXPONENTS, SPEED_EXPONENTS } from '../tuning-metadata'
import { defineModel, moveToward, type MotionController, type MotionTraits } from '../model'
import type { DeclaredValues } from '../parameters'
import { Player } from '../player'

/** The tick rate that the game's constants assume. */
const GAME_TICK_RATE = 60
const SPEED_UNIT = 'px/tick'
const ACCELERATION_UNIT = 'px/tick²'
const defineJumpParameter = createNumberFactory('Jump', 'recovered')
const defineRunParameter = createNumberFactory('Running', 'recovered')
const defineWaterParameter = createNumberFactory('Water', 'recovered')

const parameters = {
  jumpSpeed: defineJumpParameter(
    'Jump speed',
    { unit: SPEED_UNIT, min: 0.1, max: 200, default: 11 },
    'Height grows with the square of this.',
  ),
  jumpBonusDivisor: defineJumpParameter(
    'Speed for one more px/tick',
    { unit: 'speed', min: 1, max: 10_000, default: 60 },
    'Less makes running jumps higher.',
  ),
  gravity: defineJumpParameter(
    'Gravity',
    { unit: ACCELERATION_UNIT, min: 0.005, max: 50, default: 0.42 },
    'More gives a lower, quicker jump.',
  ),
  terminalVelocity: defineJumpParameter(
    'Terminal velocity',
    { unit: SPEED_UNIT, min: 0.1, max: 500, default: 10 },
    'Less floats down from heights.',
  ),
  walkSpeed: defineRunParameter(
    'Walk speed',
    { unit: 'speed', min: 1, max: 2000, default: 60 },
    'The top speed without the run button, and in water.',
  ),
  runSpeed: defineRunParameter(
    'Run speed',
    { unit: 'speed', min: 1, max: 2000, default: 100 },
    'The top speed with the run button.',
  ),
  acceleration: defineRunParameter(
    'Acceleration',
    { unit: 'speed/tick', min: 0.01, max: 1000, default: 2 },
    'Less needs a longer run-up.',
  ),
  friction: defineRunParameter(
    'Friction',
    { unit: 'speed/tick', min: 0.01, max: 1000, default: 1 },
    'Less slides further.',
  ),
  speedUnit: defineRunParameter(
    'Speed for one px/tick',
    { unit: 'speed', min: 1, max: 1000, default: 20 },
    'The game’s own unit of horizontal speed.',
  ),
  swimStroke: defineWaterParameter(
    'Stroke',
    { unit: SPEED_UNIT, min: 0.1, max: 200, default: 3.5 },
    'A press in water rises at this speed.',
  ),
  waterGravity: defineWaterParameter(
    'Gravity in water',
    { unit: ACCELERATION_UNIT, min: 0.005, max: 50, default: 0.1 },
    'Less lets a stroke carry further.',
  ),
  sinkSpeed: defineWaterParameter(
    'Sink speed',
    { unit: SPEED_UNIT, min: 0.1, max: 500, default: 2 },
    'The fastest fall in water.',
  ),
  wadeSpeed: defineWaterParameter(
    'Wade speed',
    { unit: 'speed', min: 1, max: 2000, default: 30 },
    'The top speed on the floor under water.',
  ),
  ...createLevelParameters({ speedUnit: SPEED_UNIT, ladderSpeed: 2, springSpeed: 22, invincibleTicks: 400 }, [
    'springSpeed',
    'invincibleTicks',
  ]),
  ...createBodyParameters(
    { tileSize: 32, tickRate: GAME_TICK_RATE, bodyWidth: 32, bodyHeight: 32, bigHeight: 64 },
    'recovered',
  ),
}

type ClassicValues = DeclaredValues<typeof parameters>

class ClassicMotion implements MotionController {
  readonly traits: MotionTraits
  dx = 0
  dy = 0
  readonly stateFields = []
  /** The game's `delta × 60`, which scales every per-tick increment. */
  private readonly timeScale: number

  constructor(
    private readonly values: ClassicValues,
    tickRate: number,
  ) {
    this.timeScale = GAME_TICK_RATE / tickRate
    this.traits = {
      ...createCommonTraits(values, tickRate, 1 / this.timeScale),
      vxPerStep: values.speedUnit / this.timeScale,
      fluid: 'swims',
      buttons: LEFT | RIGHT | JUMP | RUN,
      hasVariableJump: false,
    }
  }

  createPlayer(): Player {
    return new Player()
  }

  updateVelocity(player: Player, buttons: number, pressed: number, _collider: Collider, isSubmerged: boolean): void {
    const { values, timeScale } = this
    const direction = getHorizontalInput(buttons)
    const speedLimit = buttons & RUN && !isSubmerged ? values.runSpeed : values.walkSpeed
    if (direction !== 0) {
      const acceleration = player.vx * direction > speedLimit ? values.friction : values.acceleration
      player.vx = moveToward(player.vx, direction * speedLimit, acceleration * timeScale)
    } else if (player.grounded || !isSubmerged) player.vx = moveToward(player.vx, 0, values.friction * timeScale)

    if (pressed & JUMP && isSubmerged) player.vy = -values.swimStroke
    else if (pressed & JUMP && player.grounded) player.vy = this.getLaunchSpeed(player.vx)
    if (isSubmerged && player.grounded) player.vx = Math.max(-values.wadeSpeed, Math.min(values.wadeSpeed, player.vx))
    player.vy = isSubmerged
      ? Math.min(values.sinkSpeed, player.vy + values.waterGravity * timeScale)
      : this.getFallSpeed(player.vy)

    this.dx = (player.vx / values.speedUnit) * timeScale
    this.dy = player.vy * timeScale
  }

  private getLaunchSpeed(vx: number): number {
    return -this.values.jumpSpeed - Math.abs(vx) / this.values.jumpBonusDivisor
  }

  private getFallSpeed(vy: number): number {
    return Math.min(this.values.terminalVelocity, vy + this.values.gravity * this.timeScale)
  }

  onCollisionResolved(player: Player, _hitWall: boolean, hitCeiling: boolean): void {
    if (hitCeiling) player.vy = 0
  }

  interruptMoves(): void {}

  describeState(): Record<string, never> {
    return {}
  }

  createEnvelope(hasFluid: boolean): Envelope {
    const { values, timeScale } = this
    const dxPerSpeed = timeScale / values.speedUnit
    const maxSpeed = Math.max(values.walkSpeed, values.runSpeed)
    const maxAbsDx = maxSpeed * dxPerSpeed
    const getFallSpeed = (vy: number) => this.getFallSpeed(vy)
    const createTrajectory = (minVy: number, maxVy: number, prefix: DisplacementBounds[] = []): TrajectoryGenerator =>
      function* () {
        yield* prefix
        for (let [min, max] = [minVy, maxVy]; ;) {
          min = getFallSpeed(min)
          max = getFallSpeed(max)
          yield { maxAbsDx, minDy: min * timeScale, maxDy: max * timeScale }
        }
      }
    const createJump = (dx: number) =>
      createTrajectory(this.getLaunchSpeed(Math.min(maxSpeed, dx / dxPerSpeed)), this.getLaunchSpeed(0))
    const createExit = (rise: number) =>
      createTrajectory(-rise / timeScale, values.sinkSpeed, [
        { maxAbsDx, minDy: -rise, maxDy: values.sinkSpeed * timeScale },
      ])
    const acceleration = values.acceleration * timeScale * dxPerSpeed
    return {
      jump: createJump(Infinity),
      fall: createTrajectory(0, 0),
      createLaunch: (speed) => createTrajectory(-speed, -speed),
      coyoteTicks: 0,
      airMoves: createAirMoves(),
      wall: null,
      fluid: hasFluid ? { swims: true, stroke: values.swimStroke * timeScale, keepsRise: true, createExit } : null,
      runUp: { acceleration, maxFirstDx: acceleration, createJump },
    }
  }
}

/** A model in pixels and ticks, from a Mario-like game. */
export const classicModel = defineModel({
  label: 'Classic, per tick',
  parameters,
  getScale: ({ tileSize, tickRate }) => ({ unit: 'px', tile: tileSize, isInPixels: true, tickRate }),
  tuning: {
    jumpExponents: { jumpSpeed: SPEED_EXPONENTS, gravity: GRAVITY_EXPONENTS },
    horizontalMoveParameters: ['acceleration'],
    verticalMoveParameters: [],
    speedParameters: ['walkSpeed', 'runSpeed'],
    jumpFitParameters: ['terminalVelocity'],
    runFitParameters: ['acceleration', 'friction'],
  },
  createMotion: (values, tickRate) => new ClassicMotion(values, tickRate),
})
