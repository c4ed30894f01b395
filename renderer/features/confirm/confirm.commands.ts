import { BadgeCheck, MonitorPlay } from '@lucide/vue'
import { defineCommand } from '@renderer/workbench/command'
import { useConfirmStore } from './confirm-store'

const menu = 'Play/Godot'

export const confirmCommand = defineCommand({
  id: 'confirm.run',
  label: 'Confirm in Godot',
  menu,
  order: 800,
  icon: BadgeCheck,
  isEnabled: () => useConfirmStore().canConfirm,
  run: () => useConfirmStore().confirmActiveLevel(),
})

export const watchCommand = defineCommand({
  id: 'confirm.watch',
  label: 'Watch in Godot',
  menu,
  order: 810,
  icon: MonitorPlay,
  isEnabled: () => useConfirmStore().canWatch,
  run: () => useConfirmStore().watchRoute(),
})
