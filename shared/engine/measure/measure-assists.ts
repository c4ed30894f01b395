import { MAX_MODEL_ERROR } from '../../feel/model-error'
import { JUMP, RIGHT } from '../../physics/buttons'
import type { Estimate } from './estimate'
import { finishFlight, fitLaunchSpeed, MAX_AIR_JUMPS, MAX_RISE_SECONDS, MIN_RISE_SPEED, spendJumps } from './launches'
import { runToSteadySpeed } from './measure-running'
import { WALL_X, type TestCourse } from './test-course'
import type { Trial } from './trial'

/** The kinematic model's limit on the coyote time and the jump buffer. */
const MAX_TIMER_TICKS = 30
const MAX_APPROACH_SECONDS = 8
/** A buffered jump starts within this many ticks of the landing. */
const BUFFER_RESPONSE_TICKS = 4

/** The last result of `probe` over the integers from `min` to `max`, given that it is null from some integer on. */
async function findLastResult<Result>(min: number, max: number, probe: (index: number) => Promise<Result | null>) {
  let result = await probe(min)
  let [low, high] = [min, result === null ? min : max]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    const middleResult = await probe(middle)
    if (middleResult === null) high = middle - 1
    else [low, result] = [middle, middleResult]
  }
  return result
}

export async function measureAirJumps(course: TestCourse, estimate: Estimate): Promise<void> {
  const [, ...airLaunches] = await course.runTrial('flat', spendJumps)
  estimate.setValues({ airJumps: airLaunches.length })
  if (airLaunches.length === 0) return
  const height = Math.max(...airLaunches.map((launch) => launch.height))
  estimate.setValues({ airJumpFactor: fitLaunchSpeed(estimate, height, 'airJumpFactor', estimate.values.jumpSpeed) })
  if (airLaunches.length > MAX_AIR_JUMPS) return estimate.markUnmodelled('airJumps', 'air jumps have no limit')
  await course.runTrial('flat', async (trial) => {
    await runToSteadySpeed(trial, RIGHT)
    const [groundLaunch] = await spendJumps(trial, RIGHT, airLaunches.length + 1)
    if (!groundLaunch) return
    await finishFlight(trial, RIGHT)
    estimate.checkPath('airJumps', 'a running air jump', trial, groundLaunch)
  })
}

export async function measureCoyoteTime(course: TestCourse, estimate: Estimate, latencyTicks: number): Promise<void> {
  const { airJumps, bodyWidth } = estimate.values
  const approachLedge = (trial: Trial) => trial.moveToX(WALL_X - bodyWidth)
  const ledgeTick = await course.runTrial('ledge', async (trial) => {
    await approachLedge(trial)
    await trial.holdUntil(RIGHT, MAX_APPROACH_SECONDS, () => !trial.isOnFloor, 1)
    return trial.tickCount
  })
  /** A ground jump differs from an air jump in that it leaves every air jump. */
  const probe = (coyoteTicks: number) =>
    course.runTrial('ledge', async (trial) => {
      const pressTick = ledgeTick + coyoteTicks - 1 - latencyTicks
      await approachLedge(trial)
      await trial.hold(RIGHT, Math.min(pressTick, ledgeTick))
      // The player stays over the pit, and is kept from falling into it.
      if (pressTick >= ledgeTick) trial.removeFloor()
      await trial.hold(RIGHT, pressTick - trial.tickCount)
      const launches = await spendJumps(trial, RIGHT, airJumps + 1)
      return launches.length > airJumps ? { coyoteTicks, drop: -trial.points[launches[0].tick].height } : null
    })
  const { coyoteTicks = 0, drop = 0 } = (await findLastResult(1, MAX_TIMER_TICKS + 1, probe)) ?? {}
  estimate.setValues({ coyoteTicks })
  const { gravity, fallMultiplier, tickRate, terminalVelocity } = estimate.values
  const seconds = Math.max(0, coyoteTicks - 1) / tickRate
  const minDrop = Math.min(0.5 * gravity * fallMultiplier * seconds, (terminalVelocity || Infinity) / 2) * seconds
  if (coyoteTicks > MAX_TIMER_TICKS)
    estimate.markUnmodelled('coyoteTicks', 'the first jump is still allowed long after a ledge')
  else if (minDrop - drop > MAX_MODEL_ERROR)
    estimate.markUnmodelled('coyoteTicks', 'the player does not fall during the coyote time')
}

/** Measures the jump buffer, and the delay between a landing and the next jump. */
export async function measureJumpBuffer(course: TestCourse, estimate: Estimate, latencyTicks: number): Promise<void> {
  const { airJumps, gravity, fallMultiplier, releaseFallGravity, terminalVelocity, tickRate } = estimate.values
  const fallGravity = gravity * fallMultiplier * releaseFallGravity
  const seconds = (MAX_TIMER_TICKS + 2 * BUFFER_RESPONSE_TICKS + latencyTicks) / tickRate
  const altitude = Math.min(0.5 * fallGravity * seconds, terminalVelocity || Infinity) * seconds
  const startFall = async (trial: Trial) => {
    await spendJumps(trial, 0, airJumps + 1)
    await trial.dropFrom(altitude)
    return trial.tickCount
  }
  const fallTicks = await course.runTrial('flat', async (trial) => {
    const dropTick = await startFall(trial)
    await trial.holdUntilLanding(0, 2 * seconds + MAX_RISE_SECONDS)
    return trial.tickCount - dropTick
  })
  /** Presses jump for a launch `earlyTicks` before the first tick on the ground. Returns the ticks on the ground, or -1. */
  const jumpOnLanding = (earlyTicks: number) =>
    course.runTrial('flat', async (trial) => {
      const landingTick = (await startFall(trial)) + fallTicks
      await trial.hold(0, Math.max(0, fallTicks - earlyTicks - latencyTicks))
      const endTick = landingTick + Math.max(0, -earlyTicks) + latencyTicks + BUFFER_RESPONSE_TICKS
      await trial.hold(JUMP, endTick - trial.tickCount)
      return trial.listSpeeds('height', landingTick).findIndex((speed) => speed > MIN_RISE_SPEED)
    })
  let landingTicks = -1
  for (let lateTicks = 0; landingTicks < 0 && lateTicks <= MAX_TIMER_TICKS; lateTicks++)
    landingTicks = await jumpOnLanding(-lateTicks)
  estimate.setValues({ landingTicks })
  if (landingTicks < 0) estimate.markUnmodelled('landingTicks', 'no jump follows a landing')

  const probe = async (bufferTicks: number) => ((await jumpOnLanding(bufferTicks)) < 0 ? null : bufferTicks)
  const bufferTicks = (await findLastResult(1, MAX_TIMER_TICKS + 1, probe)) ?? 0
  if (bufferTicks <= MAX_TIMER_TICKS) estimate.setValues({ bufferTicks })
  else estimate.setValues({ bufferTicks: 0 }, 'a held button jumps on landing, as a new press does here')
}
