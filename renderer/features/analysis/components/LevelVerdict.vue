<script setup lang="ts">
import { Ellipsis, LayoutDashboard } from '@lucide/vue'
import { computed } from 'vue'
import { getRoomVerdict } from '@shared/analysis/presentation/room-verdict'
import { formatCount } from '@shared/text-format'
import { useAnalysis } from '../analysis-store'
import { useDocuments } from '@renderer/project/document-store'
import { useProjectChecks } from '../project-checks-store'
import { useWorlds } from '@renderer/project/world-store'
import { useWorldCheck } from '../world-check-store'
import VerdictGlyph from './VerdictGlyph.vue'

const MAX_DISPLAYED_COUNT = 99

const props = defineProps<{ path: string }>()
const analysis = useAnalysis()
const documents = useDocuments()
const checks = useProjectChecks()
const worlds = useWorlds()
const worldCheck = useWorldCheck()

const isActiveLevel = computed(() => documents.activeTab?.path === props.path)
/** A separate computed, so that another level's result does not re-render this component. */
const isStale = computed(() => checks.staleKeys.has(props.path))
const isRoom = computed(() => worlds.roomWorldPaths.has(props.path))
/** Only the world of the active level is checked. */
const roomVerdict = computed(() => {
  const summary = worldCheck.findRoomSummary(props.path)
  return summary && getRoomVerdict(summary)
})
const levelSummary = computed(() => {
  if (isRoom.value) {
    const verdict = roomVerdict.value
    return verdict && { goal: verdict.status, errorCount: verdict.errorCount, stale: worldCheck.isStale }
  }
  if (isActiveLevel.value) {
    const { viewModel, errorCount, isSettled } = analysis
    const goal = viewModel?.report.goal
    return viewModel && goal?.reason !== 'pending'
      ? { goal: goal?.status ?? null, errorCount, stale: !isSettled }
      : null
  }
  const summary = checks.results.get(props.path)?.summary
  return summary ? { ...summary, stale: isStale.value } : null
})
const errorMessage = computed(() =>
  isActiveLevel.value ? analysis.errorMessage : checks.results.get(props.path)?.errorMessage,
)
const label = computed(() => {
  if (roomVerdict.value) return `room ${roomVerdict.value.text}`
  const { goal, errorCount = 0 } = levelSummary.value ?? {}
  const goalText = goal ? `goal ${goal}` : 'no goal'
  const problemText = errorCount ? formatCount(errorCount, 'problem') : 'no problems'
  return `${goalText}, ${problemText}`
})
</script>

<template>
  <span
    v-if="levelSummary"
    class="verdict row"
    :class="{ stale: levelSummary.stale }"
    role="img"
    :aria-label="label"
    :title="label"
  >
    <span v-if="levelSummary.errorCount" class="count">{{
      levelSummary.errorCount > MAX_DISPLAYED_COUNT ? `${MAX_DISPLAYED_COUNT}+` : levelSummary.errorCount
    }}</span>
    <VerdictGlyph v-if="levelSummary.goal" :verdict-style="levelSummary.goal" :size="12" />
  </span>
  <LayoutDashboard v-else-if="isRoom" :size="12" class="muted" role="img" aria-label="a room of a world" />
  <span
    v-else-if="errorMessage"
    class="verdict row"
    role="img"
    :aria-label="`goal unknown: ${errorMessage}`"
    :title="errorMessage"
  >
    <VerdictGlyph verdict-style="unknown" :size="12" />
  </span>
  <Ellipsis v-else :size="12" class="muted" role="img" aria-label="being checked" />
</template>

<style scoped>
.verdict {
  flex: none;
  gap: 4px;
}
.stale {
  opacity: 0.45;
}
.count {
  padding: 0 5px;
  border-radius: 8px;
  background: color-mix(in srgb, var(--danger) 16%, transparent);
  color: var(--danger);
  font-size: 10.5px;
  font-weight: 600;
}
</style>
