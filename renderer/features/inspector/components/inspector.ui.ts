import { Map } from '@lucide/vue'
import { defineUi } from '@renderer/workbench/ui'
import LevelPanel from './LevelPanel.vue'

export default defineUi({ panels: [{ id: 'level', title: 'Level', icon: Map, order: 610, component: LevelPanel }] })
