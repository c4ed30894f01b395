import { InputError } from '../errors'
import type { KinematicValues } from '../physics/models/kinematic-parameters'
import { getProfileScale, updateProfileValues, type Profile, type SolvedJump } from '../physics/profile'
import {
  createArcMetrics,
  getArcMetrics,
  getFormulaArc,
  matchesTargetArc,
  getKinematicValues,
  getOtherJumpStyle,
  toWholeTicks,
  type ArcMetrics,
} from './arc'
import { formatNumber, FULL_PRECISION_DIGITS, roundToDigits } from './number-format'
import { FlatGround } from './flat-ground'
import { JUMP_KINDS, simulateJump } from './jumps'
import type { JumpScale } from '../physics/tuning-metadata'
import { scaleJump } from './parameter-scaling'

const SIGNIFICANT_DIGITS = 6
/** Relative. Converting a jump to the other style or unit changes its formula's values by less than this. */
const FORMULA_TOLERANCE = 1e-9
const MAX_AIR_TICKS = 1000
/** The solver searches factors from 1 / MAX_SCALE_FACTOR to MAX_SCALE_FACTOR. */
const MAX_SCALE_FACTOR = 16
/** The relative precision to which the height factor, and each time factor, is bisected. */
const HEIGHT_PRECISION = 1e-7
const TIME_PRECISION = 1e-4
/** An assist can make the height discontinuous at the target. The solver then retries with these rise time offsets. */
const RISE_TICK_OFFSETS = [0, 0.2, -0.2, 0.4, -0.4, 0.1, -0.1, 0.3, -0.3]

function measureStandingArc(profile: Profile): ArcMetrics {
  const ground = new FlatGround(profile)
  return getArcMetrics(simulateJump(ground, JUMP_KINDS.standing), ground)
}

const isSameValue = (a: number, b: number) => Math.abs(a / b - 1) < FORMULA_TOLERANCE

function recordSolution(values: KinematicValues, target: ArcMetrics): SolvedJump {
  const formula = getFormulaArc(values)
  const recordQuantity = (key: keyof SolvedJump) => ({
    asked: roundToDigits(target[key], FULL_PRECISION_DIGITS),
    formula: roundToDigits(formula[key], FULL_PRECISION_DIGITS),
  })
  return {
    height: recordQuantity('height'),
    riseTime: recordQuantity('riseTime'),
    fallTime: recordQuantity('fallTime'),
  }
}

/** Adds `solved` to a profile whose file has the solver's target only in the inactive jump style's values. */
export function inferSolvedJump(profile: Profile): Profile {
  const values = getKinematicValues(profile)
  if (!values || profile.solved) return profile
  const target = getFormulaArc({ ...values, jumpStyle: getOtherJumpStyle(values) })
  const formula = getFormulaArc(values)
  const isRestatement = (['height', 'riseTime', 'fallTime'] as const).every((key) =>
    isSameValue(target[key], formula[key]),
  )
  const isSolved = !isRestatement && matchesTargetArc(measureStandingArc(profile), target, values.tickRate)
  return isSolved ? { ...profile, solved: recordSolution(values, target) } : profile
}

/**
 * Returns the target arc, or null if the model has none. The height and each time are the formula's, except where the
 * solver set them and no edit has changed them since.
 */
export function getTargetArc(profile: Profile): ArcMetrics | null {
  const values = getKinematicValues(profile)
  if (!values) return null
  const formula = getFormulaArc(values)
  const { solved } = inferSolvedJump(profile)
  const getTargetValue = (key: keyof SolvedJump) =>
    solved && isSameValue(formula[key], solved[key].formula) ? solved[key].asked : formula[key]
  return createArcMetrics(getTargetValue('height'), getTargetValue('riseTime'), getTargetValue('fallTime'))
}

/**
 * Returns the candidate for which `getError`, which increases with the factor, is 0 or has its least positive value.
 */
