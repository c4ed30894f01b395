import { Cell } from '../level/cells'
import type { Level } from '../level/level'
import { parseParameterValue, type NumberParameter } from '../physics/parameters'
import { MECHANICS } from '.'

/** Every mechanic's settings, by name. */
export const SETTING_DECLARATIONS: Readonly<Record<string, NumberParameter>> = Object.fromEntries(
  MECHANICS.flatMap(({ settings = {} }) => Object.entries(settings)),
)

export interface LevelSetting {
  name: string
  declaration: NumberParameter
  value: number
}

/** The settings of the mechanics whose cells are in the level, and any other setting that the level overrides. */
export function listLevelSettings({ cells, settings }: Pick<Level, 'cells' | 'settings'>): LevelSetting[] {
  return MECHANICS.flatMap((mechanic) =>
    Object.entries(mechanic.settings ?? {})
      .filter(([name]) => name in settings || mechanic.cells.some((id) => cells.includes(Cell[id])))
      .map(([name, declaration]) => ({ name, declaration, value: settings[name] ?? declaration.default })),
  )
}

export const getSettingValues = (level: Level): Record<string, number> =>
  Object.fromEntries(listLevelSettings(level).map(({ name, value }) => [name, value]))

/** The entries of `values` that name a setting and differ from its default, in declaration order. */
export function pickSettingOverrides(values: Readonly<Record<string, unknown>>): Level['settings'] {
  const overrides: Record<string, number> = {}
  for (const [name, declaration] of Object.entries(SETTING_DECLARATIONS)) {
    if (values[name] === undefined) continue
    const value = parseParameterValue(name, declaration, values[name]) as number
    if (value !== declaration.default) overrides[name] = value
  }
  return overrides
}
