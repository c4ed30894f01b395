import { defineUi } from '@renderer/workbench/ui'
import ExportDialog from './ExportDialog.vue'

export default defineUi({ dialogs: [{ component: ExportDialog }] })
