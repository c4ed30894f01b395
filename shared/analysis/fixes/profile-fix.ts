import { InputError } from '../../errors'
import { checkFixture } from '../../feel/fixtures'
import type { NumberParameter, Parameter, ParameterValue } from '../../physics/parameters'
import { listActiveParameters, getParameterUnit, updateProfileValues, type Profile } from '../../physics/profile'
import { FixSelector, type FixSearchResult } from './fix-selector'
import { NO_EDIT, type FixTrial } from './fix-trial'
import { updateInheritedFixtures } from './inherited-fixtures'
import type { Task } from '../diagnosis/tasks'

export interface ProfileFix {
  text: string
  /** The parameter that changes, and its new value. */
  name: string
  value: ParameterValue
  /** The profile with that value, and with its inherited fixtures re-recorded. */
  profile: Profile
  updatedFixtureCount: number
}

interface ParameterChange {
  name: string
  label: string
  value: ParameterValue
  /** The size of the change, as a ratio of at least 1. */
  factor: number
}

/** Steps of 0.01 up to 1.5, then steps of 0.05 up to 3. A number is multiplied and divided by each. */
const FACTORS = Array.from({ length: 80 }, (_, index) => (index < 50 ? 1.01 + index / 100 : 1.55 + (index - 50) / 20))
/** Offsets from the first change that resolves the miss. The whole level may need a larger one. */
const RETRY_OFFSETS = [0, 1, 3, 7, 15, 31]
/** Enabling a feature ranks as doubling a number. */
const NEW_FEATURE_FACTOR = 2
/** Parameters in this group define the game's scale, and are never changed. */
const EXCLUDED_GROUP = 'Body and scale'

function listNumberSeries(name: string, parameter: NumberParameter, current: number): ParameterChange[][] {
  const { label, isInteger, min, max } = parameter
  const filterValid = (series: ParameterChange[]) =>
    series.filter(({ value }, index) => {
      const isDistinct = value !== current && value !== series[index - 1]?.value
      return isDistinct && Number(value) >= min && Number(value) <= max
    })
  if (current === 0) {
    const values = isInteger ? [1, 2, 4, 6] : []
    return [filterValid(values.map((value) => ({ name, label, value, factor: NEW_FEATURE_FACTOR + value / 100 })))]
  }
  const roundValue = (value: number) => (isInteger ? Math.round(value) : Number(value.toPrecision(3)))
  return [
    filterValid(FACTORS.map((factor) => ({ name, label, factor, value: roundValue(current * factor) }))),
    filterValid(FACTORS.map((factor) => ({ name, label, factor, value: roundValue(current / factor) }))),
  ]
}

/** The changes to try for one parameter: one series for each direction, in ascending `factor`. */
function listChangeSeries(name: string, parameter: Parameter, current: ParameterValue): ParameterChange[][] {
  if (parameter.group === EXCLUDED_GROUP || parameter.kind === 'choice' || current === true) return []
  if (parameter.kind === 'switch') return [[{ name, label: parameter.label, value: true, factor: NEW_FEATURE_FACTOR }]]
  return listNumberSeries(name, parameter, Number(current))
}

function tryApplyChange(profile: Profile, { name, value }: ParameterChange): Profile | null {
  try {
    return updateProfileValues(profile, { [name]: value })
  } catch (error) {
    if (error instanceof InputError) return null
    throw error
  }
}

function formatChange(profile: Profile, { name, label, value }: ParameterChange): string {
  if (typeof value !== 'number') return `Turn on ${label.toLowerCase()}`
  const unit = getParameterUnit(profile, name)
  const isUnitInLabel = unit.length > 2 && label.toLowerCase().endsWith(unit)
  const current = Number(Number(profile.values[name]).toPrecision(4))
  return `${label}: ${current} → ${value} ${isUnitInLabel ? '' : unit}`.trim()
}

/** Bisects `series` for the index of the first change that resolves the miss. Returns −1 if the last does not. */
function* findFirstResolvingIndex(trial: FixTrial, series: ParameterChange[]): Task<number> {
  function* resolvesMiss(index: number): Task<boolean> {
    const tuned = tryApplyChange(trial.question.simulation.profile, series[index])
    return tuned !== null && (yield* trial.resolvesMiss(NO_EDIT, tuned))
  }
  let low = 0
  let high = series.length - 1
  if (high < 0 || !(yield* resolvesMiss(high))) return -1
  while (low < high) {
    const middle = (low + high) >> 1
    if (yield* resolvesMiss(middle)) high = middle
    else low = middle + 1
  }
  return high
}

function createFix(original: Profile, change: ParameterChange): ProfileFix | null {
  const tuned = tryApplyChange(original, change)
  if (!tuned) return null
  const profile = updateInheritedFixtures(original, tuned)
  const updatedFixtureCount = profile.fixtures.filter((fixture) => !original.fixtures.includes(fixture)).length
  return { text: formatChange(original, change), name: change.name, value: change.value, profile, updatedFixtureCount }
}

function breaksFixture(original: Profile, tuned: Profile): boolean {
  return tuned.fixtures.some((fixture) => !checkFixture(tuned, fixture).holds && checkFixture(original, fixture).holds)
}

/** Finds the smallest relative change to one parameter that is proved to open the way and adds no problem. */
export function* findProfileFix(trial: FixTrial): Task<FixSearchResult<ProfileFix>> {
  const { profile } = trial.question.simulation
  const changes: ParameterChange[] = []
  for (const [name, parameter] of listActiveParameters(profile))
    for (const series of listChangeSeries(name, parameter, profile.values[name])) {
      const firstIndex = yield* findFirstResolvingIndex(trial, series)
      if (firstIndex >= 0) changes.push(...RETRY_OFFSETS.flatMap((offset) => series[firstIndex + offset] ?? []))
    }
  changes.sort((a, b) => a.factor - b.factor)

  const selector = new FixSelector<ProfileFix>()
  for (const change of changes) {
    const fix = createFix(profile, change)
    // After one rejection has been recorded for the user, a broken fixture needs no analysis.
    if (!fix || (selector.result.rejected && breaksFixture(profile, fix.profile))) continue
    selector.addCandidate(fix, yield* trial.verifyFix(NO_EDIT, fix.profile))
    if (selector.isComplete) break
  }
  return selector.result
}
