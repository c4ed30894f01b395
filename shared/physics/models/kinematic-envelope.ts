import { DOWN, JUMP } from '../buttons'
import {
  addReleases,
  createAirMoves,
  addMinAwayDx,
  getNextSpeeds,
  type DisplacementBounds,
  type Envelope,
  type SpeedRange,
  type TrajectoryGenerator,
} from '../envelope'
import { RISING_THRESHOLD, type KinematicRules } from './kinematic-rules'
import { getMinAwayDx, getRunUpLimits } from './kinematic-steering-limits'

interface TrajectoryOptions {
  /** A jump can be sustained and released. A fall may begin on a ledge. */
  kind?: 'jump' | 'fall'
  /** The first tick of a jump on which the button is not held. By default it may be any. */
  releaseTick?: number
  /** The launch was on the tick before the first. */
  isUnderWay?: boolean
  /** The moves that come before gravity acts. */
  prefix?: DisplacementBounds[]
}

/** Bounds every trajectory of a kinematic profile. Each may keep the highest horizontal speed that any can have. */
export function createKinematicEnvelope(rules: KinematicRules, hasFluid: boolean, platformSpeed: number): Envelope {
  const { values, launch, tickRate } = rules
  const swims = values.swims && hasFluid
  // A dash ends at no more than topSpeed, but a wall jump's speed can outlast a landing or a launch.
  const keepsPlatformVelocity = values.platformVelocity !== 'none'
  const boostedSpeedX = Math.max(values.topSpeed, values.runSpeed) + (keepsPlatformVelocity ? platformSpeed : 0)
  const maxSpeedX = Math.max(boostedSpeedX, values.wallJumpSpeedX, swims ? values.swimSpeed : 0)
  const commonBounds = { maxAbsDx: maxSpeedX / tickRate, keepsVelocityAtCeiling: !values.ceilingEndsRise }
  const breakpoints = [-values.apexSpeed, RISING_THRESHOLD, values.apexSpeed]

  const releaseRange = ({ min, max }: SpeedRange) => ({ min: rules.applyRelease(min), max: rules.applyRelease(max) })

  function advanceSpeeds(speeds: SpeedRange, tick: number, { kind, releaseTick }: TrajectoryOptions) {
    const canRelease = kind === 'jump' && rules.hasRelease
    const isReleased = canRelease && tick === releaseTick
    let startSpeeds = isReleased && !rules.launchesAfterGravity ? releaseRange(speeds) : speeds
    // The earliest release bounds all later ones, which reduce gravity's gain too. So does one after gravity.
    if (canRelease && tick === 1 && releaseTick === undefined)
      startSpeeds = { ...speeds, max: rules.applyRelease(speeds.max) }
    let next = getNextSpeeds(
      startSpeeds,
      breakpoints,
      (vy) => rules.getFallSpeed(vy, JUMP),
      (vy) => rules.getFallSpeed(vy, DOWN),
    )
    if (isReleased && rules.launchesAfterGravity) next = releaseRange(next)
    if (kind === 'jump' && tick < Math.min(rules.sustainTicks, releaseTick ?? Infinity)) {
      next.min = rules.limitRise(startSpeeds.min)
      if (releaseTick !== undefined) next.max = rules.limitRise(startSpeeds.max)
    }
    // In this order gravity skips a launch, and the tick that leaves a ledge.
    if (rules.launchesAfterGravity && tick === 0 && kind) {
      next.min = rules.limitRise(startSpeeds.min)
      if (kind === 'jump') next.max = rules.limitRise(startSpeeds.max)
    }
    const minDy = rules.getEffectiveSpeed(rules.limitRise(startSpeeds.min), next.min) / tickRate
    const maxDy = rules.getEffectiveSpeed(rules.limitRise(startSpeeds.max), next.max) / tickRate
    return { next, step: { ...commonBounds, minDy, maxDy } }
  }

  const createTrajectory = (min: number, max: number, options: TrajectoryOptions = {}) =>
    function* (): ReturnType<TrajectoryGenerator> {
      yield* options.prefix ?? []
      let speeds = { min, max }
      for (let tick = options.isUnderWay ? 1 : 0; ; tick++) {
        const { next, step } = advanceSpeeds(speeds, tick, options)
        speeds = next
        yield step
      }
    }

  function createVariableJump(minVy: number, maxVy: number): TrajectoryGenerator {
    const jump = createTrajectory(minVy, maxVy, { kind: 'jump' })
    const ticks = rules.hasRelease
      ? ({ firstTick: 1, lastTick: 'apex' } as const)
      : { firstTick: 0, lastTick: rules.sustainTicks }
    return addReleases(jump, ticks, (releaseTick) => createTrajectory(minVy, maxVy, { kind: 'jump', releaseTick }))
  }

  const createJump = (factor: number) =>
    createVariableJump((-launch.speed - values.speedBonus * maxSpeedX) * factor, -launch.speed * factor)

  function createWallJump(): TrajectoryGenerator {
    const { wallJumpSpeedX, wallJumpSpeedY } = values
    const vertical = createVariableJump(-wallJumpSpeedY, -wallJumpSpeedY)
    return addMinAwayDx(vertical, wallJumpSpeedX / tickRate, (dx, tick) =>
      tick <= rules.wallJumpLockTicks ? dx : getMinAwayDx(rules, dx),
    )
  }

  function createWallSlide(): TrajectoryGenerator {
    const { wallSlideSpeed } = values
    const step = { ...commonBounds, minDy: wallSlideSpeed / tickRate, maxDy: wallSlideSpeed / tickRate }
    return createTrajectory(wallSlideSpeed, wallSlideSpeed, { prefix: [step] })
  }

  /** From every speed that a jump or a fall has after its first tick. A release on the next one is then possible too. */
  function createBoostedFlight(speed: number): TrajectoryGenerator {
    const minVy = -launch.speed - values.speedBonus * maxSpeedX - speed
    const maxVy = rules.getFallSpeed(0, DOWN) + (values.platformVelocity === 'add' ? speed : 0)
    return createTrajectory(minVy, maxVy, { kind: 'jump', isUnderWay: true })
  }

  const jump = createJump(1)
  const dashes = (rules.dash?.getBounds() ?? []).map(({ steps, endSpeedsY }) =>
    createTrajectory(endSpeedsY.min, endSpeedsY.max, { prefix: steps }),
  )
  const wallJump = rules.hasWallJump ? createWallJump() : null
  const wallSlide = values.wallSlideSpeed > 0 ? createWallSlide() : null
  const stroke = values.swimStroke / tickRate
  const submergedStep = { ...commonBounds, minDy: -stroke, maxDy: values.sinkSpeed / tickRate }
  const fluidExit = createTrajectory(-values.swimStroke, values.sinkSpeed, { prefix: [submergedStep] })
  const onlyAccelerates = !values.instant && !rules.dash && !wallJump

  return {
    jump,
    fall: createTrajectory(0, 0, { kind: 'fall' }),
    createLaunch: (speed) => createTrajectory(-speed, -speed),
    createBoostedFlight: keepsPlatformVelocity ? createBoostedFlight : undefined,
    coyoteTicks: rules.coyoteTicks,
    airMoves: createAirMoves(
      { count: values.airJumps, trajectories: [createJump(values.airJumpFactor)] },
      { count: values.dashes, trajectories: dashes },
    ),
    wall: wallJump || wallSlide ? { reach: 0, jump: wallJump, slide: wallSlide, equalsGroundJump: false } : null,
    fluid: swims ? { swims, stroke, keepsRise: false, createExit: () => fluidExit } : null,
    runUp: onlyAccelerates ? { ...getRunUpLimits(rules, maxSpeedX), createJump: () => jump } : null,
  }
}
