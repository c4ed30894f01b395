import { findPeriod, listSteps } from '../../formats/godot/find-period'
import type { Point } from '../../level/level'

/** In pixels. Two ticks with the same position differ by less, despite single precision. */
const EXACT_TOLERANCE = 0.05
/** A period that is no whole number of ticks is off by at most this fraction of a tick's motion. */
const MAX_PHASE_ERROR = 0.55
/** A body that is synchronised with the physics starts each leg of a tween from up to a tick earlier. */
const MAX_APPROXIMATE_PHASE_ERROR = 2
/** Faster ticks may be teleports, which say nothing about the speed. */
const SPEED_PERCENTILE = 0.9
/** The fraction of the observation that may pass before the motion becomes periodic. */
const MAX_TRANSIENT_FRACTION = 0.25

export interface Loop {
  /** One position for each tick of the period, from tick 0. */
  positions: Point[]
  /** It starts late, or its cycles differ slightly. */
  isApproximate: boolean
}

const getDistance = (a: Point, b: Point) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y))

export const isStationary = (positions: readonly Point[]): boolean =>
  positions.every((position) => getDistance(position, positions[0]) <= EXACT_TOLERANCE)

function findLoopPeriod(positions: readonly Point[], maxPhaseError: number): number | undefined {
  const samples = positions.map(({ x, y }) => [x, y])
  const speeds = listSteps(samples)
    .filter(Boolean)
    .sort((a, b) => a - b)
  const typicalSpeed = speeds[Math.floor(speeds.length * SPEED_PERCENTILE)] ?? 0
  return findPeriod(samples, EXACT_TOLERANCE + maxPhaseError * typicalSpeed)
}

/** Finds the loop in one position for each tick. The ticks before `settleTick` are ignored. */
export function findLoop(positions: readonly Point[], settleTick: number): Loop | undefined {
  for (const isApproximate of [false, true]) {
    const firstTick = isApproximate ? Math.floor(positions.length * MAX_TRANSIENT_FRACTION) : settleTick
    const steadyPositions = positions.slice(firstTick)
    const maxPhaseError = isApproximate ? MAX_APPROXIMATE_PHASE_ERROR : MAX_PHASE_ERROR
    const period = isStationary(steadyPositions) ? undefined : findLoopPeriod(steadyPositions, maxPhaseError)
    if (!period) continue
    const phase = (period - (firstTick % period)) % period
    const loop = Array.from({ length: period }, (_, tick) => steadyPositions[(tick + phase) % period])
    return { positions: loop, isApproximate }
  }
  return undefined
}
