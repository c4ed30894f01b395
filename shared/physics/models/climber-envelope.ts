import {
  addReleases,
  createAirMoves,
  addMinAwayDx,
  getNextSpeeds,
  type DisplacementBounds,
  type Envelope,
  type TrajectoryGenerator,
} from '../envelope'
import type { ClimberValues } from './climber-parameters'
import type { Dash } from './dash'

/** The parts of the climber's motion that its envelope is derived from. */
export interface ClimberRules {
  values: ClimberValues
  tickRate: number
  ticks: Record<'sustain' | 'coyote' | 'forced', number>
  dash: Dash
  getFallSpeed(vy: number, limit: number, isJumpHeld: boolean): number
}

interface TrajectoryOptions {
  sustainTicks?: number
  /** The sustain lasts exactly `sustainTicks`. Otherwise it may end sooner. */
  isHeld?: boolean
  /** The moves that come before gravity acts. */
  prefix?: DisplacementBounds[]
  /** The horizontal speed after `prefix`, which then decays to `topSpeed`. */
  speedX?: number
}

export function createClimberEnvelope(rules: ClimberRules): Envelope {
  const { values, ticks, tickRate } = rules
  const { topSpeed, acceleration, overspeedStopping, airControl, terminalVelocity, fastFallSpeed } = values
  const maxSpeedX = Math.max(
    topSpeed + values.jumpBoost,
    values.wallJumpSpeed,
    values.dashes > 0 ? values.dashEndSpeed : 0,
  )
  const minDeceleration = (Math.min(overspeedStopping, acceleration) * Math.min(1, airControl)) / tickRate
  const listFallSpeeds = (vy: number) => [
    rules.getFallSpeed(vy, terminalVelocity, true),
    rules.getFallSpeed(vy, terminalVelocity, false),
    rules.getFallSpeed(vy, fastFallSpeed, true),
    rules.getFallSpeed(vy, fastFallSpeed, false),
  ]
  const getSlowest = (vy: number) => Math.min(...listFallSpeeds(vy))
  const getFastest = (vy: number) => Math.max(...listFallSpeeds(vy))
  const breakpoints = [-values.apexSpeed, values.apexSpeed]

  const createTrajectory = (min: number, max: number, options: TrajectoryOptions = {}): TrajectoryGenerator =>
    function* () {
      const { sustainTicks = 0, isHeld = false, prefix = [], speedX = maxSpeedX } = options
      yield* prefix
      let speeds = { min, max }
      for (let tick = 0, vx = speedX; ; tick++) {
        // A jump's first tick moves at the launch speed itself.
        if (tick > 0 || sustainTicks === 0) speeds = getNextSpeeds(speeds, breakpoints, getSlowest, getFastest)
        if (tick < sustainTicks) speeds = { min, max: isHeld ? max : speeds.max }
        yield { maxAbsDx: vx / tickRate, minDy: speeds.min / tickRate, maxDy: speeds.max / tickRate }
        vx = Math.max(topSpeed, vx - minDeceleration)
      }
    }

  /** While steering is forced, the speed away from the wall falls only as far as `topSpeed`. */
  function getNextAwayDx(dx: number, tick: number): number {
    const toDxChange = airControl / tickRate / tickRate
    if (tick > ticks.forced) return dx - Math.max(acceleration, overspeedStopping) * toDxChange
    return Math.max(Math.min(dx, topSpeed / tickRate), dx - overspeedStopping * toDxChange)
  }

  const createJump = (options: TrajectoryOptions) => createTrajectory(-values.jumpSpeed, -values.jumpSpeed, options)
  const maxSustainTicks = Math.max(1, ticks.sustain)
  const jump = addReleases(
    createJump({ sustainTicks: maxSustainTicks }),
    { firstTick: 1, lastTick: maxSustainTicks },
    (sustainTicks) => createJump({ sustainTicks, isHeld: true }),
  )
  const dashes = rules.dash
    .getBounds()
    .map(({ steps, endSpeedX, endSpeedsY }) =>
      createTrajectory(endSpeedsY.min, endSpeedsY.max, { prefix: steps, speedX: Math.max(topSpeed, endSpeedX) }),
    )
  const maxSlideSpeed = Math.max(terminalVelocity, fastFallSpeed, values.wallSlideSpeed, values.dashEndSpeed)
  const slideStep = { maxAbsDx: maxSpeedX / tickRate, minDy: 0, maxDy: maxSlideSpeed / tickRate }
  return {
    jump,
    fall: createTrajectory(0, 0),
    createLaunch: (speed) => createTrajectory(-speed, -speed),
    coyoteTicks: ticks.coyote,
    airMoves: createAirMoves({ count: values.dashes, trajectories: dashes }),
    wall: {
      reach: values.wallReach,
      jump: addMinAwayDx(jump, values.wallJumpSpeed / tickRate, getNextAwayDx),
      slide: createTrajectory(0, maxSlideSpeed, { prefix: [slideStep] }),
      equalsGroundJump: true,
    },
    fluid: null,
    runUp: null,
  }
}
