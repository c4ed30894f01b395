<script setup lang="ts">
import { useWindowSize } from '@vueuse/core'
import { computed, ref } from 'vue'
import { formatVerdict } from '@shared/analysis/diagnosis/format'
import { findProblemRoom, localiseText } from '@shared/analysis/diagnosis/room-summaries'
import { getWorldProblemStyle } from '@shared/analysis/presentation/room-verdict'
import { capitaliseFirstLetter } from '@shared/text-format'
import { useWorldCheck } from '@renderer/features/analysis/world-check-store'
import FindingRow from '@renderer/features/analysis/components/FindingRow.vue'
import ProgressionGraph from '@renderer/features/progression/components/ProgressionGraph.vue'
import BaseDialog from '@renderer/workbench/components/BaseDialog.vue'
import SegmentedField from '@renderer/workbench/components/SegmentedField.vue'
import { openRoom } from '../open-room'
import WorldMap from './WorldMap.vue'

const VIEW_OPTIONS = [
  { value: 'verdicts', label: 'Verdicts' },
  { value: 'progression', label: 'Progression' },
] as const
const MAX_LISTED_PROBLEMS = 100
const WINDOW_MARGIN_PIXELS = 48

/** Without a `path`, the world is the active level. */
const props = defineProps<{ path?: string }>()
const emit = defineEmits<{ close: [] }>()
const worldCheck = useWorldCheck()
const windowSize = useWindowSize()

const world = computed(() => worldCheck.result?.world)
const check = computed(() => worldCheck.result?.check ?? null)
const view = ref<'verdicts' | 'progression'>('verdicts')
const hoveredItemIndex = ref<number | null>(null)
const progression = computed(() => (view.value === 'progression' ? worldCheck.progression : null))

const problemRows = computed(() => {
  const rooms = world.value?.rooms ?? []
  return (check.value?.problems ?? []).slice(0, MAX_LISTED_PROBLEMS).map((problem) => {
    const room = findProblemRoom(problem, rooms)
    return {
      // An imported world is edited as one level, in whose cells the text already is.
      text: props.path ? localiseText(problem.text, rooms) : problem.text,
      verdictStyle: getWorldProblemStyle(problem),
      navigate: room && (() => openRoom(room, problem.region)),
    }
  })
})
</script>

<template>
  <BaseDialog
    open
    :title="world?.level.name || 'World'"
    :width="windowSize.width.value - WINDOW_MARGIN_PIXELS"
    @update:open="emit('close')"
  >
    <div class="world" :class="{ stale: check && worldCheck.isStale }">
      <WorldMap
        v-if="world"
        :world="world"
        :check="check"
        :progression="progression"
        :hovered-item-index="hoveredItemIndex"
      />
      <aside :aria-busy="!worldCheck.isSettled">
        <SegmentedField v-if="check?.report.items.length" v-model="view" label="Show" :options="VIEW_OPTIONS" />
        <ul v-if="worldCheck.errorMessage" role="alert">
          <FindingRow :text="capitaliseFirstLetter(worldCheck.errorMessage)" verdict-style="unreachable" />
        </ul>
        <ProgressionGraph v-else-if="progression" :map="progression" @hover="hoveredItemIndex = $event" />
        <p v-else-if="!check || view === 'progression'" class="muted">Checking…</p>
        <ul v-else aria-label="Verdicts of the world">
          <FindingRow
            v-if="!check.problems.some(({ kind }) => kind === 'goal')"
            :text="check.report.goal ? `Goal ${formatVerdict(check.report.goal)}` : 'No goal'"
            :verdict-style="check.report.goal?.status"
          />
          <FindingRow
            v-if="!problemRows.some((row) => row.verdictStyle)"
            :text="worldCheck.isSettled ? 'No problems' : 'No problems so far'"
            verdict-style="reachable"
          />
          <FindingRow v-for="(row, index) in problemRows" :key="index" v-bind="row" />
          <FindingRow
            v-if="check.problems.length > problemRows.length"
            :text="`and ${check.problems.length - problemRows.length} more`"
          />
        </ul>
      </aside>
    </div>
  </BaseDialog>
</template>

<style scoped>
.world {
  display: flex;
  gap: 8px;
  height: calc(100vh - 122px);
}
.stale {
  opacity: 0.7;
  transition: opacity 0s 0.3s;
}
aside {
  display: flex;
  flex: none;
  flex-direction: column;
  gap: 8px;
  width: 290px;
  padding: 0 8px;
  overflow: hidden auto;
}
aside > * {
  flex: none;
}
</style>
