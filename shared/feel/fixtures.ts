import { InputError } from '../errors'
import { parseInputs } from '../physics/buttons'
import type { ParameterValue } from '../physics/parameters'
import { PRESETS } from '../physics/presets'
import type { Fixture, Profile } from '../physics/profile'
import type { PlayerSnapshot } from '../physics/simulation'
import { FlatGround } from './flat-ground'
import { formatNumber } from './number-format'

export interface FixtureResult {
  fixture: Fixture
  holds: boolean
  /** Null if the fixture could not be run. */
  actual: ParameterValue | null
  /** The failure message, as in "vx is 9, not 10". Empty if the fixture holds. */
  problem: string
}

/** Added to each tolerance, so that floating-point error does not fail a fixture whose tolerance is 0. */
const ROUNDING_TOLERANCE = 1e-9
/** A generated name gives the tick count instead of inputs with more characters than this. */
const MAX_INPUTS_LABEL_LENGTH = 24
/** Significant digits in messages. `extended` distinguishes two values that look equal with `normal`. */
const MESSAGE_DIGITS = { normal: 6, extended: 12 }
/** Decimals of a recorded value. `fine` applies if the tolerance is below COARSE_PRECISION. */
const RECORDED_DECIMALS = { coarse: 4, fine: 10 }
const COARSE_PRECISION = 1e-4

/** Simulates `inputs` on flat ground, and returns the final state with `x` and `y` relative to the start. */
export function getStateAfter(profile: Profile, inputs: string): PlayerSnapshot {
  const ground = new FlatGround(profile)
  const player = ground.createStandingPlayer()
  const startY = player.y
  for (const buttons of parseInputs(inputs)) ground.step(player, buttons)
  return { ...ground.describePlayer(player), y: player.y - startY }
}

function getQuantityAfter(profile: Profile, inputs: string, quantity: string): ParameterValue {
  const state = getStateAfter(profile, inputs)
  if (Object.hasOwn(state, quantity)) return state[quantity]
  throw new InputError(`there is no quantity ${JSON.stringify(quantity)}; there are ${Object.keys(state).join(', ')}`)
}

const formatValue = (value: ParameterValue, digits = MESSAGE_DIGITS.normal): string =>
  typeof value === 'number' ? formatNumber(value, digits) : String(value)

/** Generates a name that states the fixture's assertion. */
export function generateFixtureName({ inputs, quantity, equals }: Omit<Fixture, 'name'>): string {
  const inputsLabel =
    inputs.length > MAX_INPUTS_LABEL_LENGTH ? `${parseInputs(inputs).length} ticks of play` : inputs || 'nothing'
  return `After ${inputsLabel}, ${quantity} is ${formatValue(equals)}`
}

/** Creates a fixture whose expected value is the current result of `profile`. */
export function recordFixture(
  profile: Profile,
  { inputs, quantity, tolerance }: Omit<Fixture, 'name' | 'equals'>,
): Fixture {
  const actual = getQuantityAfter(profile, inputs, quantity)
  const decimals = tolerance >= COARSE_PRECISION ? RECORDED_DECIMALS.coarse : RECORDED_DECIMALS.fine
  const equals = typeof actual === 'number' ? Number(actual.toFixed(decimals)) : actual
  const assertion = { inputs, quantity, equals, tolerance }
  return { name: generateFixtureName(assertion), ...assertion }
}

/** Matches the output of `generateFixtureName`, for any inputs and value. */
const GENERATED_NAME_PATTERN =
  /^After (nothing|\d+ ticks of play|[\dA-Z\s,-]+), \w+ is (-?[\d.]+(e[+-]\d+)?|true|false)$/

/** False for a generated name or a preset's, which state the expected value and must change with it. */
export function hasCustomName(fixture: Fixture): boolean {
  const { name } = fixture
  const isPresetName = PRESETS.some(({ fixtures }) => fixtures.some((other) => other.name === name))
  return !isPresetName && !GENERATED_NAME_PATTERN.test(name) && name !== generateFixtureName(fixture)
}

/** Applies `changes` to `fixture`. A custom name is kept, and any other is regenerated if it is outdated. */
export function updateAssertion(fixture: Fixture, changes: Partial<Omit<Fixture, 'name'>>): Fixture {
  const next = { ...fixture, ...changes, name: fixture.name }
  const isUnchanged = (['inputs', 'quantity', 'equals'] as const).every((key) => next[key] === fixture[key])
  const isCurrent = isUnchanged && !GENERATED_NAME_PATTERN.test(fixture.name)
  return isCurrent || hasCustomName(fixture) ? next : { ...next, name: generateFixtureName(next) }
}

/** Sets the expected value of `fixture` to the current result of `profile`. */
export const acceptActualValue = (profile: Profile, fixture: Fixture): Fixture =>
  updateAssertion(fixture, recordFixture(profile, fixture))

export function checkFixture(profile: Profile, fixture: Fixture): FixtureResult {
  const { inputs, quantity, equals, tolerance } = fixture
  try {
    const actual = getQuantityAfter(profile, inputs, quantity)
    const holds =
      typeof actual === 'number' && typeof equals === 'number'
        ? Math.abs(actual - equals) <= tolerance + ROUNDING_TOLERANCE
        : actual === equals
    const digits = formatValue(actual) === formatValue(equals) ? MESSAGE_DIGITS.extended : MESSAGE_DIGITS.normal
    const toleranceText = tolerance ? ` ± ${tolerance}` : ''
    const problem = `${quantity} is ${formatValue(actual, digits)}, not ${formatValue(equals, digits)}${toleranceText}`
    return { fixture, holds, actual, problem: holds ? '' : problem }
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return { fixture, holds: false, actual: null, problem: error.message }
  }
}

export const checkFixtures = (profile: Profile): FixtureResult[] =>
  profile.fixtures.map((fixture) => checkFixture(profile, fixture))
