import type { Speed, Tracer } from '../model/trace'
import { jumpFromFloor, type Controls, type Launch } from './controls'
import { createInferred, createRecovered, createUndecoded, isClose, type Findings } from './findings'
import { getFinalSpeed, traceRamp } from './running'

const MAX_RISE_SECONDS = 5
/** A jump whose height differs from that of the read constants by more than this share is fitted instead. */
const HEIGHT_TOLERANCE = 0.02

interface Rise {
  launch: Launch
  /** The vertical speed on each tick that moves up, and on the tick after those. */
  speeds: Speed[]
}

/** Traces a jump that is held for `heldTickCount` ticks from its launch. */
function traceRise(tracer: Tracer, jump: string, heldTickCount = Infinity): Rise | null {
  const trace = tracer.startTrace()
  const launch = jumpFromFloor(tracer, trace, [jump])
  if (!launch) return null
  const speeds = [launch.sample.y]
  while (speeds.at(-1)!.value < 0 && speeds.length < tracer.toTicks(MAX_RISE_SECONDS))
    speeds.push(trace.advanceTick(speeds.length < heldTickCount ? [jump] : []).y)
  return speeds.at(-1)!.value >= 0 ? { launch, speeds } : null
}

/** The sum of the upward speeds, which is the height multiplied by the tick rate. */
const sumRise = (speeds: readonly { value: number }[]) => speeds.reduce((sum, { value }) => sum - Math.min(0, value), 0)

/** The change of speed on each tick after the first. */
const listSteps = (speeds: Speed[]): Speed[] =>
  speeds.slice(1).map(({ value, origin }, index) => ({ value: value - speeds[index].value, origin }))

function findMostFrequent(steps: Speed[]): Speed | undefined {
  const counts = steps.map((step) => steps.filter(({ value }) => isClose(value, step.value)).length)
  return steps[counts.indexOf(Math.max(...counts))]
}

function findRise({ launch, speeds }: Rise, tickRate: number): Findings {
  const steps = listSteps(speeds)
  const sustainTicks = steps.findIndex(({ value }) => value !== 0)
  const slowingSteps = steps.slice(sustainTicks)
  // The first half of the rise excludes any change of gravity at the apex.
  const step = findMostFrequent(slowingSteps.slice(0, Math.ceil(slowingSteps.length / 2)))!
  const { assignedSpeed } = launch
  const isGravityAfterLaunch = isClose(assignedSpeed.value + step.value, speeds[0].value, 1e-6)
  const findings: Findings = {
    jumpSpeed: createRecovered(-(isGravityAfterLaunch ? assignedSpeed : speeds[0]).value, assignedSpeed.origin),
    gravity: createRecovered(step.value * tickRate, step.origin),
    integration: createRecovered(isGravityAfterLaunch ? 'accelerateFirst' : 'launchAfterGravity'),
  }
  const isSustained = sustainTicks > 2
  if (isSustained) {
    findings.jumpSpeed.value = -speeds[0].value
    findings.integration.value = 'launchAfterGravity'
    findings.variableHeight = createRecovered('sustain')
    findings.sustainTicks = createRecovered(sustainTicks + 1)
  }

  const apexStep = steps.at(-2) ?? step
  const apexIndex = steps.findIndex(({ value }, index) => index > sustainTicks && isClose(value, apexStep.value))
  const hasApexHang = apexStep.value > 0 && apexStep.value < 0.99 * step.value && apexIndex > 0
  const apexSpeed = hasApexHang ? -speeds[apexIndex].value + step.value / 2 : 0
  const predictedSpeeds = speeds.slice(0, isSustained ? sustainTicks + 1 : 1).map(({ value }) => ({ value }))
  for (let speed = speeds[0].value; speed < 0 && step.value > 0 && predictedSpeeds.length < 2 * speeds.length;) {
    speed += -speed < apexSpeed ? apexStep.value : step.value
    predictedSpeeds.push({ value: speed })
  }
  if (step.value > 0 && isClose(sumRise(predictedSpeeds), sumRise(speeds), HEIGHT_TOLERANCE)) {
    if (hasApexHang) {
      findings.apexSpeed = createInferred(apexSpeed, 'to within one tick of gravity', apexStep.origin)
      findings.apexGravity = createRecovered(apexStep.value / step.value, apexStep.origin)
    }
    return findings
  }

  const riseTicks = speeds.length - 1
  const jumpSpeed = (2 * sumRise(speeds)) / (riseTicks + 1)
  const remark = 'fitted to the height and the time of the rise, whose gravity is not constant'
  return {
    jumpSpeed: createInferred(jumpSpeed, remark, assignedSpeed.origin),
    gravity: createInferred((jumpSpeed / riseTicks) * tickRate, remark, step.origin),
    integration: createInferred('launchAfterGravity', remark),
  }
}

/** The factor on gravity, if that is what makes `released` differ from `held` from `index` on. */
function findReleaseGravity(released: Speed[], held: Speed[], index: number): number | undefined {
  const [releasedSteps, heldSteps] = [released, held].map((speeds) => listSteps(speeds.slice(index - 1, index + 2)))
  const [first, second] = releasedSteps.map(({ value }, tick) => value / heldSteps[tick].value)
  return first > 1 && isClose(first, second) ? first : undefined
}

