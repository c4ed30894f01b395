<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed } from 'vue'
import { getProbeStatus } from '@shared/analysis/diagnosis/probe'
import { formatProbe } from '@shared/analysis/presentation/probe-format'
import { useAnalysis } from '../analysis-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useAnalysisQueries } from '../analysis-queries-store'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import VerdictGlyph from './VerdictGlyph.vue'
import TargetExplanation from './TargetExplanation.vue'

const analysis = useAnalysis()
const playtest = usePlaytest()
const queries = useAnalysisQueries()
const probeSummaryParts = computed(
  () => queries.probe && analysis.viewModel && formatProbe(queries.probe, analysis.viewModel.tickRate),
)
</script>

<template>
  <section
    v-if="playtest.mode === 'off' && (queries.explainedTarget || probeSummaryParts)"
    class="card floating"
    :aria-label="queries.explainedTarget ? 'Why not' : 'Gap probe'"
  >
    <TargetExplanation v-if="queries.explainedTarget" :target="queries.explainedTarget" />
    <div v-else-if="queries.probe && probeSummaryParts" class="row probe">
      <VerdictGlyph :verdict-style="getProbeStatus(queries.probe)" />
      <strong>{{ probeSummaryParts[0] }}</strong>
      <span class="muted">{{ probeSummaryParts.slice(1).join(' · ') }}</span>
    </div>
    <IconButton class="close" :icon="X" label="Close" shortcut="Esc" :size="14" @click="queries.closeQueries()" />
  </section>
</template>

<style scoped>
.card {
  position: relative;
  align-self: flex-start;
  max-width: min(100% - 16px, 470px);
  margin-left: 16px;
  padding: 9px 12px;
}
.probe {
  padding-right: 26px;
}
.probe > :not(.muted) {
  flex: none;
}
.close {
  position: absolute;
  top: 4px;
  right: 4px;
}
</style>
