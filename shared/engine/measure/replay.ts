import { FlatGround } from '../../feel/flat-ground'
import type { PathPoint } from '../../feel/model-error'
import type { Profile } from '../../physics/profile'

interface ReplayedInputs {
  inputs: ArrayLike<number>
  floorRemovalTick?: number
}

/** The path of `profile` from rest on flat ground, indexed like `Trial.points`. */
export function replayInputs(profile: Profile, { inputs, floorRemovalTick = Infinity }: ReplayedInputs): PathPoint[] {
  const ground = new FlatGround(profile)
  const player = ground.createStandingPlayer()
  const points = [{ x: 0, height: 0 }]
  for (let tick = 0; tick < inputs.length; tick++) {
    ground.world.hasFloor = tick < floorRemovalTick
    ground.step(player, inputs[tick])
    points.push({ x: player.x, height: ground.getFeetHeight(player) })
  }
  return points
}

/** For each point from `fromTick` to `toTick`, the difference between two paths in their displacement since `fromTick`. */
export function listPathErrors(
  actual: readonly PathPoint[],
  expected: readonly PathPoint[],
  axis: keyof PathPoint,
  fromTick = 0,
  toTick = expected.length - 1,
): number[] {
  const offset = actual[fromTick][axis] - expected[fromTick][axis]
  return expected
    .slice(fromTick, toTick + 1)
    .map((point, index) => actual[fromTick + index][axis] - point[axis] - offset)
}
