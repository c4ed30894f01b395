import { useFeel } from '../feel-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { defineUi } from '@renderer/workbench/ui'
import { SlidersHorizontal } from '@lucide/vue'
import { watchEffect } from 'vue'
import FeelDialogs from './dialogs/FeelDialogs.vue'
import FeelPanel from './FeelPanel.vue'
import ScaleStatus from './ScaleStatus.vue'

export default defineUi({
  panels: [
    {
      id: 'feel',
      title: 'Feel',
      icon: SlidersHorizontal,
      order: 200,
      component: FeelPanel,
      getBadgeCount: () => useFeel().fixtureResults.filter(({ holds }) => !holds).length,
    },
  ],
  status: [{ component: ScaleStatus, side: 'right', order: 500 }],
  dialogs: [{ component: FeelDialogs }],
  setup: () => watchEffect(() => (usePlaytest().ghostProfile = useFeel().comparisonProfile)),
})
