import type { Level } from '../../level/level'
import { pickSettingOverrides, SETTING_DECLARATIONS } from '../../mechanics/settings'
import type { MapProperties } from './game-map'

/** The map's property `name`, if it is a valid value of that setting. A game may use the name in other units. */
export function getMapSetting(properties: MapProperties, name: string): number | undefined {
  const value = properties[name]
  const { min, max } = SETTING_DECLARATIONS[name]
  return typeof value === 'number' && value >= min && value <= max ? value : undefined
}

export function readMapSettings(properties: MapProperties): Level['settings'] {
  const entries = Object.keys(SETTING_DECLARATIONS).map((name) => [name, getMapSetting(properties, name)])
  return pickSettingOverrides(Object.fromEntries(entries))
}
