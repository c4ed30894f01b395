import { acceptActualValue, checkFixture, generateFixtureName } from '../../feel/fixtures'
import { PRESETS } from '../../physics/presets'
import type { Fixture, Profile } from '../../physics/profile'

/** Whether `fixture` is a preset's, either unchanged or re-recorded under a generated name. */
function isInherited(fixture: Fixture, { model }: Profile): boolean {
  const presetFixtures = PRESETS.filter((preset) => preset.model === model).flatMap(({ fixtures }) => fixtures)
  return presetFixtures.some(({ name, inputs, quantity, tolerance, equals }) => {
    const isSameMeasurement =
      inputs === fixture.inputs && quantity === fixture.quantity && tolerance === fixture.tolerance
    const isUnchanged = name === fixture.name && equals === fixture.equals
    return isSameMeasurement && (isUnchanged || fixture.name === generateFixtureName(fixture))
  })
}

/**
 * Re-records each inherited fixture that holds in `original` and not in `tuned`. Such a fixture describes the preset's
 * values, and would otherwise forbid almost every change. The user's own fixtures are never modified.
 */
export function updateInheritedFixtures(original: Profile, tuned: Profile): Profile {
  const fixtures = tuned.fixtures.map((fixture) => {
    const isOutdated =
      isInherited(fixture, tuned) && !checkFixture(tuned, fixture).holds && checkFixture(original, fixture).holds
    return isOutdated ? acceptActualValue(tuned, fixture) : fixture
  })
  return { ...tuned, fixtures }
}
