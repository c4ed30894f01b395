import { House } from '@lucide/vue'
import { useDocuments } from '@renderer/project/document-store'
import { useGame } from '@renderer/project/game-store'
import { defineCommand } from '@renderer/workbench/command'

export const showGameCommand = defineCommand({
  id: 'view.game',
  label: 'Game overview',
  menu: 'View',
  order: 375,
  icon: House,
  isEnabled: () => useGame().game !== null,
  run: () => useDocuments().activateTab(null),
})
