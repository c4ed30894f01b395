import type { HostMenuItem } from '@shared/ipc'
import { useDebounceFn } from '@vueuse/core'
import { ReactiveEffect } from 'vue'
import { MENUS, type Command } from './command'
import { toAccelerator } from './keys'
import { host } from '@renderer/host'
import { useCommands } from './command-store'
import { DEFAULT_ORDER } from './ui-registry'

/** Commands whose `order` differs in this unit get a separator between them. */
const ORDER_GROUP_SIZE = 100
const MENU_DEBOUNCE_MS = 120
const NATIVE_ROLE_ITEMS: Record<string, HostMenuItem> = { File: { role: 'quit' }, View: { role: 'togglefullscreen' } }

function createMenuItem(command: Command): HostMenuItem {
  const commands = useCommands()
  const { id, label } = command
  const accelerator = toAccelerator(commands.getKeys(command)[0] ?? '')
  return { id, label, accelerator, enabled: commands.isEnabled(command), checked: command.isChecked?.() }
}

/** Builds the items of the menu path `menu`. A submenu is inserted at the index of its first command. */
function buildMenuItems(menu: string): HostMenuItem[] {
  const items: HostMenuItem[] = []
  const submenus = new Set<string>()
  let previousGroupIndex: number | undefined
  for (const command of useCommands().allCommands) {
    if (!command.menu || !`${command.menu}/`.startsWith(`${menu}/`)) continue
    const [submenu] = command.menu.slice(menu.length + 1).split('/')
    if (submenus.has(submenu)) continue
    const groupIndex = Math.floor((command.order ?? DEFAULT_ORDER) / ORDER_GROUP_SIZE)
    if (groupIndex !== (previousGroupIndex ?? groupIndex)) items.push({})
    previousGroupIndex = groupIndex
    if (submenu) submenus.add(submenu)
    items.push(submenu ? { label: submenu, submenu: buildMenuItems(`${menu}/${submenu}`) } : createMenuItem(command))
  }
  return items
}

export function buildMenus(): HostMenuItem[] {
  return MENUS.map((label) => ({
    label,
    submenu: [
      ...buildMenuItems(label),
      ...(host.isDesktop && NATIVE_ROLE_ITEMS[label] ? [{}, NATIVE_ROLE_ITEMS[label]] : []),
    ],
  })).filter(({ submenu }) => submenu.length)
}

export function syncNativeMenu(): void {
  host.on('command', ({ id }) => useCommands().runCommand(id))
  let lastSentJson = ''
  const menuEffect = new ReactiveEffect(() => {
    const menus = buildMenus()
    // Rebuilding a native menu closes it, so send `menus` only when its JSON changes.
    const menusJson = JSON.stringify(menus)
    if (menusJson !== lastSentJson) void host.setMenu({ menus })
    lastSentJson = menusJson
  })
  // Debounced: every edit can change `isEnabled`, and a rebuild per edit would drop frames during a drag.
  menuEffect.scheduler = useDebounceFn(() => menuEffect.run(), MENU_DEBOUNCE_MS)
  menuEffect.scheduler()
}
