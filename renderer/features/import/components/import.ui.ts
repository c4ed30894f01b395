import { watchLinkedMaps } from '@renderer/features/files/linked-maps'
import { defineUi } from '@renderer/workbench/ui'
import ImportHost from './ImportHost.vue'
import LinkStrip from './LinkStrip.vue'
import UnrecognisedQuestions from './UnrecognisedQuestions.vue'

export default defineUi({
  dialogs: [{ component: ImportHost }],
  overlays: [{ component: UnrecognisedQuestions }],
  strips: [{ component: LinkStrip, order: 20 }],
  setup: watchLinkedMaps,
})
