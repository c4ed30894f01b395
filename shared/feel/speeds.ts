import { LEFT, RIGHT, RUN } from '../physics/buttons'
import type { Profile } from '../physics/profile'
import { formatNumber } from './number-format'
import { FlatGround, type MeasurementConditions } from './flat-ground'

export const GROUND_MANOEUVRES = { runUp: 'Run-up', stop: 'Stop', turn: 'Turn' } as const
export type GroundManoeuvre = keyof typeof GROUND_MANOEUVRES

export interface SpeedCurve {
  /** The number of ticks until the speed is constant. */
  ticks: number
  distanceTiles: number
  /** The speed before the first tick and after each, in the model's unit, positive in the initial direction. */
  speeds: number[]
}

export type SpeedCurves = Record<'right' | 'left', Record<GroundManoeuvre, SpeedCurve>>

/**
 * Measures acceleration from rest, stopping from top speed and reversal from top speed, on the ground with run held.
 */
export function measureSpeeds(profile: Profile, conditions?: MeasurementConditions): SpeedCurves {
  const ground = new FlatGround(profile, conditions)
  function measureDirection(
    forwardButton: number,
    reverseButton: number,
    sign: number,
  ): Record<GroundManoeuvre, SpeedCurve> {
    function measureCurve(initialButtons: number, buttons: number): SpeedCurve {
      const player = ground.createRunningPlayer(initialButtons)
      // Adding 0 converts -0 to 0.
      const speeds = [player.vx, ...ground.runToSteadySpeed(player, buttons)].map((vx) => vx * sign + 0)
      // The distance of a turn is its overshoot in the initial direction.
      const forwardSum = speeds.slice(1).reduce((sum, speed) => sum + Math.max(0, speed), 0)
      return { ticks: speeds.length - 1, distanceTiles: forwardSum / ground.traits.vxPerStep / ground.tile, speeds }
    }
    return {
      runUp: measureCurve(0, forwardButton | RUN),
      stop: measureCurve(forwardButton | RUN, 0),
      turn: measureCurve(forwardButton | RUN, reverseButton | RUN),
    }
  }
  return { right: measureDirection(RIGHT, LEFT, 1), left: measureDirection(LEFT, RIGHT, -1) }
}

/** Returns table rows of a label, and the ticks and tiles of the manoeuvre to the right and to the left. */
export function formatSpeedRows({ right, left }: SpeedCurves): string[][] {
  return Object.entries(GROUND_MANOEUVRES).map(([key, label]) => [
    label,
    ...[right, left]
      .map((curves) => curves[key as GroundManoeuvre])
      .flatMap(({ ticks, distanceTiles }) => [String(ticks), formatNumber(distanceTiles, 3)]),
  ])
}
