<script setup lang="ts">
import { computed } from 'vue'
import { formatVerdict } from '@shared/analysis/diagnosis/format'
import { localiseText } from '@shared/analysis/diagnosis/room-summaries'
import { getRoomVerdict, getWorldProblemStyle } from '@shared/analysis/presentation/room-verdict'
import { translateShape } from '@shared/level/geometry'
import { capitaliseFirstLetter } from '@shared/text-format'
import { useViewport } from '@renderer/canvas/viewport-store'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import { useWorldCheck } from '../world-check-store'
import FindingRow from './FindingRow.vue'

const MAX_LISTED_PROBLEMS = 50

const viewport = useViewport()
const worldCheck = useWorldCheck()

const rows = computed(() => {
  const { activeRoomSummary: summary, result } = worldCheck
  if (!summary || !result?.check) return []
  const { goal } = result.check.report
  const { x, y } = summary.room.region
  const { status } = getRoomVerdict(summary)
  return [
    { text: goal ? `The world’s goal is ${formatVerdict(goal)}` : 'The world has no goal', verdictStyle: goal?.status },
    { text: status ? `This room is ${status}` : 'This room has no footholds', verdictStyle: status },
    ...summary.problems.slice(0, MAX_LISTED_PROBLEMS).map((problem) => ({
      text: localiseText(problem.text, result.world.rooms),
      verdictStyle: getWorldProblemStyle(problem),
      navigate: () => viewport.revealRegion(translateShape(problem.region!, -x, -y)),
    })),
  ]
})
</script>

<template>
  <PanelSection title="In the world">
    <template #actions><CommandButton id="view.world" /></template>
    <ul aria-label="Verdicts in the world" :class="{ stale: worldCheck.isStale }">
      <FindingRow
        v-if="worldCheck.errorMessage"
        :text="capitaliseFirstLetter(worldCheck.errorMessage)"
        verdict-style="unreachable"
      />
      <FindingRow v-for="(row, index) in rows" :key="index" v-bind="row" />
      <FindingRow v-if="!worldCheck.isSettled" text="Checking…" />
    </ul>
  </PanelSection>
</template>

<style scoped>
.stale {
  opacity: 0.55;
  transition: opacity 0s 0.3s;
}
</style>
