import { getMedian } from '../../feel/trace/statistics'
import { JUMP } from '../../physics/buttons'
import type { KinematicValues } from '../../physics/models/kinematic-parameters'
import type { Profile } from '../../physics/profile'
import { POSITION_NOISE, selectFit, type Changes, type Estimate, type Fit } from './estimate'
import { fitLaunchSpeed, MAX_LATENCY_SECONDS, MAX_RISE_SECONDS, pressJump, type Launch } from './launches'
import { listPathErrors, replayInputs } from './replay'
import { createPlayerError, describeIgnoredButton, type TestCourse } from './test-course'
import { getApex, type Trial } from './trial'

type Integration = KinematicValues['integration']

interface JumpTrial {
  trial: Trial
  launch: Launch
}

const FALL_SECONDS = 3
const TERMINAL_WINDOW_SECONDS = 0.2
/** A shorter run of equal speeds at the launch is a change of state, and no sustain. */
const MIN_SUSTAIN_TICKS = 4
/** In pixels per second. */
const SPEED_NOISE = 0.5
/** Two gravities or speeds differ if their ratio is below this. */
const DISTINCT_RATIO = 0.95
/** A tap is held for these fractions of the rise. */
const TAP_FRACTIONS = [0.1, 0.3, 0.55]

/** The weight of each tick of a tap's rise, relative to that of its height. */
const TAP_PATH_WEIGHT = 0.25

const listDecrements = (speeds: number[]) => speeds.slice(1).map((speed, index) => speeds[index] - speed)

/** Jumps from rest, and holds `fallButtons` from the apex on, until the landing or through a long fall. */
function recordJump(course: TestCourse, fallButtons: number, hasFloor: boolean): Promise<JumpTrial> {
  return course.runTrial('flat', async (trial) => {
    const launch = await pressJump(trial)
    if (!launch) throw createPlayerError(course.session, describeIgnoredButton(course.session, 'jump', 'jump'))
    if (trial.getSpeed('height') > 0) throw createPlayerError(course.session, 'keeps rising while jump is held')
    if (hasFloor) {
      if (!trial.isOnFloor) await trial.holdUntilLanding(fallButtons, MAX_RISE_SECONDS)
    } else {
      trial.removeFloor()
      await trial.hold(fallButtons, trial.toTicks(FALL_SECONDS))
    }
    return { trial, launch }
  })
}

/** The gravity and the terminal velocity, which is 0 if none is reached, of the fall at the end of `trial`. */
export function describeFall(trial: Trial): { gravity: number; terminalVelocity: number; finalSpeed: number } {
  const speeds = trial.listSpeeds('height', trial.floorRemovalTick).map((speed) => -speed)
  const windowTicks = trial.toTicks(TERMINAL_WINDOW_SECONDS)
  const finalSpeed = -trial.getSpeed('height', trial.tickCount - 1, windowTicks)
  const previousSpeed = -trial.getSpeed('height', trial.tickCount - 1 - windowTicks, windowTicks)
  const isTerminal = finalSpeed - previousSpeed < 0.01 * finalSpeed
  const increments = listDecrements(speeds.filter((speed) => speed > 0 && speed < 0.99 * finalSpeed))
  return {
    gravity: -getMedian(increments) * trial.tickRate,
    terminalVelocity: isTerminal ? finalSpeed : 0,
    finalSpeed,
  }
}

/** The orders that agree with how each tick's move relates to the body's `velocity` before and after that tick. */
function listIntegrationOrders({ trial, launch }: JumpTrial, estimate: Estimate): Integration[] {
  const weights = trial.listSpeeds('height', launch.tick + 1, trial.floorRemovalTick).flatMap((speed, index) => {
    const [before, after] = [1, 2].map((offset) => -trial.samples[launch.tick + index + offset].velocity.y)
    return before === after ? [] : [(speed - after) / (before - after)]
  })
  const weightOfBefore = getMedian(weights)
  if (Math.abs(weightOfBefore - 0.5) < 0.1) return ['average']
  const scriptOrder = estimate.getScriptValue('integration') as Integration | undefined
  if (estimate.scriptProfile.evidence.integration && scriptOrder) return [scriptOrder]
  return Math.abs(weightOfBefore - 1) < 0.1 ? ['moveFirst'] : ['launchAfterGravity', 'accelerateFirst']
}

