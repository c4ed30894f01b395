import { Layers } from '@lucide/vue'
import { defineUi } from '@renderer/workbench/ui'
import LayersPanel from './LayersPanel.vue'
import MissingImages from './MissingImages.vue'
import TilesetDialog from './TilesetDialog.vue'

export default defineUi({
  panels: [{ id: 'layers', title: 'Layers', icon: Layers, order: 600, component: LayersPanel }],
  strips: [{ component: MissingImages, order: 10 }],
  dialogs: [{ component: TilesetDialog }],
})
