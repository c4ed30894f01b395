import { getSegmentDistance, type Vertex } from '../level/polygon'
import { KinematicRules } from '../physics/models/kinematic-rules'
import type { KinematicValues } from '../physics/models/kinematic-parameters'
import type { Profile } from '../physics/profile'
import { FlatGround } from './flat-ground'
import { getMaximum } from './trace/statistics'

// Compares a game's motion with a profile's. Lengths are in pixels.

/** A profile that is further than this from the game in any move does not describe it, and rules nothing out. */
export const MAX_MODEL_ERROR = 1

/** The feet, from the start of a move. `height` increases upward. */
export interface PathPoint {
  x: number
  height: number
}

/** A move from rest on flat ground. Tick `i` holds `inputs[i]`, and leads to `points[i + 1]`. */
export interface RecordedMove {
  inputs: readonly number[]
  points: readonly PathPoint[]
  /** The first tick without a floor. */
  floorRemovalTick: number
}

/** The path of `profile`, with each change of input delayed by up to `maxDelayTicks`, as best matches the game. */
function replayWithLatency(profile: Profile, move: RecordedMove, maxDelayTicks: number): PathPoint[] {
  const { inputs, points, floorRemovalTick } = move
  const ground = new FlatGround(profile)
  const path: PathPoint[] = [{ x: 0, height: 0 }]
  let startPlayer = ground.createStandingPlayer()

  function replayPhase(fromTick: number, toTick: number, delayTicks: number) {
    const player = startPlayer.clone()
    const offsetX = points[fromTick].x - player.x
    const phasePoints: PathPoint[] = []
    let squaredError = 0
    for (let tick = fromTick; tick < toTick; tick++) {
      ground.world.hasFloor = tick < floorRemovalTick
      ground.step(player, tick < fromTick + delayTicks ? (inputs[fromTick - 1] ?? 0) : inputs[tick])
      const height = ground.getFeetHeight(player)
      phasePoints.push({ x: player.x, height })
      squaredError += (player.x + offsetX - points[tick + 1].x) ** 2 + (height - points[tick + 1].height) ** 2
    }
    return { player, phasePoints, squaredError }
  }

  for (let fromTick = 0, toTick = 1; fromTick < inputs.length; fromTick = toTick) {
    while (toTick < inputs.length && inputs[toTick] === inputs[fromTick]) toTick++
    const length = Math.min(maxDelayTicks + 1, toTick - fromTick)
    const replays = Array.from({ length }, (_, delayTicks) => replayPhase(fromTick, toTick, delayTicks))
    const best = replays.reduce((a, b) => (b.squaredError < a.squaredError ? b : a))
    path.push(...best.phasePoints)
    startPlayer = best.player
  }
  return path
}

/**
 * The largest distance, from `fromTick` on, between the game's player and the path of `profile` within a tick of the
 * same time. A delay of up to `maxDelayTicks` in the game's response is no error, since an earlier press cancels it.
 */
export function getPathError(profile: Profile, move: RecordedMove, fromTick: number, maxDelayTicks: number): number {
  const path = replayWithLatency(profile, move, maxDelayTicks)
  const offsetX = path[fromTick].x - move.points[fromTick].x
  const vertices = path.map(({ x, height }): Vertex => [x, height])
  const errors = move.points.slice(fromTick + 1, -1).map(({ x, height }, index) => {
    const [previous, current, next] = vertices.slice(fromTick + index, fromTick + index + 3)
    const point = { x: x + offsetX, y: height }
    return Math.min(getSegmentDistance(previous, current, point), getSegmentDistance(current, next, point))
  })
  return getMaximum([0, ...errors])
}

export const createRules = ({ values }: Profile): KinematicRules =>
  new KinematicRules(values as KinematicValues, Number(values.tickRate))

/** The game's horizontal speed on each tick while `direction` is held, after a tick at `initialSpeed`. */
export interface SpeedRamp {
  initialSpeed: number
  speeds: readonly number[]
  direction: number
  isGrounded: boolean
}

/** The largest difference in position between `ramp` and `rules`, whose steering starts after `lockTicks`. */
export function getSteeringError(rules: KinematicRules, ramp: SpeedRamp, lockTicks = 0): number {
  let [vx, error, maxError] = [ramp.initialSpeed, 0, 0]
  for (const [tick, speed] of ramp.speeds.entries()) {
    const vxBefore = vx
    if (tick >= lockTicks) vx = rules.getSteeredSpeed(vx, ramp.direction, rules.values.topSpeed, ramp.isGrounded)
    error += (rules.getEffectiveSpeed(vxBefore, vx) - speed) / rules.tickRate
    maxError = Math.max(maxError, Math.abs(error))
  }
  return maxError
}

/** The steering lock that best explains `speeds`, from the launch of a wall jump that steers back to a wall on its right. */
export function fitSteeringLock(rules: KinematicRules, speeds: readonly number[]) {
  let x = 0
  const returnIndex = speeds.findIndex((speed) => {
    x += speed / rules.tickRate
    return x > -MAX_MODEL_ERROR && speed > 0
  })
  const laterSpeeds = speeds.slice(1, returnIndex < 0 ? undefined : returnIndex)
  const ramp = { initialSpeed: speeds[0], speeds: laterSpeeds, direction: 1, isGrounded: false }
  const errors = Array.from({ length: laterSpeeds.length + 1 }, (_, ticks) => getSteeringError(rules, ramp, ticks))
  const error = Math.min(...errors)
  return { lockTicks: errors.indexOf(error), error }
}
