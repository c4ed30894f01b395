import { Menu, type KeyboardEvent, type MenuItemConstructorOptions } from 'electron'
import type { HostMenuItem } from '@shared/ipc'

const MAC_MODIFIER_FLAGS: Record<string, keyof KeyboardEvent> = {
  CmdOrCtrl: 'metaKey',
  Control: 'ctrlKey',
  Alt: 'altKey',
  Shift: 'shiftKey',
}

/**
 * The window handles its own keys, but macOS ignores `registerAccelerator` and activates an item for a key that the
 * window has passed over. `triggeredByAccelerator` is also set for a choice with Return or VoiceOver, so only the held
 * modifiers tell the two apart. A key without modifiers is therefore shown in the label, and not registered.
 */
function createMacCommandItem(label: string, accelerator: string, runCommand: () => void): MenuItemConstructorOptions {
  const modifierFlags = accelerator.split('+').flatMap((keyName) => MAC_MODIFIER_FLAGS[keyName] ?? [])
  if (modifierFlags.length === 0)
    return { label: `${label} (${accelerator})`, accelerator: undefined, click: runCommand }
  return {
    click(_item, _window, event) {
      const isShortcut = event.triggeredByAccelerator && modifierFlags.every((flag) => event[flag])
      if (!isShortcut) runCommand()
    },
  }
}

/** Builds the native application menu from `menus`. A click calls `runCommand` with the item's id. */
export function setMenu(menus: HostMenuItem[], runCommand: (id: string) => void): void {
  const isMac = process.platform === 'darwin'
  const toNativeItem = ({ id, label, checked, submenu, ...item }: HostMenuItem): MenuItemConstructorOptions => {
    if (!id && !item.role && !submenu) return { type: 'separator' }
    // An unescaped ampersand marks a mnemonic.
    const escapedLabel = label?.replaceAll('&', '&&') ?? ''
    return {
      ...item,
      ...(escapedLabel && { label: escapedLabel }),
      ...(submenu && { submenu: submenu.map(toNativeItem) }),
      ...(checked !== undefined && { type: 'checkbox', checked }),
      ...(id && { id, registerAccelerator: false, click: () => runCommand(id) }),
      ...(id &&
        isMac &&
        item.accelerator &&
        createMacCommandItem(escapedLabel, item.accelerator, () => runCommand(id))),
    }
  }
  Menu.setApplicationMenu(Menu.buildFromTemplate([...(isMac ? [createMacAppMenu()] : []), ...menus.map(toNativeItem)]))
}

/** On macOS, a text field's editing keys work only through menu items with these roles. */
function createMacAppMenu(): MenuItemConstructorOptions {
  const editingItems = (['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'] as const).map((role) => ({
    role,
    visible: false,
  }))
  const separator = { type: 'separator' } as const
  return {
    role: 'appMenu',
    submenu: [
      { role: 'about' },
      separator,
      { role: 'hide' },
      { role: 'hideOthers' },
      separator,
      { role: 'quit' },
      ...editingItems,
    ],
  }
}
