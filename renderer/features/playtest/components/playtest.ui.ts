import { Gamepad2 } from '@lucide/vue'
import { defineUi } from '@renderer/workbench/ui'
import HeldItems from './HeldItems.vue'
import PlayButton from './PlayButton.vue'
import PlayPanel from './PlayPanel.vue'
import PlayReadout from './PlayReadout.vue'
import PlayStrip from './PlayStrip.vue'

export default defineUi({
  toolbar: [{ component: PlayButton, side: 'centre', order: 0 }],
  strips: [
    { component: HeldItems, order: 90 },
    { component: PlayStrip, order: 100 },
  ],
  overlays: [{ component: PlayReadout }],
  panels: [{ id: 'play', title: 'Play', icon: Gamepad2, order: 250, component: PlayPanel }],
})
