<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Problem } from '@shared/analysis/diagnosis/problem'
import type { VerdictStyle } from '@shared/analysis/presentation/verdict-style'
import { getVerdict } from '@shared/analysis/diagnosis/verdict-lookup'
import { formatVerdictCounts } from '@shared/analysis/diagnosis/verdict-counts'
import { convertTicksToMs, formatRoute, formatVerdict } from '@shared/analysis/diagnosis/format'
import { capitaliseFirstLetter } from '@shared/text-format'
import { useAnalysis } from '../analysis-store'
import { useProject } from '@renderer/project/project-store'
import { useWorlds } from '@renderer/project/world-store'
import { useAnalysisQueries } from '../analysis-queries-store'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import UiItems from '@renderer/workbench/components/UiItems.vue'
import AllCoinsSection from './AllCoinsSection.vue'
import FindingRow from './FindingRow.vue'
import MarkList from './MarkList.vue'
import OverlayLegend from './OverlayLegend.vue'
import RoomVerdicts from './RoomVerdicts.vue'
import TuningChanges from './TuningChanges.vue'

const PAGE_SIZE = 50
/** Converts ticks to milliseconds until the first analysis result arrives. */
const DEFAULT_TICK_RATE = 60

const analysis = useAnalysis()
const project = useProject()
const queries = useAnalysisQueries()
const worlds = useWorlds()
const visibleCount = ref(PAGE_SIZE)
const problems = computed(() => analysis.viewModel?.problems ?? [])

const summaryRows = computed(() => {
  if (!analysis.viewModel) return []
  const { report, verdictCounts, tickRate } = analysis.viewModel
  return [
    ['Goal', report.goal ? formatVerdict(report.goal) : 'none in this level'],
    ['Route', report.goal && formatRoute(report.goal, tickRate)],
    ['Footholds', formatVerdictCounts(verdictCounts.footholds)],
    ['Coins', report.coins.length ? formatVerdictCounts(verdictCounts.coins) : ''],
  ].filter(([, description]) => description)
})

function getProblemStyle({ severity, kind, target }: Problem): VerdictStyle | undefined {
  const verdict = kind !== 'mark' && target && analysis.viewModel && getVerdict(analysis.viewModel.report, target)
  if (severity === 'error') return kind === 'trap' || (verdict && verdict.trap) ? 'trap' : 'unreachable'
  if (kind === 'margin') return 'withinMargin'
  return severity === 'warning' ? 'unknown' : undefined
}
</script>

<template>
  <UiItems slot-name="verdictSections" />
  <RoomVerdicts v-if="worlds.activeWorldPath" />
  <PanelSection v-if="!worlds.isStartlessRoom" :title="worlds.activeWorldPath ? 'This room alone' : 'Verdicts'">
    <template #actions><CommandButton id="analysis.showOverlay" /></template>
    <dl v-if="summaryRows.length" :class="{ stale: analysis.viewModel?.report.settled === false }">
      <template v-for="[name, description] in summaryRows" :key="name ?? ''">
        <dt class="muted">{{ name }}</dt>
        <dd>{{ description }}</dd>
      </template>
    </dl>
    <p v-else class="muted">{{ analysis.errorMessage ? 'None yet.' : 'Checking…' }}</p>
    <div v-if="analysis.viewModel?.report.goal || analysis.hasUnknownVerdicts" class="row">
      <CommandButton v-if="analysis.viewModel?.report.goal?.status === 'reachable'" id="analysis.watch" show-label />
      <CommandButton v-else-if="analysis.viewModel?.report.goal" id="analysis.whyNot">Why not?</CommandButton>
      <CommandButton v-if="analysis.hasUnknownVerdicts" id="analysis.lookHarder" show-label />
      <span v-if="analysis.effort > 1" class="muted">× {{ analysis.effort }}</span>
    </div>
  </PanelSection>

  <PanelSection
    v-if="!worlds.isStartlessRoom"
    :title="worlds.activeWorldPath ? 'Problems of this room alone' : 'Problems'"
  >
    <ul aria-label="Problems">
      <FindingRow
        v-if="analysis.errorMessage"
        :text="capitaliseFirstLetter(analysis.errorMessage)"
        verdict-style="unreachable"
      />
      <FindingRow
        v-else-if="analysis.viewModel && !problems.some(getProblemStyle)"
        :text="analysis.viewModel.report.settled ? 'No problems' : 'None so far'"
        verdict-style="reachable"
      />
      <FindingRow
        v-for="(problem, index) in problems.slice(0, visibleCount)"
        :key="index"
        :text="problem.text"
        :verdict-style="getProblemStyle(problem)"
        :navigate="problem.region || problem.target ? () => queries.inspectProblem(problem) : undefined"
      />
    </ul>
    <BaseButton v-if="problems.length > visibleCount" variant="ghost" @click="visibleCount += PAGE_SIZE">
      Show more
    </BaseButton>
    <p v-else-if="analysis.viewModel?.unlistedCount" class="muted">and {{ analysis.viewModel.unlistedCount }} more</p>
    <FieldRow label="Smallest window" hint="A route with a tighter jump is a problem, in every level of the project.">
      <NumberField
        label="Smallest window"
        :model-value="project.settings.smallestWindowTicks"
        :min="1"
        :max="120"
        :unit="`ticks · ${convertTicksToMs(project.settings.smallestWindowTicks, analysis.viewModel?.tickRate ?? DEFAULT_TICK_RATE)} ms`"
        integer
        @update:model-value="project.updateSettings({ smallestWindowTicks: $event })"
      />
    </FieldRow>
  </PanelSection>

  <AllCoinsSection />
  <TuningChanges />
  <MarkList />
  <OverlayLegend />
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: 72px 1fr;
  gap: 4px 8px;
  margin: 0 0 4px;
}
dd {
  margin: 0;
}
.stale {
  opacity: 0.55;
  transition: opacity 0s 0.3s;
}
</style>
