import { getPathError, MAX_MODEL_ERROR } from '../../feel/model-error'
import { roundToDigits } from '../../feel/number-format'
import { clampToParameter } from '../../feel/parameter-scaling'
import { solveLeastSquares } from '../../feel/trace/least-squares'
import { getMaximum } from '../../feel/trace/statistics'
import { getScriptValue } from '../../formats/godot-game/follow-measurement'
import type { KinematicValues } from '../../physics/models/kinematic-parameters'
import type { ParameterValue } from '../../physics/parameters'
import type { MeasuredValue } from '../../physics/player-measurement'
import { buildProfile, getParameter, type Profile } from '../../physics/profile'
import type { Launch } from './launches'
import type { Trial } from './trial'

export type ParameterName = keyof KinematicValues
export type Changes = { -readonly [Name in ParameterName]?: KinematicValues[Name] }
type NumberName = { [Name in ParameterName]: KinematicValues[Name] extends number ? Name : never }[ParameterName]
type Numbers = Partial<Record<NumberName, number>>

export interface Fit {
  changes: Changes
  /** The largest residual, in pixels. */
  maxError: number
}

/** Godot keeps a body up to 0.08 px from a surface, so a smaller difference between two fits is noise. */
export const POSITION_NOISE = 0.1
/** A fitted value is replaced by one with few significant digits if that fits as well. */
const DIGIT_COUNTS = [2, 3, 4, 5]
const FULL_DIGIT_COUNT = 6
const MAX_SCRIPT_DIFFERENCE = 0.005

function clampValue(name: string, value: ParameterValue, digitCount?: number): ParameterValue {
  const parameter = getParameter('kinematic', name)
  return parameter.kind === 'number' ? clampToParameter(parameter, Number(value) || 0, digitCount) : value
}

const mapValues = (changes: Changes, getValue: (name: string, value: ParameterValue) => ParameterValue): Changes =>
  Object.fromEntries(Object.entries(changes).map(([name, value]) => [name, getValue(name, value)]))

/** The kinematic parameters of a game's player, as far as they have been measured. */
export class Estimate {
  readonly findings: Record<string, MeasuredValue> = {}
  values: KinematicValues

  constructor(
    readonly scriptProfile: Profile,
    private readonly engineName: string,
  ) {
    const { tileSize, bodyWidth, bodyHeight, topSpeed } = scriptProfile.values
    const values = { unit: 'pixels', jumpStyle: 'launch', instant: true, tileSize, bodyWidth, bodyHeight, topSpeed }
    this.values = buildProfile({ ...scriptProfile, values: { ...values, bigHeight: bodyHeight } })
      .values as KinematicValues
  }

  getScriptValue(name: string): ParameterValue | undefined {
    return getScriptValue(this.scriptProfile, name)
  }

  createProfile(changes: Changes = {}): Profile {
    return { ...this.scriptProfile, values: { ...this.values, ...mapValues(changes, clampValue) } }
  }

  setValues(changes: Changes, remark?: string): void {
    const values = mapValues(changes, clampValue)
    const note = [`Measured in ${this.engineName}`, remark].filter(Boolean).join('; ')
    this.values = { ...this.values, ...values }
    for (const [name, value] of Object.entries(values))
      if (this.findings[name]?.grade === 'undecoded') this.findings[name].value = value
      else this.findings[name] = { value, grade: 'inferred', note }
  }

  setFit({ changes, maxError }: Fit): void {
    const isApproximate = maxError > 5 * POSITION_NOISE
    this.setValues(changes, isApproximate ? `the nearest fit is up to ${roundToDigits(maxError, 2)} px off` : undefined)
  }

  /** Grades `name` as `undecoded`, so that nothing is ruled out until the user settles it. */
  markUndecoded(name: ParameterName, note: string): void {
    this.findings[name] = { value: this.values[name], grade: 'undecoded', note }
  }

  markUnmodelled(name: ParameterName, observation: string): void {
    this.markUndecoded(name, `In ${this.engineName}, ${observation}, which no parameter describes`)
  }

  /** Marks `name` if the profile is `error` pixels from the game in `move`, and that is too far. */
  checkError(name: ParameterName, move: string, error: number): void {
    if (error <= MAX_MODEL_ERROR || this.findings[name]?.grade === 'undecoded') return
    this.markUndecoded(name, `In ${this.engineName}, ${move} is ${Math.ceil(error)} px off the nearest profile`)
  }

  /** Compares the profile with `trial`, from `launch` on. */
  checkPath(name: ParameterName, move: string, trial: Trial, launch: Omit<Launch, 'height'>): void {
    // A value that is already undecoded explains any error.
    if (['topSpeed', 'terminalVelocity'].some((other) => this.findings[other]?.grade === 'undecoded')) return
    const maxDelayTicks = launch.tick - launch.pressTick + 1
    this.checkError(name, move, getPathError(this.createProfile(), trial, launch.tick, maxDelayTicks))
  }

  /** The script's value if it is within `tolerance` of `value`, or else the number with the fewest digits that is. */
  simplifyNumber(name: NumberName, value: number, tolerance: number): number {
    const candidates = [
      Number(this.getScriptValue(name)),
      ...DIGIT_COUNTS.map((count) => Number(value.toPrecision(count))),
    ]
    return (
      candidates.find((candidate) => Math.abs(candidate - value) <= tolerance) ?? roundToDigits(value, FULL_DIGIT_COUNT)
    )
  }

  /** Fits the positive parameters `start` by least squares. `fixed` applies as well, and is part of the result. */
  fitValues(start: Numbers, fixed: Changes, getResiduals: (profile: Profile) => number[]): Fit {
    const entries = Object.entries(start)
    const toChanges = (logFactors: number[]): Changes =>
      Object.fromEntries(entries.map(([name, value], index) => [name, value * Math.exp(logFactors[index])]))
    const evaluate = (changes: Changes) => getResiduals(this.createProfile({ ...fixed, ...changes }))
    const createFit = (changes: Changes): Fit => ({
      changes: { ...fixed, ...changes },
      maxError: getMaximum(evaluate(changes).map(Math.abs)),
    })
    const { unknowns } = solveLeastSquares(
      entries.map(() => 0),
      (logFactors) => evaluate(toChanges(logFactors)),
    )
    const roundChanges = (digitCount: number, maxScriptDifference: number) =>
      mapValues(toChanges(unknowns), (name, value) => {
        const scriptValue = Number(this.getScriptValue(name))
        const isNearScript = Math.abs(scriptValue / Number(value) - 1) <= maxScriptDifference
        return isNearScript ? scriptValue : clampValue(name, Number(Number(value).toPrecision(digitCount)))
      })
    const exactFit = createFit(roundChanges(FULL_DIGIT_COUNT, 0))
    for (const maxScriptDifference of [Infinity, MAX_SCRIPT_DIFFERENCE])
      for (const digitCount of DIGIT_COUNTS) {
        const fit = createFit(roundChanges(digitCount, maxScriptDifference))
        if (fit.maxError <= exactFit.maxError + POSITION_NOISE) return fit
      }
    return exactFit
  }
}

/** The first of `fits` that is within the noise of the best. */
export function selectFit(fits: Fit[]): Fit {
  const minError = Math.min(...fits.map(({ maxError }) => maxError))
  return fits.find(({ maxError }) => maxError <= minError + POSITION_NOISE) ?? fits[0]
}
