import { InputError } from '@shared/errors'
import { FlatGround, type MeasurementConditions } from '@shared/feel/flat-ground'
import { measureFeel, type FeelMeasurements } from '@shared/feel/measure'
import { checkFixtures } from '@shared/feel/fixtures'
import { inferSolvedJump } from '@shared/feel/solve'
import { findSourcePreset } from '@shared/physics/presets'
import { updateProfileValues, type Profile } from '@shared/physics/profile'
import { watchThrottled } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, ref, shallowReactive, shallowRef } from 'vue'
import { showToast } from '@renderer/workbench/notifications'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useProfiles } from '@renderer/project/profile-store'

/** Fixtures and secondary plots are recomputed at most once per this interval, so that a drag drops no frames. */
const THROTTLE_MS = 200

/** Returns the result of `action`, or the message of the InputError that it throws. Other errors propagate. */
export function catchInputError<Result>(action: () => Result): { result: Result | null; errorMessage: string } {
  try {
    return { result: action(), errorMessage: '' }
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return { result: null, errorMessage: error.message }
  }
}

/** Measurements of the active profile and the comparison profile, at the active level's scale. */
export const useFeel = defineStore('feel', () => {
  const profiles = useProfiles()
  const canvas = useCanvas()
  const dialog = ref<'gameNumbers' | 'newProfile' | 'convertUnit' | 'propagateProfile' | null>(null)

  const cellsPerTile = computed(() => canvas.level?.cellsPerTile ?? 1)
  /** The size of a whole tile in pixels, even on a subdivided grid. Null if the level has no `cellSize`. */
  const cellSize = computed(() => (canvas.level?.cellSize ?? 0) * cellsPerTile.value || null)
  const conditions = computed((): MeasurementConditions => ({ cellSize: cellSize.value }))
  const measureProfile = (profile: Profile) => catchInputError(() => measureFeel(profile, conditions.value))
  const measurementResult = computed(() => measureProfile(profiles.activeProfile))
  /** Null if the body size is invalid at the level's cell size. `errorMessage` is then set. */
  const measurements = computed((): FeelMeasurements | null => measurementResult.value.result)
  const errorMessage = computed(() => measurementResult.value.errorMessage)

  const comparisonProfileId = ref<string | null>(null)
  /** Drawn on the jump plot, and used for the play-test's ghost. */
  const comparisonProfile = computed(() =>
    comparisonProfileId.value === profiles.activeProfile.id
      ? null
      : (profiles.findProfile(comparisonProfileId.value) ?? null),
  )
  const comparisonMeasurements = computed(
    () => comparisonProfile.value && measureProfile(comparisonProfile.value).result,
  )

  function swapProfiles(): void {
    if (!comparisonProfile.value) return
    const { id } = profiles.activeProfile
    profiles.assignProfile(comparisonProfile.value.id)
    comparisonProfileId.value = id
  }

  const throttledProfile = shallowRef(profiles.activeProfile)
  watchThrottled(
    () => profiles.activeProfile,
    (profile) => (throttledProfile.value = profile),
    { throttle: THROTTLE_MS },
  )
  const throttledMeasurements = computed(() => measureProfile(throttledProfile.value).result)
  const fixtureResults = computed(() => checkFixtures(throttledProfile.value))

  const baselines = shallowReactive(new Map<string, Profile>())
  /** The values that a reset restores: the source preset, or else the profile before its first change. */
  const baselineProfile = computed((): Profile => {
    const { id, model, values } = profiles.activeProfile
    const preset = findSourcePreset(id)
    const isCompatible = (other?: Profile) => other?.model === model && other.values.unit === values.unit
    const baseline = [preset, baselines.get(id)].find(isCompatible) ?? profiles.activeProfile
    const { jumpStyle } = values
    return baseline.values.jumpStyle === jumpStyle
      ? baseline
      : (catchInputError(() => updateProfileValues(baseline, { jumpStyle })).result ?? baseline)
  })

  function applyProfile(nextProfile: Profile, label: string, mergeKey?: string): void {
    const { activeProfile } = profiles
    // The constructor validates `nextProfile`. An already invalid profile is exempt, so that it can be corrected one
    // value at a time.
    if (measurements.value) new FlatGround(nextProfile, conditions.value)
    const keys = ['values', 'evidence', 'fixtures'] as const
    if (keys.every((key) => JSON.stringify(nextProfile[key]) === JSON.stringify(activeProfile[key]))) return
    baselines.set(activeProfile.id, baselineProfile.value)
    profiles.changeActiveProfile(nextProfile, { label, mergeKey })
  }

  /** Applies `transform` to the active profile. On an InputError, keeps the profile unchanged and returns false. */
  function tuneProfile(label: string, transform: (profile: Profile) => Profile, mergeKey?: string): boolean {
    const { errorMessage: rejection } = catchInputError(() =>
      applyProfile(transform(inferSolvedJump(profiles.activeProfile)), label, mergeKey),
    )
    // No toast during a drag, which would repeat it on every pointer move.
    if (rejection && !mergeKey) showToast(rejection, { kind: 'warning' })
    return !rejection
  }

  return {
    dialog,
    cellsPerTile,
    cellSize,
    conditions,
    measurements,
    errorMessage,
    comparisonProfileId,
    comparisonProfile,
    comparisonMeasurements,
    throttledProfile,
    throttledMeasurements,
    fixtureResults,
    baselineProfile,
    swapProfiles,
    tuneProfile,
  }
})
