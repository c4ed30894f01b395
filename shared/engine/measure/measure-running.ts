import { getMaximum } from '../../feel/trace/statistics'
import { JUMP, LEFT, RIGHT } from '../../physics/buttons'
import { LERP_PARAMETERS } from '../../physics/models/kinematic-parameters'
import { getSlopeSpeedFactor, UPHILL_SPEEDS } from '../../physics/slope-speed'
import type { Profile } from '../../physics/profile'
import { POSITION_NOISE, selectFit, type Estimate, type Fit } from './estimate'
import { finishFlight, MAX_LATENCY_SECONDS, MAX_RISE_SECONDS, MIN_RISE_SPEED, pressJump } from './launches'
import { listPathErrors, replayInputs } from './replay'
import { SLOPE_GRADIENT, type TestCourse } from './test-course'
import { getApex, type Trial } from './trial'

const STEADY = { windowSeconds: 0.25, timeoutSeconds: 8, relativeChange: 2e-4, absoluteChange: 0.05 }
/** Some games raise the speed only after running for a while. */
const MIN_RUN_SECONDS = 1
/** In pixels per second. */
const MIN_SPEED_CHANGE = 0.5
/** A smaller relative difference between two top speeds may be the remainder of a lerp. */
const SPEED_TOLERANCE = 0.02
const MIN_SPEED_BONUS = 0.01
/**
 * Of the ratio of the speeds on a slope and on flat ground. A script that adds gravity on the floor too is a little
 * slower uphill than the rule, and that cannot make an `unreachable` wrong.
 */
const SLOPE_FACTOR_TOLERANCE = { faster: 0.01, slower: 0.1 }
/** A short jump is held for these fractions of the rise. */
const TAP_FRACTIONS = [0.1, 0.55]

const areSpeedsEqual = (a: number, b: number) => Math.abs(a - b) <= SPEED_TOLERANCE * b

/** The part of a trial from one change of direction until the horizontal speed is steady. */
interface Phase {
  trial: Trial
  fromTick: number
  toTick: number
  initialSpeed: number
  finalSpeed: number
}

interface Steering {
  start: Phase
  stop: Phase
  turn: Phase
}

/** Holds `buttons` until the horizontal speed is steady, and returns that speed. */
export async function runToSteadySpeed(trial: Trial, buttons: number, minSeconds = 0): Promise<number> {
  const windowTicks = trial.toTicks(STEADY.windowSeconds)
  const getMeanSpeed = (windowIndex: number) =>
    trial.getSpeed('x', trial.tickCount - 1 - windowIndex * windowTicks, windowTicks)
  const isSteady = () =>
    Math.abs(getMeanSpeed(0) - getMeanSpeed(1)) <=
    STEADY.absoluteChange + STEADY.relativeChange * Math.abs(getMeanSpeed(0))
  await trial.hold(buttons, Math.max(windowTicks, trial.toTicks(minSeconds)))
  await trial.holdUntil(buttons, STEADY.timeoutSeconds, isSteady, windowTicks)
  return getMeanSpeed(0)
}

async function recordPhase(trial: Trial, buttons: number, estimate: Estimate, minSeconds = 0): Promise<Phase> {
  const pressTick = trial.tickCount
  const initialSpeed = pressTick > 0 ? trial.getSpeed('x') : 0
  const finalSpeed = await runToSteadySpeed(trial, buttons, minSeconds)
  const responseTicks = trial
    .listSpeeds('x', pressTick, pressTick + trial.toTicks(MAX_LATENCY_SECONDS))
    .findIndex((speed) => Math.abs(speed - initialSpeed) > MIN_SPEED_CHANGE)
  const latencyTicks = Math.max(0, responseTicks - Number(estimate.values.integration === 'moveFirst'))
  trial.delayInputChange(pressTick, latencyTicks)
  return { trial, fromTick: pressTick + latencyTicks, toTick: trial.tickCount, initialSpeed, finalSpeed }
}

async function recordSteering(trial: Trial, estimate: Estimate, otherButtons: number): Promise<Steering> {
  const start = await recordPhase(trial, RIGHT | otherButtons, estimate, MIN_RUN_SECONDS)
  const stop = await recordPhase(trial, otherButtons, estimate)
  await recordPhase(trial, RIGHT | otherButtons, estimate)
  return { start, stop, turn: await recordPhase(trial, LEFT | otherButtons, estimate) }
}

function listPhaseErrors(profile: Profile, { trial, fromTick, toTick, initialSpeed, finalSpeed }: Phase): number[] {
  // The speed in the air may differ from the profile's, and the rate is fitted apart from that.
  const phaseSpeed = Math.max(Math.abs(initialSpeed), Math.abs(finalSpeed), MIN_SPEED_CHANGE)
  const topSpeed = areSpeedsEqual(phaseSpeed, Number(profile.values.topSpeed)) ? profile.values.topSpeed : phaseSpeed
  const inputs = trial.inputs.slice(0, toTick)
  const points = replayInputs({ ...profile, values: { ...profile.values, topSpeed } }, { ...trial, inputs })
  return listPathErrors(points, trial.points, 'x', fromTick, toTick)
}

