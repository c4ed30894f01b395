import { defineUi } from '@renderer/workbench/ui'
import ProfilePicker from './ProfilePicker.vue'
import { reportMovedGoals } from './goal-notice'

export default defineUi({ setup: reportMovedGoals, toolbar: [{ component: ProfilePicker, order: 0, side: 'right' }] })
