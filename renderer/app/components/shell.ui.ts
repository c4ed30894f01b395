import { defineUi } from '@renderer/workbench/ui'
import HistoryButtons from './HistoryButtons.vue'
import ShellDialogs from './ShellDialogs.vue'

export default defineUi({
  toolbar: [{ component: HistoryButtons, order: 0 }],
  dialogs: [{ component: ShellDialogs }],
})