function findRelease(tracer: Tracer, jump: string, { speeds }: Rise, gravityAfterRelease: number): Findings {
  const [early, late] = [2, 3].map((heldTickCount) => traceRise(tracer, jump, heldTickCount)?.speeds)
  if (!early || !late || speeds.length < 5) return { variableHeight: createInferred('off', 'the jump is too short') }
  // The cut may come one tick after the release, if the script moves before it reads the input.
  const index = early.findIndex(({ value }, tick) => !isClose(value, speeds[tick]?.value))
  if (index < 0 || !late[index + 1] || !speeds[index + 1]) return { variableHeight: createRecovered('off') }
  const { origin } = early[index]
  const releaseGravity = findReleaseGravity(early, speeds, index)
  if (releaseGravity)
    return { variableHeight: createRecovered('off'), releaseRiseGravity: createRecovered(releaseGravity, origin) }
  const variableHeight = createRecovered('cut', origin)
  const factor = (late[index + 1].value - early[index].value) / (speeds[index + 1].value - speeds[index].value)
  if (isClose(factor, 0))
    return {
      variableHeight: { ...variableHeight, value: 'clamp' },
      releaseSpeed: createRecovered(Math.max(0, gravityAfterRelease - early[index].value), origin),
    }
  const heightFactor = Math.sqrt(sumRise(early.slice(index)) / sumRise(speeds.slice(index)))
  const isFactorExact = factor < 1 && Math.abs(factor - heightFactor) < 0.08
  const remark = 'fitted to the height of a tapped jump'
  return {
    variableHeight,
    cutFactor: isFactorExact ? createRecovered(factor, origin) : createInferred(heightFactor, remark, origin),
  }
}

/** Jumps, and holds `actions` once the fall is faster than `minSpeed`. */
function traceFall(tracer: Tracer, jump: string, actions: string[], minSpeed = 0) {
  const trace = tracer.startTrace()
  jumpFromFloor(tracer, trace, [jump])
  trace.removeFloor().holdActions([jump], tracer.toTicks(MAX_RISE_SECONDS), ({ y }) => y.value > minSpeed)
  return { trace, speeds: trace.holdActions(actions, tracer.toTicks(0.5)).map(({ y }) => y) }
}

function findFall(tracer: Tracer, jump: string, riseGravity: number, apexSpeed: number): Findings {
  const { trace, speeds } = traceFall(tracer, jump, [], apexSpeed)
  const heldSpeeds = traceFall(tracer, jump, [jump], apexSpeed).speeds
  // The gentler fall goes further, so it decides what is reachable.
  const [heldStep, releasedStep] = [heldSpeeds, speeds].map((fallSpeeds) =>
    findMostFrequent(listSteps(fallSpeeds).filter(({ value }) => value > 0)),
  )
  const step = heldStep && !(releasedStep && releasedStep.value < heldStep.value) ? heldStep : releasedStep
  if (!step) return {}
  const ramp = traceRamp(tracer, trace, [], 'y')
  const findings: Findings = {
    fallMultiplier: createRecovered((step.value * tracer.tickRate) / riseGravity, step.origin),
    terminalVelocity: createRecovered(ramp ? getFinalSpeed(ramp) : 0, ramp?.at(-1)!.origin),
  }
  if (releasedStep && !isClose(releasedStep.value, step.value))
    findings.releaseFallGravity = createRecovered(releasedStep.value / step.value, releasedStep.origin)
  const heldSpeed = heldSpeeds.at(-1)!
  const isHeldSpeedLimited = heldSpeed.value === heldSpeeds.at(-2)!.value
  if (isHeldSpeedLimited && heldSpeed.value < 0.9 * speeds.at(-1)!.value)
    findings.terminalVelocity = createUndecoded(
      findings.terminalVelocity.value,
      'holding jump slows the fall, which no parameter describes',
      heldSpeed.origin,
    )
  return findings
}

/** Finds whether releasing jump at the apex ends the hang. */
function findApexHold(tracer: Tracer, jump: string): Findings {
  const [heldSpeed, releasedSpeed] = [[jump], []].map((actions) => traceFall(tracer, jump, actions).speeds[1].value)
  return { apexNeedsHold: createRecovered(!isClose(heldSpeed, releasedSpeed)) }
}

function findSpeedBonus(tracer: Tracer, { launch }: Rise, jump: string, right: string): Findings {
  const trace = tracer.startTrace()
  const runningSpeed = traceRamp(tracer, trace, [right])?.at(-1)!.value
  const runningLaunch = jumpFromFloor(tracer, trace, [jump, right])
  if (!runningSpeed || !runningLaunch) return {}
  const bonus = (launch.sample.y.value - runningLaunch.sample.y.value) / runningSpeed
  return bonus > 0.01 ? { speedBonus: createRecovered(bonus, runningLaunch.assignedSpeed.origin) } : {}
}

/** Finds the jump from the floor, its release, and the fall. */
export function findJumping(tracer: Tracer, { jump, right }: Controls): Findings {
  const rise = jump === undefined ? null : traceRise(tracer, jump)
  if (jump === undefined || !rise) return {}
  const findings = findRise(rise, tracer.tickRate)
  const gravity = Number(findings.gravity.value)
  const gravityAfterRelease = findings.integration.value === 'accelerateFirst' ? gravity / tracer.tickRate : 0
  return {
    ...(findings.variableHeight ? {} : findRelease(tracer, jump, rise, gravityAfterRelease)),
    ...findings,
    ...(findings.apexSpeed && findApexHold(tracer, jump)),
    ...findFall(tracer, jump, gravity, Number(findings.apexSpeed?.value ?? 0)),
    ...(right === undefined ? {} : findSpeedBonus(tracer, rise, jump, right)),
  }
}
