import { createRules, fitSteeringLock } from '../../../feel/model-error'
import { createGameProfile } from '../game-profile'
import type { Trace, Tracer } from '../model/trace'
import { holdUntilLaunch, jumpFromFloor, type Launch } from './controls'
import {
  checkModelError,
  createInferred,
  createRecovered,
  createUndecoded,
  findLargestHolding,
  type Findings,
} from './findings'
import { getFinalSpeed, traceRamp } from './running'

// The limits of the kinematic model's parameters.
const MAX_AIR_JUMPS = 5
const MAX_TIMER_TICKS = 30

/** A state machine may take this long to act on a press. */
const RESPONSE_TICKS = 3
const MAX_RISE_SECONDS = 5

/** Presses jump, and again on each descent, until a press does nothing. Returns the launches. */
function spendJumps(tracer: Tracer, trace: Trace, jump: string, latencyTicks = 0): Launch[] {
  const launches: Launch[] = []
  while (launches.length <= MAX_AIR_JUMPS + 1) {
    const launch = trace.body.isOnFloor
      ? jumpFromFloor(tracer, trace, [jump])
      : holdUntilLaunch(trace, [jump], RESPONSE_TICKS + latencyTicks)
    if (!launch) break
    launches.push(launch)
    trace.removeFloor().holdActions([jump], tracer.toTicks(MAX_RISE_SECONDS), ({ y }) => !(y.value <= 0))
    trace.holdActions([], 2)
  }
  return launches
}

/** Starts a trace in which the player falls, with no jump left and no timer running. */
function startSpentFall(tracer: Tracer, jump: string): Trace {
  const trace = tracer.startTrace()
  spendJumps(tracer, trace, jump)
  trace.holdActions([], MAX_TIMER_TICKS)
  return trace
}

export function findAirJumps(tracer: Tracer, jump: string): Findings {
  const [groundLaunch, ...airLaunches] = spendJumps(tracer, tracer.startTrace(), jump)
  if (!airLaunches.length) return { airJumps: createRecovered(0) }
  const { value, origin } = airLaunches[0].assignedSpeed
  return {
    airJumps:
      airLaunches.length > MAX_AIR_JUMPS
        ? createUndecoded(MAX_AIR_JUMPS, 'no limit on air jumps was found', origin)
        : createRecovered(airLaunches.length, origin),
    airJumpFactor: createRecovered(value / groundLaunch.assignedSpeed.value, origin),
  }
}

/** The ticks on the ground before the earliest jump that follows a landing. */
function findLandingTicks(tracer: Tracer, jump: string, latencyTicks: number): Findings {
  // The press is on `pressTick`, counted from the tick after the landing.
  for (let pressTick = -latencyTicks; pressTick <= MAX_TIMER_TICKS; pressTick++) {
    const trace = startSpentFall(tracer, jump)
    trace.holdActions([jump], -pressTick - 1)
    trace.body.floorDistance = 0
    trace.advanceTick(pressTick < 0 ? [jump] : [])
    trace.holdActions([], pressTick)
    const launch = jumpFromFloor(tracer, trace, [jump])
    if (launch) return { landingTicks: createRecovered(Math.max(0, pressTick) + launch.latencyTicks) }
  }
  return { landingTicks: createUndecoded(0, 'no jump was found after a landing') }
}

export function findJumpTimers(tracer: Tracer, jump: string, airJumpCount: number): Findings {
  if (airJumpCount >= MAX_AIR_JUMPS) return {}
  const latencyTicks = jumpFromFloor(tracer, tracer.startTrace(), [jump])?.latencyTicks ?? 0
  const coyoteTicks = findLargestHolding(MAX_TIMER_TICKS + 1, (tickCount) => {
    // The coyote time counts up to the launch, which may come after the press.
    const trace = tracer.startTrace()
    trace.holdActions([jump], latencyTicks - tickCount)
    trace.removeFloor().holdActions([], tickCount - latencyTicks)
    return spendJumps(tracer, trace, jump, latencyTicks).length > airJumpCount
  })
  const bufferTicks = findLargestHolding(MAX_TIMER_TICKS + 1, (tickCount) => {
    const trace = startSpentFall(tracer, jump)
    trace.holdActions([jump], tickCount - 1)
    trace.body.floorDistance = 0
    return holdUntilLaunch(trace, [jump], 1 + RESPONSE_TICKS) !== null
  })
  return {
    ...findLandingTicks(tracer, jump, latencyTicks),
    coyoteTicks:
      coyoteTicks > MAX_TIMER_TICKS
        ? createUndecoded(MAX_TIMER_TICKS, 'the first jump is still allowed long after a ledge')
        : createRecovered(coyoteTicks),
    bufferTicks:
      bufferTicks > MAX_TIMER_TICKS
        ? createInferred(0, 'a held button jumps on landing, as a new press does here')
        : createRecovered(bufferTicks),
  }
}

/** `running` holds the findings of `findRunning`. */
export function findWallMoves(tracer: Tracer, jump: string, right: string, running: Findings): Findings {
  const startSlide = (wallDistance: number) => {
    const trace = startSpentFall(tracer, jump)
    trace.body.wallDistance = wallDistance
    return { trace, speed: trace.holdActions([right], tracer.toTicks(0.3)).at(-1)!.y }
  }
  const findings: Findings = { wallSlideSpeed: createRecovered(0), wallJumpSpeedY: createRecovered(0) }
  const slide = startSlide(0)
  if (slide.speed.value < 0.9 * startSlide(Infinity).speed.value) {
    const ramp = traceRamp(tracer, slide.trace, [right], 'y')
    const speed = ramp ? getFinalSpeed(ramp) : NaN
    if (speed > 0) findings.wallSlideSpeed = createRecovered(speed, slide.speed.origin)
    else if (speed <= 0)
      findings.wallSlideSpeed = createUndecoded(1, 'the player holds or climbs walls', slide.speed.origin)
  }

  const { trace, speed } = startSlide(0)
  const launch = speed.value < 0 ? null : holdUntilLaunch(trace, [right, jump], RESPONSE_TICKS)
  if (!launch) return findings
  const speeds = [launch.sample, ...trace.holdActions([right, jump], tracer.toTicks(1))].map(({ x }) => x)
  const rules = createRules(createGameProfile({ ...running, tickRate: createRecovered(tracer.tickRate) }))
  const { lockTicks, error } = fitSteeringLock(
    rules,
    speeds.map(({ value }) => value),
  )
  findings.wallJumpSpeedY = createRecovered(-launch.assignedSpeed.value, launch.assignedSpeed.origin)
  findings.wallJumpSpeedX = createRecovered(Math.max(0, -speeds[0].value), speeds[0].origin)
  findings.wallJumpLockTicks = createRecovered(lockTicks)
  checkModelError(findings, 'wallJumpSpeedX', 'a wall jump', error)
  return findings
}
