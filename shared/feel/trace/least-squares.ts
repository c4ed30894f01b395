import { clamp } from '../../numbers'
import { getRootMeanSquare } from './statistics'

export interface LeastSquaresSolution {
  unknowns: number[]
  /** The root mean square of the residuals. */
  rmsError: number
  /** The standard error of each unknown. It is very large for one that the data do not constrain. */
  standardErrors: number[]
}

const DIFFERENCE_STEP = 1e-5
const MAX_ITERATIONS = 40
/** The maximum change of an unknown in one iteration. */
const MAX_STEP = 0.5
const DAMPING = { min: 1e-6, max: 1e3, factor: 10 }
/** Added to the diagonal, so that the normal matrix is never singular. */
const REGULARISATION = 1e-12
/** The iteration stops unless the cost falls below `ratio` times the previous cost, minus `absolute`. */
const CONVERGENCE = { ratio: 0.9999, absolute: 1e-14 }
const MIN_RMS_ERROR = 1e-5

const computeDotProduct = (a: number[], b: number[]) => a.reduce((sum, value, position) => sum + value * b[position], 0)

/** Gauss-Jordan elimination. The matrices here are positive definite, so it needs no pivoting. */
function solveLinear(matrix: number[][], rightHandSide: number[]): number[] {
  const rows = matrix.map((row, position) => [...row, rightHandSide[position]])
  rows.forEach((pivot, column) => {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[column] / pivot[column]
      pivot.forEach((value, position) => (row[position] -= factor * value))
    }
  })
  return rows.map((row, position) => row[rows.length] / row[position])
}

/** Levenberg-Marquardt, for a few unknowns of about unit size. */
export function solveLeastSquares(
  start: number[],
  getResiduals: (unknowns: number[]) => number[],
): LeastSquaresSolution {
  let unknowns = start
  let residuals = getResiduals(unknowns)
  let jacobian: number[][] = []
  const createNormalMatrix = (damping: number) =>
    jacobian.map((a, row) =>
      jacobian.map((b, column) =>
        row === column ? computeDotProduct(a, a) * (1 + damping) + REGULARISATION : computeDotProduct(a, b),
      ),
    )

  function estimateDerivative(index: number): number[] {
    const [forward, backward] = [DIFFERENCE_STEP, -DIFFERENCE_STEP].map((delta) =>
      getResiduals(unknowns.map((value, position) => (position === index ? value + delta : value))).map(
        (residual, position) => (residual - residuals[position]) / delta,
      ),
    )
    // The residuals have discontinuities. The smaller one-sided difference is unlikely to span one.
    return computeDotProduct(forward, forward) <= computeDotProduct(backward, backward) ? forward : backward
  }

  /** Applies the least damped step that reduces the cost, and returns whether the reduction was significant. */
  function applyDampedStep(): boolean {
    const gradient = jacobian.map((derivative) => -computeDotProduct(derivative, residuals))
    const previousCost = computeDotProduct(residuals, residuals)
    for (let damping = DAMPING.min; damping < DAMPING.max; damping *= DAMPING.factor) {
      const step = solveLinear(createNormalMatrix(damping), gradient)
      const next = unknowns.map((value, position) => value + clamp(step[position], -MAX_STEP, MAX_STEP))
      const nextResiduals = getResiduals(next)
      const cost = computeDotProduct(nextResiduals, nextResiduals)
      if (!(cost < previousCost)) continue
      unknowns = next
      residuals = nextResiduals
      return cost < previousCost * CONVERGENCE.ratio - CONVERGENCE.absolute
    }
    return false
  }

  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    jacobian = unknowns.map((_, index) => estimateDerivative(index))
    if (!applyDampedStep()) break
  }
  const rmsError = getRootMeanSquare(residuals)
  const standardErrors = unknowns.map((_, index) => {
    const unitVector = unknowns.map((_, position) => Number(position === index))
    const unitVariance = Math.abs(solveLinear(createNormalMatrix(0), unitVector)[index])
    // MIN_RMS_ERROR accounts for the finite precision of a noise-free recording.
    return Math.max(rmsError, MIN_RMS_ERROR) * Math.sqrt(unitVariance)
  })
  return { unknowns, rmsError, standardErrors }
}