/** The apex hang, if gravity is lower near the apex than on both sides of it. */
function findApexHang(speeds: number[], riseGravity: number, tickRate: number): Changes {
  const gravities = listDecrements(speeds).map((decrement) => decrement * tickRate)
  const lastRiseIndex = speeds.findIndex((speed) => speed <= 0) - 2
  const apexGravity = gravities[lastRiseIndex] / riseGravity
  if (!(apexGravity > 0 && apexGravity < DISTINCT_RATIO)) return { apexSpeed: 0 }
  const isHanging = (gravity: number) => Math.abs(gravity / riseGravity - apexGravity) < 0.02
  const firstIndex = gravities.findIndex(isHanging)
  if (firstIndex < 1) return { apexSpeed: 0 }
  // The threshold is above every speed that hangs, on the rise and on the fall, and below the neighbouring speeds.
  const fallIndex = speeds.findIndex((speed) => speed < 0)
  const fallEndIndex = gravities.findIndex(
    (gravity, index) => index > fallIndex && gravity > 1.05 * gravities[fallIndex],
  )
  const [lower, upper] = [speeds[firstIndex], speeds[firstIndex - 1]]
  const [fallLower, fallUpper] = fallEndIndex > 0 ? [-speeds[fallEndIndex - 1], -speeds[fallEndIndex]] : [lower, upper]
  const isSymmetric = fallLower < upper && lower < fallUpper
  const apexSpeed = isSymmetric ? (Math.max(lower, fallLower) + Math.min(upper, fallUpper)) / 2 : (lower + upper) / 2
  return { apexSpeed: Number(apexSpeed.toFixed(2)), apexGravity: Number(apexGravity.toFixed(3)) }
}

/** Fits a jump up to where it has fallen as far below its start as it rose above it. */
function fitFullJump(estimate: Estimate, { trial, launch }: JumpTrial, integration: Integration): Fit {
  const { tickRate } = trial
  const speeds = trial.listSpeeds('height', launch.tick)
  const plateauTicks = speeds.findIndex((speed) => Math.abs(speed - speeds[1]) > SPEED_NOISE && speed < speeds[1])
  const isSustained = plateauTicks >= MIN_SUSTAIN_TICKS
  const slowingSpeeds = speeds.slice(isSustained ? plateauTicks - 1 : 0)
  const riseTicks = slowingSpeeds.findIndex((speed) => speed <= 0)
  const gravity = Math.max(1, getMedian(listDecrements(slowingSpeeds.slice(0, riseTicks / 3 + 2))) * tickRate)
  const launchTickShare = isSustained ? 0 : { accelerateFirst: 1, average: 0.5 }[integration as string]
  const start = {
    jumpSpeed: speeds[0] + ((launchTickShare ?? 0) * gravity) / tickRate,
    gravity,
    fallMultiplier: describeFall(trial).gravity / gravity || 1,
  }
  const fixed: Changes = { integration, ...(isSustained && { variableHeight: 'sustain', sustainTicks: plateauTicks }) }
  // Moving first ends a sustain one tick after the release, and the taps already count that tick as latency.
  if (isSustained && integration === 'moveFirst') fixed.integration = 'launchAfterGravity'
  const endIndex = trial.points.findIndex(({ height }) => height < -launch.height)
  const inputs = trial.inputs.slice(0, endIndex < 0 ? undefined : endIndex)
  const fitWith = (apexHang: Changes) =>
    estimate.fitValues(start, { ...fixed, ...apexHang }, (profile) =>
      listPathErrors(trial.points, replayInputs(profile, { ...trial, inputs }), 'height'),
    )
  const apexHang = findApexHang(slowingSpeeds, gravity, tickRate)
  return selectFit([fitWith({ apexSpeed: 0 }), ...(apexHang.apexSpeed ? [fitWith(apexHang)] : [])])
}

/** Releases jump after `heldTicks` of the rise. The release is delayed to the first tick that differs from `fullJump`. */
async function recordTap(course: TestCourse, fullJump: JumpTrial, heldTicks: number): Promise<Trial> {
  const { tick: launchTick } = fullJump.launch
  return course.runTrial('flat', async (trial) => {
    const releaseTick = launchTick + heldTicks
    await trial.hold(JUMP, releaseTick)
    await trial.holdUntilLanding(0, MAX_RISE_SECONDS)
    const latencyTicks = trial
      .listSpeeds('height', releaseTick, releaseTick + trial.toTicks(MAX_LATENCY_SECONDS))
      .findIndex((speed, index) => speed < fullJump.trial.getSpeed('height', releaseTick + index) - 10 * SPEED_NOISE)
    trial.delayInputChange(0, launchTick)
    trial.delayInputChange(releaseTick, Math.max(0, latencyTicks))
    return trial
  })
}

