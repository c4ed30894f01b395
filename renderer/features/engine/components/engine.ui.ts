import { defineUi } from '@renderer/workbench/ui'
import EngineJob from './EngineJob.vue'
import InputActionsDialog from './InputActionsDialog.vue'

export default defineUi({ dialogs: [{ component: EngineJob }, { component: InputActionsDialog }] })
