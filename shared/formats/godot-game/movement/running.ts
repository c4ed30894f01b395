import { createRules, getSteeringError, type SpeedRamp } from '../../../feel/model-error'
import { LERP_PARAMETERS } from '../../../physics/models/kinematic-parameters'
import { createGameProfile } from '../game-profile'
import type { Speed, Trace, Tracer } from '../model/trace'
import type { Controls } from './controls'
import { checkModelError, createInferred, createRecovered, isClose, type Finding, type Findings } from './findings'

/** A speed has settled when it changes by less than `share` on `SETTLED_TICK_COUNT` consecutive ticks. */
const RAMP_LIMITS = { x: { maxSeconds: 60, share: 1e-9 }, y: { maxSeconds: 8, share: 1e-6 } }
const SETTLED_TICK_COUNT = 6
/** In pixels per second squared. A lower constant rate is the rounding error of a pure lerp. */
const MIN_RATE = 0.1

/** The speeds on `axis` while `actions` are held, until they settle. Null if they do not. */
export function traceRamp(tracer: Tracer, trace: Trace, actions: string[], axis: 'x' | 'y' = 'x'): Speed[] | null {
  const { maxSeconds, share } = RAMP_LIMITS[axis]
  let [previousSpeed, settledCount] = [NaN, 0]
  const samples = trace.holdActions(actions, tracer.toTicks(maxSeconds), ({ [axis]: { value } }) => {
    settledCount = isClose(value, previousSpeed, share) ? settledCount + 1 : 0
    previousSpeed = value
    return settledCount >= SETTLED_TICK_COUNT || Number.isNaN(value)
  })
  return settledCount >= SETTLED_TICK_COUNT ? samples.map((sample) => sample[axis]) : null
}

/** Removes the remainder of an exponential approach. */
export const getFinalSpeed = (ramp: Speed[]): number => Number(ramp.at(-1)!.value.toPrecision(5))

interface TracedRamp extends SpeedRamp {
  origin: Finding['origin']
  finalSpeed: Speed
}

/** Traces a start, a stop, another start and a turn. A ramp is undefined if its speed does not settle. */
function traceSteering(tracer: Tracer, trace: Trace, { right, left }: Controls, isGrounded: boolean) {
  let initialSpeed = 0
  function holdDirection(direction: number, actions: string[]): TracedRamp | undefined {
    const ramp = traceRamp(tracer, trace, actions)
    if (!ramp) return undefined
    // A state machine may take a tick to respond.
    const responseIndex = ramp.findIndex(({ value }) => !isClose(value, initialSpeed, 1e-6))
    const speeds = ramp.slice(Math.max(0, responseIndex))
    const [{ origin }, finalSpeed] = [speeds[0], speeds.at(-1)!]
    const result = { initialSpeed, speeds: speeds.map(({ value }) => value), direction, isGrounded, origin, finalSpeed }
    initialSpeed = finalSpeed.value
    return result
  }
  const start = holdDirection(1, [right!])
  const stop = start && holdDirection(0, [])
  const turn = stop && left !== undefined && holdDirection(1, [right!]) ? holdDirection(-1, [left]) : undefined
  return { start, stop, turn }
}

/** The constant rate and the lerp rate that give the first two steps of `ramp`. */
function fitRates({ initialSpeed, speeds, finalSpeed }: TracedRamp, tickRate: number) {
  const [change, first, second] = [initialSpeed, ...speeds].map((speed) => Math.abs(finalSpeed.value - speed))
  if (isClose(finalSpeed.value, initialSpeed)) return { rate: 0, lerpRate: 0, isInstant: false }
  const step = change - first
  if (isClose(step, change)) return { rate: 2 * change * tickRate, lerpRate: 0, isInstant: true }
  // A second step that arrives may have been shortened.
  const weight = isClose(second, 0) ? 0 : Math.min(1, Math.max(0, (step - (first - second)) / step))
  const rate = (step - weight * change) * tickRate
  return { rate: rate < MIN_RATE ? 0 : rate, lerpRate: weight * tickRate, isInstant: false }
}

/** The constant rate while reversing, if it differs from the acceleration. */
function findTurnRate({ initialSpeed, speeds, origin }: TracedRamp, findings: Findings, tickRate: number): Findings {
  const difference = 2 * initialSpeed
  const lerpPart = Number(findings.groundLerp.value) * difference
  const rate = (initialSpeed - speeds[0]) * tickRate - lerpPart
  const acceleration = Math.min(Number(findings.groundAcceleration.value), difference * tickRate - lerpPart)
  return rate < MIN_RATE || isClose(rate, acceleration) ? {} : { turnRate: createRecovered(rate, origin) }
}

/** Finds the top speed and the horizontal accelerations. */
export function findRunning(tracer: Tracer, controls: Controls): Findings {
  if (controls.right === undefined) return {}
  const { tickRate } = tracer
  const ground = traceSteering(tracer, tracer.startTrace(), controls, true)
  if (!ground.start) return {}
  const airTrace = tracer.startTrace().removeFloor()
  airTrace.holdActions([], 3)
  const air = traceSteering(tracer, airTrace, controls, false)
  const groundSpeed = ground.start.finalSpeed
  const airSpeed = air.start?.finalSpeed ?? groundSpeed
  const findings: Findings = {
    topSpeed:
      airSpeed.value > 1.02 * groundSpeed.value
        ? createInferred(
            getFinalSpeed([airSpeed]),
            'in the air, where it is higher than on the ground',
            airSpeed.origin,
          )
        : createRecovered(getFinalSpeed([groundSpeed]), groundSpeed.origin),
    instant: createRecovered(true, ground.start.origin),
  }
  const ramps = [
    ['groundAcceleration', ground.start, 'a start on the ground'],
    ['groundStopping', ground.stop, 'a stop on the ground'],
    ['airAcceleration', air.start, 'a start in the air'],
    ['airStopping', air.stop, 'a stop in the air'],
  ] as const
  for (const [name, ramp] of ramps) {
    const fit = ramp && fitRates(ramp, tickRate)
    if (!fit?.isInstant) findings.instant.value = false
    if (!ramp || !fit) continue
    findings[name] = createRecovered(fit.rate, ramp.origin)
    findings[LERP_PARAMETERS[name]] = createRecovered(fit.lerpRate, ramp.origin)
  }
  if (ground.turn && !findings.instant.value) Object.assign(findings, findTurnRate(ground.turn, findings, tickRate))

  const rules = createRules(createGameProfile({ ...findings, tickRate: createRecovered(tickRate) }))
  const hasTwoSpeeds = airSpeed.value > 0 && !isClose(airSpeed.value, groundSpeed.value)
  const turns = [
    ['groundAcceleration', ground.turn, 'a turn on the ground'],
    ['airAcceleration', air.turn, 'a turn in the air'],
  ] as const
  for (const [name, ramp, move] of [...ramps, ...turns]) {
    const subject = hasTwoSpeeds ? 'topSpeed' : findings.instant.value ? 'instant' : name
    if (ramp) checkModelError(findings, subject, move, getSteeringError(rules, ramp))
  }
  return findings
}
