import { clamp } from '../numbers'
import type { TuningMetadata, ScaleExponents, JumpScale } from '../physics/tuning-metadata'
import { MODELS } from '../physics/models'
import type { NumberParameter, ParameterValues } from '../physics/parameters'
import { listActiveParameters, getParameter, updateProfileValues, type Profile } from '../physics/profile'
import { FULL_PRECISION_DIGITS, roundToDigits } from './number-format'

/** Returns the model's tuning metadata, without the parameters that are disabled or inactive in `profile`. */
export function getTuningMetadata(profile: Profile): TuningMetadata {
  const { tuning } = MODELS[profile.model]
  const activeNames = new Set(listActiveParameters(profile).map(([name]) => name))
  const isEnabled = (name: string) => activeNames.has(name) && profile.values[name] !== 0
  return {
    jumpExponents: Object.fromEntries(Object.entries(tuning.jumpExponents).filter(([name]) => activeNames.has(name))),
    speedParameters: tuning.speedParameters.filter(isEnabled),
    horizontalMoveParameters: tuning.horizontalMoveParameters.filter(isEnabled),
    verticalMoveParameters: tuning.verticalMoveParameters.filter(isEnabled),
    sustainParameter:
      tuning.sustainParameter && activeNames.has(tuning.sustainParameter) ? tuning.sustainParameter : undefined,
    jumpFitParameters: tuning.jumpFitParameters.filter(isEnabled),
    runFitParameters: tuning.runFitParameters.filter(isEnabled),
  }
}

/** Whether the fall time can be scaled independently of the rise time. */
export const hasIndependentFallTime = (profile: Profile): boolean =>
  Object.values(getTuningMetadata(profile).jumpExponents).some(({ fall }) => fall)

export function clampToParameter(
  { min, max, isInteger }: NumberParameter,
  value: number,
  digits = FULL_PRECISION_DIGITS,
): number {
  return clamp(isInteger ? Math.round(value) : roundToDigits(value, digits), min, max)
}

/** Multiplies each named parameter by its factor, and clamps it to its valid range. */
export function scaleParameters(profile: Profile, factors: [name: string, factor: number][], digits?: number): Profile {
  const changes: ParameterValues = Object.fromEntries(
    factors
      .filter(([, factor]) => factor !== 1 && !Number.isNaN(factor))
      .map(([name, factor]) => {
        const parameter = getParameter(profile.model, name) as NumberParameter
        return [name, clampToParameter(parameter, Number(profile.values[name]) * factor || 0, digits)]
      }),
  )
  return updateProfileValues(profile, changes)
}

export function scaleJump(profile: Profile, jumpScale: Partial<JumpScale>, digits?: number): Profile {
  const { height = 1, rise = 1, fall = 1 } = jumpScale
  const getFactor = (exponents: ScaleExponents) =>
    height ** (exponents.height ?? 0) * rise ** (exponents.rise ?? 0) * fall ** (exponents.fall ?? 0)
  const factors = Object.entries(getTuningMetadata(profile).jumpExponents).map(
    ([name, exponents]): [string, number] => [name, getFactor(exponents)],
  )
  return scaleParameters(profile, factors, digits)
}
