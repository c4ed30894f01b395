import { watchConnection } from '@renderer/host/connection'
import { defineUi } from '@renderer/workbench/ui'
import ConnectionDialog from './ConnectionDialog.vue'
import BrowserFilePrompts from './BrowserFilePrompts.vue'

export default defineUi({
  dialogs: [{ component: BrowserFilePrompts }, { component: ConnectionDialog }],
  setup: watchConnection,
})
