import { LayoutDashboard } from '@lucide/vue'
import { defineCommand } from '@renderer/workbench/command'
import { activeDialog } from '@renderer/workbench/dialogs'
import { useWorlds } from '@renderer/project/world-store'

export const showWorldCommand = defineCommand({
  id: 'view.world',
  label: 'World',
  keys: ['Shift+W'],
  menu: 'View',
  order: 380,
  icon: LayoutDashboard,
  isEnabled: () => useWorlds().hasWorld,
  run: () => (activeDialog.value = { name: 'world', path: useWorlds().activeWorldPath }),
})
