import type { NumberParameter } from '../physics/parameters'
import { getParameter, getProfileScale, type Profile } from '../physics/profile'
import { FULL_PRECISION_DIGITS } from './number-format'

/** Typical magnitudes in tiles and seconds. */
const TYPICAL_TILES = { length: 0.25, speed: 10, acceleration: 100 }
/** A slider spans a parameter's whole range if its `max` is at most this. */
const MAX_FULL_RANGE = { integer: 30, real: 2 }
/** Any other slider ends at this multiple of the current value, rounded up. */
const RANGE_FACTOR = 1.8
const MAX_STEP_COUNT = 200

export interface SliderRange {
  min: number
  max: number
  step: number
}

/** The smallest number of the series 1, 2, 5, 10, 20... that is at least `value`. */
export function roundUpToPreferredNumber(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value))
  const mantissa = [1, 2, 5].find((candidate) => candidate * decade >= value) ?? 10
  return Number((mantissa * decade).toPrecision(1))
}

/** A typical length, speed or acceleration, used in place of the value 0 of a disabled parameter. */
function getTypicalValue({ unit, default: defaultValue }: NumberParameter, tile: number): number {
  if (!unit.includes('{length}')) return defaultValue || 1
  if (unit.endsWith('²')) return TYPICAL_TILES.acceleration * tile
  return (unit.includes('/') ? TYPICAL_TILES.speed : TYPICAL_TILES.length) * tile
}

/** Returns a range from about 0 to a few times the current value. The declared range is too wide for a slider. */
export function getSliderRange(profile: Profile, name: string): SliderRange {
  const parameter = getParameter(profile.model, name) as NumberParameter
  const value = Number(profile.values[name]) || getTypicalValue(parameter, getProfileScale(profile).tile)
  const isNarrow = parameter.max <= (parameter.isInteger ? MAX_FULL_RANGE.integer : MAX_FULL_RANGE.real)
  const max = isNarrow ? parameter.max : Math.min(parameter.max, roundUpToPreferredNumber(RANGE_FACTOR * value))
  const step = Math.max(parameter.isInteger ? 1 : 0, roundUpToPreferredNumber(max / MAX_STEP_COUNT))
  const firstStep = Math.ceil(parameter.min / step) * step
  const min = Math.min(max, Number(firstStep.toPrecision(FULL_PRECISION_DIGITS)))
  return { min, max, step }
}