/** The constant acceleration that covers the same distance as `phase`. It is 0 if the speed does not change. */
function estimateRate({ trial, fromTick, toTick, initialSpeed, finalSpeed }: Phase): number {
  const change = Math.abs(finalSpeed - initialSpeed)
  if (change < MIN_SPEED_CHANGE) return 0
  const remainders = trial.listSpeeds('x', fromTick, toTick).map((speed) => Math.abs(finalSpeed - speed))
  const lag = remainders.reduce((sum, remainder) => sum + remainder, change / 2) / trial.tickRate
  return Math.min(change ** 2 / (2 * lag), 0.9 * change * trial.tickRate)
}

function getPeakRate({ trial, fromTick, toTick, initialSpeed }: Phase): number {
  const speeds = [initialSpeed, ...trial.listSpeeds('x', fromTick, toTick)]
  return getMaximum(speeds.slice(1).map((speed, index) => Math.abs(speed - speeds[index]))) * trial.tickRate
}

type RateName = keyof typeof LERP_PARAMETERS

function fitRate(estimate: Estimate, name: RateName | 'turnRate', phases: Phase[]): Fit {
  const getResiduals = (profile: Profile) => phases.flatMap((phase) => listPhaseErrors(profile, phase))
  const fitConstant = (value: number) => estimate.fitValues({}, { [name]: value }, getResiduals)
  const rate = estimateRate(phases[0])
  // This rate reverses the top speed in one tick.
  const instantRate = 2 * estimate.values.topSpeed * estimate.values.tickRate
  const fitFrom = (start: number) => estimate.fitValues({ [name]: start }, {}, getResiduals)
  const fits = rate > 0 ? [fitConstant(instantRate), fitFrom(getPeakRate(phases[0])), fitFrom(rate)] : []
  return selectFit(name === 'turnRate' || rate === 0 ? [fitConstant(0), ...fits] : fits)
}

/** Fits a constant rate, or else a lerp, or else both. */
function fitPhase(estimate: Estimate, name: RateName, phase: Phase, move: string): void {
  const lerpName = LERP_PARAMETERS[name]
  estimate.setValues({ [lerpName]: 0 })
  const fits = [fitRate(estimate, name, [phase])]
  const rate = estimateRate(phase)
  if (fits[0].maxError > POSITION_NOISE && rate > 0) {
    const getResiduals = (profile: Profile) => listPhaseErrors(profile, phase)
    const lerpRate = (2 * rate) / Math.abs(phase.finalSpeed - phase.initialSpeed)
    // A lerp is still short of the top speed when that is measured.
    const speed = name === 'groundAcceleration' && { topSpeed: estimate.values.topSpeed }
    fits.push(
      estimate.fitValues({ ...speed, [lerpName]: lerpRate }, { [name]: 0 }, getResiduals),
      estimate.fitValues({ ...speed, [lerpName]: lerpRate / 2, [name]: rate / 2 }, {}, getResiduals),
    )
  }
  const fit = selectFit(fits)
  estimate.setFit(fit)
  estimate.checkError(name, move, fit.maxError)
}

function fitSteering(estimate: Estimate, ground: Steering, air: Steering, hasLeft: boolean): void {
  const turns = hasLeft ? [ground.turn, air.turn] : []
  const phases = [ground.start, ground.stop, air.start, air.stop, ...turns]
  const hasAirControl = air.start.finalSpeed > MIN_SPEED_CHANGE
  const instantFit = estimate.fitValues({}, { instant: true }, (profile) =>
    phases.flatMap((phase) => listPhaseErrors(profile, phase)),
  )
  if (hasAirControl && instantFit.maxError <= 2 * POSITION_NOISE) return estimate.setFit(instantFit)
  estimate.setValues({ instant: false })
  // Each phase is replayed through the earlier ones, so the order matters.
  fitPhase(estimate, 'groundAcceleration', ground.start, 'a start on the ground')
  fitPhase(estimate, 'groundStopping', ground.stop, 'a stop on the ground')
  fitPhase(estimate, 'airAcceleration', air.start, 'a start in the air')
  fitPhase(estimate, 'airStopping', air.stop, 'a stop in the air')
  if (!hasLeft) return
  const turnFit = fitRate(estimate, 'turnRate', turns)
  estimate.setFit(turnFit)
  estimate.checkError('turnRate', 'a turn', turnFit.maxError)
}

/** Runs up with `buttons` held, and jumps until the landing. */
function recordRunningJump(course: TestCourse, buttons: number) {
  return course.runTrial('flat', async (trial) => {
    await runToSteadySpeed(trial, buttons, MIN_RUN_SECONDS)
    const launch = await pressJump(trial, buttons)
    if (launch && !trial.isOnFloor) await trial.holdUntilLanding(buttons | JUMP, MAX_RISE_SECONDS)
    return { trial, launch }
  })
}

