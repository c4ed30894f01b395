import { defineUi } from '@renderer/workbench/ui'
import WorldButton from './WorldButton.vue'
import WorldHost from './WorldHost.vue'

export default defineUi({
  toolbar: [{ component: WorldButton, side: 'centre', order: -10 }],
  dialogs: [{ component: WorldHost }],
})
