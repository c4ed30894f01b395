import { Keyboard, PanelLeft, PanelRight, Search } from '@lucide/vue'
import { useDocuments } from '@renderer/project/document-store'
import { useSettings } from '@renderer/workbench/settings-store'
import { activeDialog } from '@renderer/workbench/dialogs'
import { KEYMAP_NAMES, KEYMAPS, type Command } from '@renderer/workbench/command'

function cycleTab(offset: number): void {
  const { tabs, activeTab, activateTab } = useDocuments()
  if (activeTab) activateTab(tabs.at((tabs.indexOf(activeTab) + offset) % tabs.length) ?? null)
}

const hasMultipleTabs = () => useDocuments().tabs.length > 1

export const windowCommands: Command[] = [
  {
    id: 'view.palette',
    label: 'Find a command or level…',
    keys: ['Mod+K', 'Mod+Shift+P', 'Mod+P'],
    menu: 'View',
    order: 10,
    icon: Search,
    run: () => (activeDialog.value = { name: 'palette' }),
  },
  {
    id: 'view.sidebar',
    label: 'Sidebar',
    keys: ['Mod+B'],
    menu: 'View',
    order: 710,
    icon: PanelLeft,
    isChecked: () => useSettings().isSidebarOpen,
    run: () => (useSettings().isSidebarOpen = !useSettings().isSidebarOpen),
  },
  {
    id: 'view.dock',
    label: 'Panels',
    keys: ['Mod+J'],
    menu: 'View',
    order: 720,
    icon: PanelRight,
    isChecked: () => useSettings().isDockOpen,
    run: () => (useSettings().isDockOpen = !useSettings().isDockOpen),
  },
  {
    id: 'view.nextTab',
    label: 'Next tab',
    keys: ['Control+Tab', 'Mod+PageDown'],
    menu: 'View',
    order: 810,
    isEnabled: hasMultipleTabs,
    run: () => cycleTab(1),
  },
  {
    id: 'view.previousTab',
    label: 'Previous tab',
    keys: ['Control+Shift+Tab', 'Mod+PageUp'],
    menu: 'View',
    order: 820,
    isEnabled: hasMultipleTabs,
    run: () => cycleTab(-1),
  },
  {
    id: 'help.shortcuts',
    label: 'Keyboard shortcuts…',
    keys: ['F1', 'Mod+Slash'],
    menu: 'Help',
    order: 10,
    icon: Keyboard,
    run: () => (activeDialog.value = { name: 'shortcuts' }),
  },
]

export const themeCommands = (['system', 'light', 'dark'] as const).map((theme): Command => ({
  id: `view.theme.${theme}`,
  label: { system: 'Same as the system', light: 'Light', dark: 'Dark' }[theme],
  menu: 'View/Theme',
  order: 910,
  isChecked: () => useSettings().theme === theme,
  run: () => (useSettings().theme = theme),
}))

export const keymapCommands = KEYMAPS.map((keymap): Command => ({
  id: `view.keymap.${keymap}`,
  label: KEYMAP_NAMES[keymap],
  menu: 'View/Keymap',
  order: 920,
  isChecked: () => useSettings().keymap === keymap,
  run: () => (useSettings().keymap = keymap),
}))