function fitRelease(estimate: Estimate, jumpFit: Fit, taps: Trial[], fullHeight: number): Fit {
  const getResiduals = (profile: Profile) =>
    taps.flatMap((tap) => {
      const points = replayInputs(profile, tap)
      const apex = getApex(tap.points)
      const apexTick = tap.points.findIndex(({ height }) => height === apex)
      const riseErrors = listPathErrors(points, tap.points, 'height', 0, apexTick)
      return [getApex(points) - apex, ...riseErrors.map((error) => TAP_PATH_WEIGHT * error)]
    })
  const holdOptions = jumpFit.changes.apexSpeed ? [true, false] : [true]
  const fitWith = (start: Changes, variableHeight: KinematicValues['variableHeight']) =>
    selectFit(
      holdOptions.map((apexNeedsHold) => {
        const fixed = { ...jumpFit.changes, variableHeight, apexNeedsHold, releaseRiseGravity: 1 }
        return estimate.fitValues(start, fixed, getResiduals)
      }),
    )
  if (jumpFit.changes.variableHeight === 'sustain') return fitWith({}, 'sustain')
  const heightRatio = Math.min(...taps.map((tap) => getApex(tap.points))) / fullHeight
  if (heightRatio > 0.98) return fitWith({}, 'off')
  const cutFactor = 0.8 * Math.sqrt(heightRatio)
  const fits = [
    fitWith({ cutFactor }, 'cut'),
    fitWith({ releaseSpeed: cutFactor * jumpFit.changes.jumpSpeed! }, 'clamp'),
  ]
  if (estimate.getScriptValue('variableHeight') === 'clamp') fits.reverse()
  return selectFit([...fits, fitWith({ releaseRiseGravity: 1 / heightRatio }, 'off')])
}

const countDigits = ({ changes }: Fit) => String(changes.jumpSpeed).replace(/0+$/, '').length

/** Measures the jump from rest, its release and the fall. Returns a full jump and a tap, each up to its landing. */
export async function measureJump(course: TestCourse, estimate: Estimate): Promise<{ jump: Trial; tap: Trial }> {
  const jump = await recordJump(course, JUMP, true)
  const held = await recordJump(course, JUMP, false)
  const released = await recordJump(course, 0, false)
  const riseTicks = jump.trial.listSpeeds('height', jump.launch.tick).findIndex((speed) => speed <= 0)
  const taps: Trial[] = []
  for (const fraction of TAP_FRACTIONS) taps.push(await recordTap(course, held, Math.ceil(fraction * riseTicks)))

  const [heldFall, releasedFall] = [held, released].map(({ trial }) => describeFall(trial))
  const isGliding = heldFall.terminalVelocity > 0 && heldFall.finalSpeed < 0.9 * releasedFall.finalSpeed
  // The gentler fall goes further, so it decides what is reachable.
  const isReleasedFallUsed = isGliding || releasedFall.gravity < DISTINCT_RATIO * heldFall.gravity
  const { terminalVelocity } = isReleasedFallUsed ? releasedFall : heldFall
  estimate.setValues({
    terminalVelocity: estimate.simplifyNumber('terminalVelocity', terminalVelocity, SPEED_NOISE / 5),
  })
  const fallRatio = releasedFall.gravity / heldFall.gravity
  const releaseFallGravity = !isGliding && DISTINCT_RATIO * fallRatio > 1 ? fallRatio : 1
  estimate.setValues({ releaseFallGravity: estimate.simplifyNumber('releaseFallGravity', releaseFallGravity, 0.002) })
  if (isGliding) estimate.markUnmodelled('terminalVelocity', 'holding jump slows the fall')

  const fits = listIntegrationOrders(held, estimate)
    .map((integration) => fitFullJump(estimate, isReleasedFallUsed ? released : held, integration))
    .sort((a, b) => countDigits(a) - countDigits(b))
  const releaseFits = fits.map((fit) => fitRelease(estimate, fit, taps, jump.launch.height))
  const releaseFit = selectFit(releaseFits)
  estimate.setFit(releaseFit)
  estimate.setFit(fits[releaseFits.indexOf(releaseFit)])

  // The height decides more verdicts than any other point of the curve.
  const heightError = getApex(replayInputs(estimate.createProfile(), jump.trial)) - jump.launch.height
  if (Math.abs(heightError) > 2 * POSITION_NOISE)
    estimate.setValues({ jumpSpeed: fitLaunchSpeed(estimate, jump.launch.height, 'jumpSpeed') }, 'fitted to the height')
  return { jump: jump.trial, tap: taps[0] }
}
