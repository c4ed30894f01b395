import type { Point } from '../../level/level'
import type { Player } from '../../physics/player'
import { clamp } from '../../numbers'
import type { AnalysisContext } from '../search/analysis-context'
import { getGroundY, placeOnGround, type Ground } from './ground'
import { HopFinder } from './hop-finder'
import type { Platform } from './platform'
import { findPressTicks, movePress } from './presses'
import type { TimingWindowEvaluator } from './timing-window-evaluator'

const RUN_UP_RESOLUTION_TILES = 0.25

/** Where a jump leaves its platform. All lengths are in cells. */
export interface TakeOff {
  /** The range of the body's centre over the window of the first press. */
  minX: number
  maxX: number
  /** The positions of the feet on the ground over that range. */
  points: Point[]
  /** The shortest run from rest after which the jump is possible. It never exceeds the platform. */
  runUpLength: number
}

/** Whether some jump from `restingState` reaches the landing without backing up. */
function* canJumpFrom(
  context: AnalysisContext,
  restingState: Player,
  evaluator: TimingWindowEvaluator,
): Generator<void, boolean> {
  const x = restingState.x / context.simulation.tile
  const feetY = (restingState.y + restingState.height) / context.simulation.tile
  const finder = new HopFinder(context, {
    startState: restingState,
    platform: { x0: x, x1: x, y0: feetY, y1: feetY },
    landing: evaluator.landing,
    targetWindowTicks: 1,
  })
  yield* finder.tryManoeuvres()
  return finder.hop !== null
}

/** The feet on `ground` while the body's centre is from `minX` to `maxX`. */
function listFeetPositions(ground: Ground, minX: number, maxX: number, halfWidth: number): Point[] {
  const innerXs = (ground.outline ?? []).map(({ x }) => x + halfWidth).filter((x) => x > minX && x < maxX)
  return [minX, ...innerXs, maxX].map((x) => ({ x, y: getGroundY(ground, x - halfWidth) }))
}

/** The take-off of `inputs`, or null if their first press is not a jump from `platform`, as a swimming stroke is not. */
export function* measureTakeOff(
  context: AnalysisContext,
  evaluator: TimingWindowEvaluator,
  inputs: readonly number[],
  platform: Platform,
): Generator<void, TakeOff | null> {
  const { simulation, bound } = context
  const { tile, world } = simulation
  const pressTick = findPressTicks(inputs).at(0)
  // The ground of a platform that moves is no fixed position.
  if (pressTick === undefined || platform.mover) return null

  const player = evaluator.startState.clone()
  const groundedPositions: number[] = []
  for (let tick = 0; tick <= pressTick && player.grounded; tick++) {
    groundedPositions.push(player.x / tile)
    simulation.step(player, inputs[tick])
  }
  if (pressTick - groundedPositions.length >= bound.trajectories.envelope.coyoteTicks) return null

  const { firstTick, lastTick } = evaluator.measurePressWindow(inputs, pressTick, { isExact: true })
  const approachInputs = movePress(inputs, pressTick, lastTick + 1)
  const firstState = evaluator.getStateAfter(approachInputs, firstTick)
  const lastState = evaluator.getStateAfter(approachInputs, lastTick)
  const centres = [simulation.getFeetPosition(firstState).x, simulation.getFeetPosition(lastState).x]

  const direction = Math.sign(lastState.vx)
  const edgeX = clamp(lastState.x / tile, platform.bounds.x0, platform.bounds.x1)
  const usedLength = groundedPositions.reduce((max, x) => Math.max(max, (edgeX - x) * direction), 0)
  const resolution = RUN_UP_RESOLUTION_TILES * world.cellsPerTile
  // Bisection, in units of `resolution`, between a run-up that fails and the one that `inputs` use.
  let failingSteps = -1
  let sufficientSteps = Math.ceil(usedLength / resolution)
  while (sufficientSteps - failingSteps > 1) {
    const steps = failingSteps < 0 ? 0 : (failingSteps + sufficientSteps) >> 1
    const restingState = evaluator.startState.clone()
    const x = edgeX - direction * steps * resolution
    if (platform.bounds.outline) placeOnGround(simulation, restingState, platform.bounds, x)
    else restingState.x = x * tile
    restingState.vx = 0
    restingState.heldButtons = 0
    if (yield* canJumpFrom(context, restingState, evaluator)) sufficientSteps = steps
    else failingSteps = steps
  }
  const runUpLength = Math.min(sufficientSteps * resolution, usedLength, platform.cellCount)
  const [minX, maxX] = [Math.min(...centres), Math.max(...centres)]
  const points = listFeetPositions(platform.bounds, minX, maxX, simulation.traits.width / tile / 2)
  return { minX, maxX, points, runUpLength }
}
