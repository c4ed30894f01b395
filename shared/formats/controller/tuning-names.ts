/** Parameters whose names in Godot's PlayerTuning are not their snake_case form. */
export const TUNING_NAME_OVERRIDES = new Map([
  ['riseTime', 'jump_rise_time'],
  ['fallTime', 'jump_fall_time'],
])

/** Returns the property name of `parameter` in a PlayerTuning resource. */
export function getTuningName(parameter: string): string {
  return TUNING_NAME_OVERRIDES.get(parameter) ?? parameter.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)
}

/**
 * Key of the exported model and values. Needed because Godot saves only values that differ from the script's defaults.
 */
export const PROFILE_METADATA_KEY = 'metadata/foothold'
