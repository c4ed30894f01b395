/** The coordinates of each tick, in pixels. */
export type Samples = readonly (readonly number[])[]

/** In pixels, between the first and the last cycle. */
const MAX_DRIFT = 1

const getDistance = (a: readonly number[], b: readonly number[]) =>
  a.reduce((distance, value, axis) => Math.max(distance, Math.abs(value - b[axis])), 0)

/** The change between each two consecutive `samples`, on the axis where it is largest. */
export const listSteps = (samples: Samples): number[] =>
  samples.slice(1).map((sample, tick) => getDistance(sample, samples[tick]))

/** The largest distance between ticks `period` apart. It stops early above `limit`. */
function getPeriodError(samples: Samples, period: number, limit: number): number {
  let error = 0
  for (let tick = period; tick < samples.length && error <= limit; tick++)
    error = Math.max(error, getDistance(samples[tick], samples[tick - period]))
  return error
}

/** Whether the last cycle is displaced from the first. A slow drift is too small to show within one period. */
function hasDrift(samples: Samples, period: number): boolean {
  return samples[0].some((_, axis) => {
    const [first, last] = [samples.slice(0, period), samples.slice(-period)].map((cycle) =>
      cycle.map((sample) => sample[axis]),
    )
    const meanShift = first.reduce((sum, value, tick) => sum + last[tick] - value, 0) / period
    // A period that is rounded to ticks counts one position too many or too few.
    const roundingError = (Math.max(...first) - Math.min(...first)) / period
    return Math.abs(meanShift) > MAX_DRIFT + roundingError
  })
}

/** The shortest period from `minPeriod` ticks that `samples` repeat at least twice, to within `tolerance` pixels. */
export function findPeriod(samples: Samples, tolerance: number, minPeriod = 2): number | undefined {
  for (let period = minPeriod; 2 * period <= samples.length; period++) {
    const error = getPeriodError(samples, period, tolerance)
    if (error > tolerance || getPeriodError(samples, period + 1, error) < error) continue
    if (!hasDrift(samples, period)) return period
  }
  return undefined
}