function bisectFactor(
  createCandidate: (factor: number) => Profile,
  getError: (measured: ArcMetrics) => number,
  precision: number,
): Profile {
  let [low, high] = [1 / MAX_SCALE_FACTOR, MAX_SCALE_FACTOR]
  while (high / low > 1 + precision) {
    const middle = Math.sqrt(low * high)
    const candidate = createCandidate(middle)
    const error = getError(measureStandingArc(candidate))
    if (error === 0) return candidate
    if (error < 0) low = middle
    else high = middle
  }
  return createCandidate(high)
}

function solveForArc(profile: Profile, target: ArcMetrics): Profile {
  const { tickRate } = getProfileScale(profile)
  const createTickError = (time: 'riseTime' | 'fallTime') => (measured: ArcMetrics) =>
    Math.round(measured[time] * tickRate) - toWholeTicks(target[time], tickRate)
  const createScaler = (dimension: keyof JumpScale, baseProfile: Profile) => (factor: number) =>
    scaleJump(baseProfile, { [dimension]: factor }, SIGNIFICANT_DIGITS)
  // Assists couple the rise time to the height, so the height is solved for each rise factor. The fall affects neither.
  const solveHeight = (baseProfile: Profile) =>
    bisectFactor(createScaler('height', baseProfile), ({ height }) => height - target.height, HEIGHT_PRECISION)
  const riseSolution = bisectFactor(
    (factor) => solveHeight(createScaler('rise', profile)(factor)),
    createTickError('riseTime'),
    TIME_PRECISION,
  )
  return bisectFactor(createScaler('fall', riseSolution), createTickError('fallTime'), TIME_PRECISION)
}

/** Returns a profile whose simulated jump, with assists, has the target height and times at the profile's tick rate. */
export function solveJump(profile: Profile): Profile {
  const values = getKinematicValues(profile)
  const target = getTargetArc(profile)
  if (!values || !target) throw new InputError(`the ${profile.model} model does not ask for a height and times`)
  const { tickRate } = values
  if (matchesTargetArc(measureStandingArc(profile), target, tickRate)) return profile
  // Each iteration simulates hundreds of jumps.
  if (toWholeTicks(target.riseTime + target.fallTime, tickRate) > MAX_AIR_TICKS)
    throw new InputError(`only a jump of up to ${MAX_AIR_TICKS} ticks can be solved for`)
  let solved = profile
  for (const tickOffset of RISE_TICK_OFFSETS) {
    const rise = 1 + tickOffset / toWholeTicks(target.riseTime, tickRate)
    solved = solveForArc(scaleJump(solved, { rise }, SIGNIFICANT_DIGITS), target)
    if (matchesTargetArc(measureStandingArc(solved), target, tickRate))
      return { ...solved, solved: recordSolution(solved.values as KinematicValues, target) }
  }
  throw new InputError(
    `no constants rise ${formatNumber(target.height)} ${getProfileScale(profile).unit} in ${formatNumber(target.riseTime)} s and fall in ${formatNumber(target.fallTime)} s at ${tickRate} Hz; look for a speed limit or a sustain among the assists`,
  )
}

/** Sets the fall time to `ratio` times the rise time. The equivalent gravity multiplier is 1 / ratio². */
export function applyFallRatio(profile: Profile, ratio: number): Profile {
  const values = getKinematicValues(profile)
  const currentTarget = getTargetArc(profile)
  if (!values || !currentTarget)
    throw new InputError(`the ${profile.model} model has one gravity for rising and falling`)
  const next = updateProfileValues(
    profile,
    values.jumpStyle === 'launch'
      ? { fallMultiplier: roundToDigits(1 / (ratio * ratio), SIGNIFICANT_DIGITS) }
      : { fallTime: roundToDigits(values.riseTime * ratio, SIGNIFICANT_DIGITS) },
  )
  if (!profile.solved) return next
  const target = createArcMetrics(currentTarget.height, currentTarget.riseTime, currentTarget.riseTime * ratio)
  return { ...next, solved: recordSolution(next.values as KinematicValues, target) }
}
