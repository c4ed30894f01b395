import type { NumberParameter } from '../../physics/parameters'
import { getParameter, updateProfileValues, type Profile } from '../../physics/profile'
import { scaleParameters } from '../parameter-scaling'
import { solveLeastSquares } from './least-squares'

export interface ParameterFit {
  profile: Profile
  /** In tiles. */
  rmsError: number
  /** The relative standard error of each fitted parameter, by name. */
  standardErrors: Record<string, number>
  /** Fitted unknowns that are not profile parameters, such as the take-off time. */
  nuisanceParameters: number[]
}

export type ResidualFunction = (profile: Profile, nuisanceParameters: number[]) => number[]

/** A parameter with a larger relative standard error keeps its original value. */
const MAX_RELATIVE_ERROR = 0.04
/** Two fits are comparable if their errors differ by at most this factor, plus this many tiles. */
const COMPARABLE_ERROR = { factor: 1.1, tiles: 1e-5 }

export function fitParameters(
  start: Profile,
  names: string[],
  nuisanceParameters: number[],
  getResiduals: ResidualFunction,
): ParameterFit {
  const continuousNames = names.filter((name) => !(getParameter(start.model, name) as NumberParameter).isInteger)
  const createProfile = (unknowns: number[]) =>
    scaleParameters(
      start,
      continuousNames.map((name, index) => [name, Math.exp(unknowns[index])]),
    )
  const { unknowns, rmsError, standardErrors } = solveLeastSquares(
    [...continuousNames.map(() => 0), ...nuisanceParameters],
    (estimate) => getResiduals(createProfile(estimate), estimate.slice(continuousNames.length)),
  )
  return {
    profile: createProfile(unknowns),
    rmsError,
    standardErrors: Object.fromEntries(continuousNames.map((name, index) => [name, standardErrors[index]])),
    nuisanceParameters: unknowns.slice(continuousNames.length),
  }
}

export const selectBestFit = <Fit extends ParameterFit>(fits: Fit[]): Fit =>
  fits.reduce((best, next) => (next.rmsError < best.rmsError ? next : best))

/** Whether `simplerFit` is within 10% of `complexFit`. A further parameter always fits the noise slightly better. */
export const isComparableFit = (simplerFit: ParameterFit, complexFit: ParameterFit): boolean =>
  simplerFit.rmsError <= complexFit.rmsError * COMPARABLE_ERROR.factor + COMPARABLE_ERROR.tiles

/** Reverts the parameters above MAX_RELATIVE_ERROR to `original`, one at a time, and refits the others. */
export function revertUncertainParameters(
  fit: ParameterFit,
  original: Profile,
  getResiduals: ResidualFunction,
): ParameterFit {
  const { standardErrors } = fit
  const namesByDescendingError = Object.keys(standardErrors).sort((a, b) => standardErrors[b] - standardErrors[a])
  for (const name of namesByDescendingError) {
    if (standardErrors[name] <= MAX_RELATIVE_ERROR) continue
    const otherNames = Object.keys(standardErrors).filter((other) => other !== name)
    const reducedFit = fitParameters(
      updateProfileValues(fit.profile, { [name]: original.values[name] }),
      otherNames,
      fit.nuisanceParameters,
      getResiduals,
    )
    // An imprecise value is kept if the original value fits significantly worse.
    if (isComparableFit(reducedFit, fit)) return revertUncertainParameters(reducedFit, original, getResiduals)
  }
  return fit
}