/** Runs up with `buttons` held, jumps for `heldTicks` or to the end, and falls. Null if there is no launch. */
export function recordFlight(course: TestCourse, buttons: number, heldTicks?: number) {
  return course.runTrial('flat', async (trial) => {
    await runToSteadySpeed(trial, buttons, MIN_RUN_SECONDS)
    const pressTick = trial.tickCount
    const isRising = () => trial.getSpeed('height') > MIN_RISE_SPEED
    if (!(await trial.holdUntil(buttons | JUMP, MAX_LATENCY_SECONDS, isRising, 1))) return null
    const launch = { pressTick, tick: trial.tickCount - 1 }
    trial.removeFloor()
    await trial.hold(buttons | JUMP, heldTicks ?? 0)
    await finishFlight(trial, heldTicks === undefined ? buttons | JUMP : buttons)
    return { trial, launch }
  })
}

/** Compares a full jump and short jumps from a run with the profile's. */
async function checkRunningJumps(course: TestCourse, estimate: Estimate): Promise<void> {
  const fullJump = await recordFlight(course, RIGHT)
  if (!fullJump) return
  estimate.checkPath('gravity', 'a running jump', fullJump.trial, fullJump.launch)
  const riseTicks = fullJump.trial.listSpeeds('height', fullJump.launch.tick).findIndex((speed) => speed <= 0)
  for (const fraction of TAP_FRACTIONS) {
    const tap = await recordFlight(course, RIGHT, Math.floor(fraction * riseTicks))
    if (tap) estimate.checkPath('variableHeight', 'a short jump', tap.trial, tap.launch)
  }
}

function setTopSpeed(estimate: Estimate, groundSpeed: number, airSpeed: number): void {
  const isDifferent = airSpeed > MIN_SPEED_CHANGE && !areSpeedsEqual(airSpeed, groundSpeed)
  const speed = isDifferent ? airSpeed : groundSpeed
  const tolerance = 2 * STEADY.relativeChange * speed + STEADY.absoluteChange
  estimate.setValues({ topSpeed: estimate.simplifyNumber('topSpeed', speed, tolerance) })
  if (isDifferent)
    estimate.markUnmodelled('topSpeed', `the speed on the ground is ${Math.round(groundSpeed)}, unlike that in the air`)
}

/** Measures starting, stopping and turning on the ground and in the air, and the jump from a run. */
export async function measureRunning(course: TestCourse, estimate: Estimate, standingHeight: number) {
  const ground = await course.runTrial('flat', (trial) => recordSteering(trial, estimate, 0))
  const air = await course.runTrial('flat', async (trial) => {
    await pressJump(trial)
    trial.removeFloor()
    return recordSteering(trial, estimate, JUMP)
  })
  const { trial, launch } = await recordRunningJump(course, RIGHT)
  const groundSpeed = ground.start.finalSpeed
  setTopSpeed(estimate, groundSpeed, air.start.finalSpeed)
  fitSteering(estimate, ground, air, ground.turn.finalSpeed < -MIN_SPEED_CHANGE)
  const result = { run: ground.start.trial, runningJump: trial, groundSpeed }
  if (!launch) return result

  const speedBonus = ((Math.sqrt(launch.height / standingHeight) - 1) * estimate.values.jumpSpeed) / groundSpeed
  if (speedBonus < MIN_SPEED_BONUS) estimate.setValues({ speedBonus: 0 })
  else
    estimate.setFit(
      estimate.fitValues({ speedBonus }, {}, (profile) => [getApex(replayInputs(profile, trial)) - launch.height]),
    )
  await checkRunningJumps(course, estimate)
  return result
}

/** Finds the rule that best explains the horizontal speed up a slope. */
export async function measureSlope(course: TestCourse, estimate: Estimate, groundSpeed: number): Promise<void> {
  const speed = await course.runTrial('slope', async (trial) => {
    const isOnSlope = () => trial.points.at(-1)!.height > estimate.values.bodyWidth * SLOPE_GRADIENT
    const timeoutSeconds = STEADY.timeoutSeconds + 512 / groundSpeed
    return (await trial.holdUntil(RIGHT, timeoutSeconds, isOnSlope, 16)) ? runToSteadySpeed(trial, RIGHT) : null
  })
  if (speed === null) return
  const getError = (rule: (typeof UPHILL_SPEEDS)[number]) =>
    Math.abs(getSlopeSpeedFactor(rule, SLOPE_GRADIENT) - speed / groundSpeed)
  const [uphillSpeed] = [...UPHILL_SPEEDS].sort((a, b) => getError(a) - getError(b))
  estimate.setValues({ uphillSpeed })
  const excess = speed / groundSpeed - getSlopeSpeedFactor(uphillSpeed, SLOPE_GRADIENT)
  if (excess > SLOPE_FACTOR_TOLERANCE.faster || -excess > SLOPE_FACTOR_TOLERANCE.slower)
    estimate.markUnmodelled('uphillSpeed', `a slope leaves ${Math.round((100 * speed) / groundSpeed)}% of the speed`)
}
