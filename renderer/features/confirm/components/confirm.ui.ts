import { defineUi } from '@renderer/workbench/ui'
import { useConfirmStore } from '../confirm-store'
import ConfirmButton from './ConfirmButton.vue'
import ConfirmationSection from './ConfirmationSection.vue'

export default defineUi({
  toolbar: [{ component: ConfirmButton, order: 510, side: 'left' }],
  goalWarnings: [{ getWarning: () => useConfirmStore().goalWarning }],
  verdictSections: [{ component: ConfirmationSection }],
})
