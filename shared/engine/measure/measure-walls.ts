import { createRules, fitSteeringLock } from '../../feel/model-error'
import { LEFT, RIGHT } from '../../physics/buttons'
import type { Estimate } from './estimate'
import { fitLaunchSpeed, MIN_RISE_SPEED, pressJump, spendJumps } from './launches'
import { WALL_X, type TestCourse } from './test-course'
import type { Trial } from './trial'

const WALL_GAP = 1
/** Longer than a usual coyote time, so that a jump at the wall is no jump from the ground. */
const CONTACT_SECONDS = 0.6
const SLIDE_SECONDS = 1
const SLIDE_WINDOW_SECONDS = 0.2
const PUSH_SECONDS = 1
/** In pixels per second. */
const SPEED_NOISE = 0.5

/** Leaves the player falling against the wall on its right, with no jump left. */
export async function fallAgainstWall(trial: Trial, { values }: Estimate): Promise<void> {
  await spendJumps(trial, 0, values.airJumps + 1)
  await trial.hold(0, 1)
  await trial.moveToX(WALL_X - values.bodyWidth / 2 - WALL_GAP)
  await trial.hold(RIGHT, trial.toTicks(CONTACT_SECONDS))
}

/** The downward speed at the end of `trial`. */
export const getSlideSpeed = (trial: Trial): number =>
  -trial.getSpeed('height', trial.tickCount - 1, trial.toTicks(SLIDE_WINDOW_SECONDS))

async function measureSlide(course: TestCourse, estimate: Estimate): Promise<void> {
  const recordFall = async (trial: Trial) => {
    await fallAgainstWall(trial, estimate)
    await trial.hold(RIGHT, trial.toTicks(SLIDE_SECONDS - CONTACT_SECONDS))
    return getSlideSpeed(trial)
  }
  const freeSpeed = await course.runTrial('flat', recordFall)
  const speed = await course.runTrial('wall', recordFall)
  const wallSlideSpeed = speed > 0.95 * freeSpeed ? 0 : Math.max(1, speed)
  estimate.setValues({ wallSlideSpeed: estimate.simplifyNumber('wallSlideSpeed', wallSlideSpeed, SPEED_NOISE / 5) })
  if (speed < -MIN_RISE_SPEED) estimate.markUnmodelled('wallSlideSpeed', 'the player climbs walls')
}

/** Jumps with `buttons` held, and then steers back towards the wall. */
function recordWallJump(course: TestCourse, estimate: Estimate, buttons: number) {
  return course.runTrial('wall', async (trial) => {
    await fallAgainstWall(trial, estimate)
    const launch = await pressJump(trial, buttons, RIGHT)
    if (!launch) return null
    await trial.hold(RIGHT, trial.toTicks(PUSH_SECONDS))
    return { height: launch.height, speeds: trial.listSpeeds('x', launch.tick) }
  })
}

/** Measures the wall slide and the wall jump. */
export async function measureWalls(course: TestCourse, estimate: Estimate): Promise<void> {
  await measureSlide(course, estimate)
  let jump = null
  for (const buttons of [RIGHT, 0, LEFT]) jump ??= await recordWallJump(course, estimate, buttons)
  if (!jump) return estimate.setValues({ wallJumpSpeedX: 0, wallJumpSpeedY: 0 })

  const { speeds, height } = jump
  // The first tick may only take the player off the wall's surface.
  const awaySpeeds = speeds.slice(speeds[1] < speeds[0] - SPEED_NOISE ? 1 : 0)
  const speed = -awaySpeeds[0] > SPEED_NOISE ? -awaySpeeds[0] : 0
  const { lockTicks, error } = fitSteeringLock(createRules(estimate.createProfile()), awaySpeeds)
  estimate.setValues({
    wallJumpSpeedY: fitLaunchSpeed(estimate, height, 'wallJumpSpeedY'),
    wallJumpSpeedX: estimate.simplifyNumber('wallJumpSpeedX', speed, SPEED_NOISE),
    wallJumpLockTicks: speed > 0 ? lockTicks : 0,
  })
  if (speed > 0) estimate.checkError('wallJumpSpeedX', 'a wall jump', error)
}
