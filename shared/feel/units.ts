import { InputError } from '../errors'
import { MODELS } from '../physics/models'
import type { ParameterValue } from '../physics/parameters'
import { buildProfile, type Fixture, type Profile } from '../physics/profile'
import { getKinematicValues } from './arc'
import { roundToDigits } from './number-format'
import { updateAssertion } from './fixtures'

export const LENGTH_PARAMETERS = Object.entries(MODELS.kinematic.parameters).flatMap(([name, parameter]) =>
  parameter.kind === 'number' && parameter.unit.includes('{length}') ? name : [],
)

const LENGTH_QUANTITIES = ['x', 'y', 'vx', 'vy']

/** Converts `profile` and its fixtures between metres and pixels. The movement and the grades are unchanged. */
export function convertUnit(profile: Profile, pixelsPerMetre: number, cellSize: number | null = null): Profile {
  const values = getKinematicValues(profile)
  if (!values) throw new InputError(`the ${profile.model} model has only its own unit`)
  if (!(pixelsPerMetre > 0)) throw new InputError(`pixels per metre must be above 0, not ${pixelsPerMetre}`)
  const isToPixels = values.unit === 'metres'
  const convertLength = (value: ParameterValue) =>
    roundToDigits(isToPixels ? Number(value) * pixelsPerMetre : Number(value) / pixelsPerMetre, 15)
  const lengths = LENGTH_PARAMETERS.map((name) => [name, convertLength(profile.values[name])])
  const convertFixture = (fixture: Fixture): Fixture =>
    LENGTH_QUANTITIES.includes(fixture.quantity) && typeof fixture.equals === 'number'
      ? updateAssertion(fixture, { equals: convertLength(fixture.equals), tolerance: convertLength(fixture.tolerance) })
      : fixture
  const { solved } = profile
  return buildProfile({
    ...profile,
    values: {
      ...values,
      ...Object.fromEntries(lengths),
      // A profile in metres ignores the level's cell size, so that size becomes its `tileSize`.
      ...(!isToPixels && cellSize && { tileSize: convertLength(cellSize) }),
      unit: isToPixels ? 'pixels' : 'metres',
    },
    fixtures: profile.fixtures.map(convertFixture),
    solved: solved && {
      ...solved,
      height: { asked: convertLength(solved.height.asked), formula: convertLength(solved.height.formula) },
    },
  })
}
