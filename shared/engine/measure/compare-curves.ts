import type { PathPoint } from '../../feel/model-error'
import { getMaximum } from '../../feel/trace/statistics'
import { JUMP, parseInputs } from '../../physics/buttons'
import type { CurveName, MeasuredCurve, PlayerMeasurement } from '../../physics/player-measurement'
import type { Profile } from '../../physics/profile'
import { replayInputs } from './replay'
import { getApex } from './trial'

export interface CurveComparison {
  /** Both have one point for each tick, from the start of the move. */
  game: PathPoint[]
  profile: PathPoint[]
  /** The largest distance between the two on any tick, in pixels. */
  maxError: number
}

export interface QuantityComparison {
  label: string
  unit: 'px' | 'px/s'
  game: number
  profile: number
}

export interface MeasurementComparison {
  curves: Partial<Record<CurveName, CurveComparison>>
  quantities: QuantityComparison[]
}

const SPEED_WINDOW_TICKS = 15

function compareCurve(profile: Profile, curve: MeasuredCurve): CurveComparison {
  const inputs = parseInputs(curve.inputs)
  const gamePoints = [{ x: 0, height: 0 }, ...curve.x.map((x, tick) => ({ x, height: curve.height[tick] ?? 0 }))]
  const jumpTick = inputs.findIndex((buttons) => (buttons & JUMP) !== 0)
  // A jump is followed to the profile's own landing, which may be later than the game's.
  const extension = jumpTick < 0 ? [] : Array<number>(inputs.length).fill(inputs.at(-1)!)
  const profilePoints = replayInputs(profile, { inputs: [...inputs, ...extension] })
  const [game, simulated] = [gamePoints, profilePoints].map((points) => {
    const movePoints = points.slice(Math.max(0, Math.min(jumpTick, points.length - 1)))
    return movePoints.map(({ x, height }) => ({ x: x - movePoints[0].x, height }))
  })
  const errors = game
    .slice(0, simulated.length)
    .map(({ x, height }, tick) => Math.hypot(x - simulated[tick].x, height - simulated[tick].height))
  const landingIndex = jumpTick < 0 ? -1 : simulated.findIndex(({ height }, tick) => tick > 1 && height <= 0)
  return {
    game,
    profile: landingIndex < 0 ? simulated : simulated.slice(0, landingIndex + 1),
    maxError: getMaximum(errors),
  }
}

function getTopSpeed(points: PathPoint[], tickRate: number): number {
  const distances = points.slice(SPEED_WINDOW_TICKS).map(({ x }, tick) => x - points[tick].x)
  return (getMaximum(distances) * tickRate) / SPEED_WINDOW_TICKS
}

/** Replays the inputs of each measured curve with `profile`, which must be in pixels. */
export function compareWithMeasurement(profile: Profile, measurement: PlayerMeasurement): MeasurementComparison {
  const curves: MeasurementComparison['curves'] = {}
  for (const curve of measurement.curves) curves[curve.name] = compareCurve(profile, curve)
  const tickRate = Number(profile.values.tickRate)
  const compareQuantity = (name: CurveName, label: string, getValue: (points: PathPoint[]) => number) => {
    const curve = curves[name]
    const unit: QuantityComparison['unit'] = name === 'run' ? 'px/s' : 'px'
    return curve ? [{ label, unit, game: getValue(curve.game), profile: getValue(curve.profile) }] : []
  }
  return {
    curves,
    quantities: [
      ...compareQuantity('jump', 'Jump height', getApex),
      ...compareQuantity('tap', 'Tap height', getApex),
      ...compareQuantity('runningJump', 'Jump distance', (points) => points.at(-1)!.x),
      ...compareQuantity('run', 'Top speed', (points) => getTopSpeed(points, tickRate)),
    ],
  }
}
