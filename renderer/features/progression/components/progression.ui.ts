import { KeyRound } from '@lucide/vue'
import { isItemKind } from '@shared/level/entities'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { defineUi } from '@renderer/workbench/ui'
import { PROGRESSION_PANEL_ID } from '../progression-store'
import ProgressionPanel from './ProgressionPanel.vue'

const isRelevant = () => useCanvas().level?.entities.some(({ kind }) => isItemKind(kind)) ?? false

export default defineUi({
  panels: [
    { id: PROGRESSION_PANEL_ID, title: 'Items', icon: KeyRound, order: 700, component: ProgressionPanel, isRelevant },
  ],
})
