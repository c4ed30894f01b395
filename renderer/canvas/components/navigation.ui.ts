import { defineUi } from '@renderer/workbench/ui'
import EdgeRulers from './EdgeRulers.vue'
import LevelMinimap from './LevelMinimap.vue'
import ZoomControls from './ZoomControls.vue'

export default defineUi({
  overlays: [{ component: EdgeRulers }, { component: LevelMinimap }],
  status: [{ component: ZoomControls, side: 'right', order: 900 }],
})
