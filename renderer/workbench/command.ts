import type { Component } from 'vue'

export const KEYMAPS = ['tiled', 'ldtk'] as const
export type Keymap = (typeof KEYMAPS)[number]
export const KEYMAP_NAMES: Record<Keymap, string> = { tiled: 'Tiled', ldtk: 'LDtk' }

export const MENUS = ['File', 'Edit', 'View', 'Tools', 'Level', 'Play', 'Analysis', 'Help'] as const
type MenuName = (typeof MENUS)[number]

/** The single definition used by the menus, key bindings, palette, shortcut sheet and tooltips. */
export interface Command {
  id: string
  label: string
  /** As in `Mod+Shift+S`, `B` or `Escape`. `Mod` is Cmd on macOS and Ctrl elsewhere. */
  keys?: readonly string[] | Partial<Record<Keymap, readonly string[]>>
  menu?: MenuName | `${MenuName}/${string}`
  /** Sort key in the menu, with a separator at each multiple of 100. */
  order?: number
  icon?: Component
  /** Whether key auto-repeat runs the command again. */
  repeat?: boolean
  /** Among enabled commands that share a key, the highest runs. Above 0 is for a play-test or a drag. */
  priority?: number
  isEnabled?(): boolean
  isChecked?(): boolean
  run(): unknown
}

export const defineCommand = (command: Command): Command => command

export const isModal = ({ priority = 0 }: Command): boolean => priority > 0

/** Returns `label` prefixed with the submenu's name, for use outside the menu: "Theme: Dark". */
export function getFullLabel({ menu, label }: Command): string {
  const submenu = menu?.split('/')[1]
  return submenu && !label.startsWith(submenu) ? `${submenu}: ${label}` : label
}
