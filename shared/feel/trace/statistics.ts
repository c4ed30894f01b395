/** The median absolute third difference of unit Gaussian noise. Its variance is 1² + 3² + 3² + 1² = 20. */
const MEDIAN_OF_UNIT_NOISE = 0.6745 * Math.sqrt(20)

const getMean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length
export const getMedian = (values: number[]): number => Float64Array.from(values).sort()[values.length >> 1] ?? 0
export const getRootMeanSquare = (values: number[]): number => Math.sqrt(getMean(values.map((value) => value * value)))
export const getMaximum = (values: number[]): number => values.reduce((max, value) => Math.max(max, value), -Infinity)
export const getValueRange = (values: number[]): number =>
  getMaximum(values) + getMaximum(values.map((value) => -value))

export function subtractMean(values: number[]): number[] {
  const mean = getMean(values)
  return values.map((value) => value - mean)
}

/**
 * Estimates the standard deviation of the noise in `values` from their third differences, which are 0 for a parabola.
 */
export function estimateNoise(values: number[]): number {
  const thirdDifferences = values
    .slice(3)
    .map((value, index) => Math.abs(value - 3 * values[index + 2] + 3 * values[index + 1] - values[index]))
  return getMedian(thirdDifferences) / MEDIAN_OF_UNIT_NOISE
}

/** Fits a least-squares line, and returns its slope and RMS residual. */
export function fitLine(xs: number[], ys: number[]): { slope: number; rmsResidual: number } {
  const [dx, dy] = [xs, ys].map(subtractMean)
  const slope = getMean(dx.map((x, index) => x * dy[index])) / getMean(dx.map((x) => x * x))
  return { slope, rmsResidual: getRootMeanSquare(dy.map((y, index) => y - slope * dx[index])) }
}
