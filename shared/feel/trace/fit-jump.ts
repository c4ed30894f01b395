import type { NumberParameter } from '../../physics/parameters'
import { getParameter, updateProfileValues, type Profile } from '../../physics/profile'
import { FlatGround, type MeasurementConditions } from '../flat-ground'
import { simulateJump, type JumpTechnique } from '../jumps'
import { getTuningMetadata, clampToParameter, scaleJump } from '../parameter-scaling'
import {
  fitParameters,
  selectBestFit,
  isComparableFit,
  revertUncertainParameters,
  type ParameterFit,
  type ResidualFunction,
} from './fit-constants'
import { interpolateHeight, type NormalisedJump } from './normalised-jump'

/** Gravity changes on a tick boundary, so the error has one local minimum for each count of rising ticks. */
const RISE_TICK_OFFSETS = [0, -1, 1, -2, 2]
const MAX_SUSTAIN_STEPS = 30
const MAX_SAMPLES = 400
/** In ticks. A sample within this distance of a tick boundary is on it. */
const TICK_ALIGNMENT_TOLERANCE = 0.1
const SUSTAIN_TICK_OFFSETS = [-2, -1, 1, 2]
const SUSTAIN_DIGITS = 4
/** The sustain search stops unless a step reduces the error to this fraction or less. */
const MAX_ERROR_RATIO = 0.999

export interface JumpFit extends ParameterFit {
  /** The time from the take-off to the first sample, in seconds. */
  timeOffset: number
}

/** Fits the jump parameters of `original` to the heights in `recorded`. */
export function fitJump(
  original: Profile,
  recorded: NormalisedJump,
  technique: JumpTechnique,
  conditions: MeasurementConditions,
): JumpFit {
  const ground = new FlatGround(original, conditions)
  const { tickRate } = ground
  const { jumpExponents, sustainParameter, jumpFitParameters } = getTuningMetadata(original)
  const names = [...Object.keys(jumpExponents).filter((name) => name !== sustainParameter), ...jumpFitParameters]
  const sampleInterval = Math.ceil(recorded.samples.length / MAX_SAMPLES)
  const samples = recorded.samples.filter((_, index) => index % sampleInterval === 0)
  const createResidualFunction =
    (tickOffset: number): ResidualFunction =>
    (profile, [drift = 0]) => {
      const simulated = simulateJump(new FlatGround(profile, conditions), technique)
      return samples.map(({ time, y }) => interpolateHeight(simulated, time * tickRate + tickOffset + drift) - y)
    }
  // For samples on tick boundaries the offset is an integer, which constrains the other unknowns much better.
  const isTickAligned = samples.every(
    ({ time }) => Math.abs(time * tickRate - Math.round(time * tickRate)) < TICK_ALIGNMENT_TOLERANCE,
  )
  const nuisanceParameters = isTickAligned ? [] : [0]

  const currentJump = simulateJump(ground, technique)
  const createInitialProfiles = (profile: Profile) =>
    RISE_TICK_OFFSETS.map((offset) => {
      const riseTicks = Math.max(1, recorded.riseTime * tickRate + offset)
      const fallTicks = Math.max(1, (recorded.airTime ?? 2 * recorded.riseTime) * tickRate - riseTicks)
      const start = scaleJump(profile, {
        height: recorded.height / (currentJump.apexTiles || recorded.height),
        rise: riseTicks / Math.max(1, currentJump.riseTicks),
        fall: fallTicks / Math.max(1, currentJump.airTicks - currentJump.riseTicks),
      })
      return sustainParameter
        ? updateProfileValues(start, { [sustainParameter]: profile.values[sustainParameter] })
        : start
    })
  const initialProfiles = [original, ...createInitialProfiles(original)]
  const fitWithOffset = (tickOffset: number) => {
    const fitBestOf = (profiles: Profile[]) =>
      selectBestFit(
        profiles.map((start) => fitParameters(start, names, nuisanceParameters, createResidualFunction(tickOffset))),
      )
    const continuousFit = fitBestOf(initialProfiles)
    return {
      ...(sustainParameter ? searchSustainTicks(continuousFit, sustainParameter, tickRate, fitBestOf) : continuousFit),
      tickOffset,
    }
  }
  const unshiftedFit = fitWithOffset(0)
  const shiftedFit = isTickAligned ? selectBestFit([1, -1].map(fitWithOffset)) : unshiftedFit
  const best = isComparableFit(unshiftedFit, shiftedFit) ? unshiftedFit : shiftedFit
  const fitted = revertUncertainParameters(best, original, createResidualFunction(best.tickOffset))
  return { ...fitted, timeOffset: (best.tickOffset + (fitted.nuisanceParameters[0] ?? 0)) / tickRate }
}

/** Hill-climbs the sustain parameter `name`. It is a whole number of ticks, so it has no derivative. */
function searchSustainTicks(
  initialFit: ParameterFit,
  name: string,
  tickRate: number,
  fitBestOf: (initialProfiles: Profile[]) => ParameterFit,
): ParameterFit {
  const parameter = getParameter(initialFit.profile.model, name) as NumberParameter
  const tickLength = parameter.isInteger ? 1 : 1 / tickRate
  let best = initialFit
  for (let step = 0; step < MAX_SUSTAIN_STEPS; step++) {
    const { profile } = best
    const offsetSustain = (ticks: number) =>
      updateProfileValues(profile, {
        [name]: clampToParameter(parameter, Number(profile.values[name]) + ticks * tickLength, SUSTAIN_DIGITS),
      })
    const next = fitBestOf(SUSTAIN_TICK_OFFSETS.map(offsetSustain))
    if (next.rmsError > best.rmsError * MAX_ERROR_RATIO) break
    best = next
  }
  return isComparableFit(initialFit, best) ? initialFit : best
}
