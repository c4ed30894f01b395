import { rescaleGameNumbers, type GameNumbers, type EngineConvention } from '@shared/feel/game-numbers'
import { LENGTH_PARAMETERS } from '@shared/feel/units'
import { computed, shallowRef, type Ref } from 'vue'

export const ACCELERATION_KEYS = ['groundAcceleration', 'airAcceleration', 'groundStopping', 'airStopping'] as const

/** Merges the entered values over the defaults of `convention`, converted to the selected unit. */
export function useGameNumbersForm(
  convention: Ref<EngineConvention>,
  getDefaultTileSize: (unit: GameNumbers['unit']) => number,
) {
  const enteredValues = shallowRef<Partial<GameNumbers>>({})
  /** Values that survive a change of `convention`, but are not listed in `enteredNames`. */
  const pinnedValues = shallowRef<Partial<GameNumbers>>({})

  const numbers = computed((): GameNumbers => {
    const overrides = { ...pinnedValues.value, ...enteredValues.value }
    // This engine has no `gravityScale` field, so an override would apply without being displayed.
    if (!('gravityScale' in convention.value.names)) delete overrides.gravityScale
    const unit = overrides.unit ?? convention.value.numbers.unit
    const defaults = convention.value.numbers
    const converted = unit === defaults.unit ? defaults : rescaleGameNumbers(defaults, unit, getDefaultTileSize(unit))
    return { ...converted, tileSize: getDefaultTileSize(unit), ...overrides }
  })

  /** Applies a value that is still being typed. */
  function previewValue(name: keyof GameNumbers, value: number): void {
    if (name in enteredValues.value) enteredValues.value = { ...enteredValues.value, [name]: value }
    else pinnedValues.value = { ...pinnedValues.value, [name]: value }
  }

  function setValue<Name extends keyof GameNumbers>(name: Name, value: GameNumbers[Name]): void {
    const { unit, instant } = numbers.value
    if (LENGTH_PARAMETERS.includes(name)) pinnedValues.value = { ...pinnedValues.value, unit }
    if (ACCELERATION_KEYS.some((rate) => rate === name)) pinnedValues.value = { ...pinnedValues.value, instant }
    enteredValues.value = { ...enteredValues.value, [name]: value }
  }

  return { numbers, enteredNames: computed(() => Object.keys(enteredValues.value)), previewValue, setValue }
}
