import { listAbilityPresets } from '@shared/mechanics/ability-presets'
import { DEFAULT_PROFILE_ID, findPreset } from '@shared/physics/presets'

/** For the palette and the menu. The values that are placed come from the level's own profile. */
export const READY_MADE_ABILITIES = listAbilityPresets(findPreset(DEFAULT_PROFILE_ID)!).map((preset) => ({
  ...preset,
  commandId: `place.ability.${preset.text.toLowerCase().replaceAll(' ', '-')}`,
}))
