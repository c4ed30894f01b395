import { InputError } from '../../errors'
import { RUN } from '../../physics/buttons'
import type { NumberParameter } from '../../physics/parameters'
import { getParameter, updateProfileValues, type Evidence, type Profile } from '../../physics/profile'
import { formatNumber } from '../number-format'
import { FlatGround, type MeasurementConditions } from '../flat-ground'
import { getTuningMetadata, clampToParameter, scaleParameters } from '../parameter-scaling'
import type { ParameterFit } from './fit-constants'
import { fitJump } from './fit-jump'
import { fitRun } from './fit-run'
import type { TraceRecording } from './recording'
import { normaliseJump, inferTechnique, measureTopSpeed, type NormalisedJump } from './normalised-jump'

const SIGNIFICANT_DIGITS = 6
const ACCEPTABLE_ERROR = { noiseFactor: 2, heightFraction: 0.03 }
/** A smaller relative standard error is omitted from a parameter's note. */
const MIN_REPORTED_ERROR = 0.001

/** An error above twice the noise plus 3% of the height means that the model cannot produce the recorded jump. */
const isAcceptableFit = ({ rmsError }: ParameterFit, recorded: NormalisedJump) =>
  rmsError <= ACCEPTABLE_ERROR.noiseFactor * recorded.noise + ACCEPTABLE_ERROR.heightFraction * recorded.height

export interface ProfileFit {
  profile: Profile
  /** The names of the parameters that the recording determined. */
  fittedNames: string[]
}

function matchRecordedSpeed(
  profile: Profile,
  { tickRate }: TraceRecording,
  recorded: NormalisedJump,
  conditions: MeasurementConditions,
) {
  const retimedProfile = tickRate ? updateProfileValues(profile, { tickRate }) : profile
  const ground = new FlatGround(retimedProfile, conditions)
  const technique = inferTechnique(recorded, ground)
  const [walkSpeedName, runSpeedName = walkSpeedName] = getTuningMetadata(retimedProfile).speedParameters
  const speedNames = recorded.isSteady ? [technique.buttons & RUN ? runSpeedName : walkSpeedName].filter(Boolean) : []
  const factor = recorded.speed / measureTopSpeed(ground, technique.buttons)
  const scaledProfile = scaleParameters(
    retimedProfile,
    speedNames.map((name) => [name, factor]),
  )
  return { scaledProfile, technique, speedNames }
}

/**
 * Returns jump `index` of `recording`, with times relative to the best-fitting take-off, which may be between two rows.
 */
export function alignRecordedJump(
  profile: Profile,
  recording: TraceRecording,
  index: number,
  conditions: MeasurementConditions = {},
): NormalisedJump {
  const recorded = normaliseJump(recording, recording.jumps[index])
  const { scaledProfile, technique } = matchRecordedSpeed(profile, recording, recorded, conditions)
  const fit = fitJump(scaledProfile, recorded, technique, conditions)
  const timeOffset = isAcceptableFit(fit, recorded) ? fit.timeOffset : 0
  return {
    ...recorded,
    samples: recorded.samples.map(({ time, x, y }) => ({
      time: time + timeOffset,
      x: x + timeOffset * recorded.speed,
      y,
    })),
    riseTime: recorded.riseTime + timeOffset,
    airTime: recorded.airTime && recorded.airTime + timeOffset,
  }
}

/** Fits every parameter that `recording` determines, and grades it `inferred`. */
export function fitProfile(
  profile: Profile,
  recording: TraceRecording,
  { index, source, ...conditions }: MeasurementConditions & { index: number; source: string },
): ProfileFit {
  const recorded = normaliseJump(recording, recording.jumps[index])
  const { scaledProfile, technique, speedNames } = matchRecordedSpeed(profile, recording, recorded, conditions)
  const jumpFit = fitJump(scaledProfile, recorded, technique, conditions)
  const runFit = fitRun(jumpFit.profile, recording, recording.jumps[index], conditions)
  if (!runFit && !isAcceptableFit(jumpFit, recorded))
    throw new InputError(
      `the nearest that this profile comes is ${formatNumber(jumpFit.rmsError, 2)} tiles off; choose a full jump that hits no ceiling, or try another model`,
    )

  const { values } = (runFit ?? jumpFit).profile
  const standardErrors = { ...jumpFit.standardErrors, ...runFit?.standardErrors }
  const changedNames = Object.keys(values).filter((name) => values[name] !== profile.values[name])
  const fittedNames = [...new Set([...Object.keys(standardErrors), ...speedNames, ...changedNames])]
  const roundValue = (name: string) =>
    clampToParameter(getParameter(profile.model, name) as NumberParameter, Number(values[name]), SIGNIFICANT_DIGITS)
  const createEvidence = (name: string): Evidence => {
    const error = standardErrors[name]
    const errorText = error > MIN_REPORTED_ERROR ? `, ± ${formatNumber(100 * error, 1)}%` : ''
    return { grade: 'inferred', note: `Fitted to ${source}${errorText}.` }
  }
  const next = updateProfileValues(profile, Object.fromEntries(fittedNames.map((name) => [name, roundValue(name)])))
  const fittedEvidence = Object.fromEntries(fittedNames.map((name) => [name, createEvidence(name)]))
  return { profile: { ...next, evidence: { ...next.evidence, ...fittedEvidence } }, fittedNames }
}
