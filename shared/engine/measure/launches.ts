import { JUMP } from '../../physics/buttons'
import { POSITION_NOISE, type Estimate } from './estimate'
import { replayInputs } from './replay'
import { getApex, type Trial } from './trial'

/** A game may act on a press this much later, after a change of state or an animation. */
export const MAX_LATENCY_SECONDS = 0.25
export const MAX_RISE_SECONDS = 4
/** The kinematic model's limit. */
export const MAX_AIR_JUMPS = 5
/** In pixels per second. A slower rise is the engine's depenetration. */
export const MIN_RISE_SPEED = 12
const RELEASE_TICKS = 2
const FALL_SECONDS = 1

export interface Launch {
  pressTick: number
  /** The first tick that moves up. */
  tick: number
  /** From the position before `tick` to the apex. */
  height: number
}

/** Holds jump and `otherButtons` up to the apex, and returns the launch, or null if none follows the press. */
export async function pressJump(trial: Trial, otherButtons = 0, laterButtons = otherButtons): Promise<Launch | null> {
  const pressTick = trial.tickCount
  const speedBefore = pressTick > 0 ? Math.max(0, trial.getSpeed('height')) : 0
  const findLaunchIndex = () =>
    trial.listSpeeds('height', pressTick).findIndex((speed) => speed > speedBefore + MIN_RISE_SPEED)
  if (!(await trial.holdUntil(JUMP | otherButtons, MAX_LATENCY_SECONDS, () => findLaunchIndex() >= 0, 2))) return null
  const tick = pressTick + findLaunchIndex()
  await trial.holdUntil(JUMP | laterButtons, MAX_RISE_SECONDS, () => trial.getSpeed('height') <= 0)
  trial.delayInputChange(pressTick, tick - pressTick)
  return { pressTick, tick, height: getApex(trial.points.slice(tick)) - trial.points[tick].height }
}

/** Jumps, and again after each apex, until a press has no effect or there are `maxCount` launches. Removes the floor. */
export async function spendJumps(trial: Trial, otherButtons = 0, maxCount = MAX_AIR_JUMPS + 2): Promise<Launch[]> {
  const launches: Launch[] = []
  while (launches.length < maxCount) {
    const launch = await pressJump(trial, otherButtons)
    trial.removeFloor()
    if (!launch) break
    launches.push(launch)
    await trial.hold(otherButtons, RELEASE_TICKS)
  }
  return launches
}

/** Removes the floor, and holds `buttons` through the rest of the rise and `FALL_SECONDS` of the fall. */
export async function finishFlight(trial: Trial, buttons: number): Promise<void> {
  trial.removeFloor()
  await trial.holdUntil(buttons, MAX_RISE_SECONDS, () => trial.getSpeed('height') <= 0)
  await trial.hold(buttons, trial.toTicks(FALL_SECONDS))
}

/** The launch speed with which a held jump of the estimate rises by `height`. It is returned as `name`, in units of `unitSpeed`. */
export function fitLaunchSpeed(
  estimate: Estimate,
  height: number,
  name: 'jumpSpeed' | 'airJumpFactor' | 'wallJumpSpeedY',
  unitSpeed = 1,
): number {
  const { gravity, tickRate } = estimate.values
  const inputs = new Uint8Array(MAX_RISE_SECONDS * tickRate).fill(JUMP)
  const getHeight = (jumpSpeed: number) => getApex(replayInputs(estimate.createProfile({ jumpSpeed }), { inputs }))
  // The height increases with the speed, and no order of integration loses more than one tick of gravity.
  let [low, high] = [0, 2 * (Math.sqrt(2 * gravity * height) + gravity / tickRate)]
  while (high - low > 1e-4) {
    const middle = (low + high) / 2
    if (getHeight(middle) < height) low = middle
    else high = middle
  }
  const tolerance = (POSITION_NOISE * high) / (2 * height)
  return estimate.simplifyNumber(name, high / unitSpeed, tolerance / unitSpeed)
}
