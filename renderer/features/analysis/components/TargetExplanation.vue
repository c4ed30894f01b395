<script setup lang="ts">
import { CirclePlay, Grid2x2Plus, ShieldBan, SlidersHorizontal } from '@lucide/vue'
import { computed } from 'vue'
import { formatCause } from '@shared/analysis/presentation/cause-format'
import { formatMiss, formatUnmodelledObstacle } from '@shared/analysis/presentation/miss-format'
import { getVerdictStyle } from '@shared/analysis/presentation/verdict-style'
import { formatCell, formatTarget, formatVerdict } from '@shared/analysis/diagnosis/format'
import type { InspectedTarget } from '@shared/analysis/diagnosis/problem'
import { formatTrapTitle } from '@shared/analysis/presentation/trap-format'
import { capitaliseFirstLetter } from '@shared/text-format'
import { useAnalysis } from '../analysis-store'
import { useAnalysisQueries } from '../analysis-queries-store'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import FixRow from './FixRow.vue'
import VerdictGlyph from './VerdictGlyph.vue'

const props = defineProps<{ target: InspectedTarget }>()
const analysis = useAnalysis()
const queries = useAnalysisQueries()
const trap = computed(() => queries.verdict?.trap)

const title = computed(() => {
  const trapTitle = queries.verdict && formatTrapTitle(props.target, queries.verdict)
  if (trapTitle) return trapTitle
  return `${capitaliseFirstLetter(formatTarget(props.target))} is ${queries.verdict ? formatVerdict(queries.verdict) : 'gone'}`
})
const missDescription = computed(() => {
  const { cause, miss, unmodelledObstacle } = queries.explanation
  if (miss === undefined) return 'Looking for the nearest miss…'
  if (miss === null) return cause || unmodelledObstacle || trap.value ? null : 'No jump comes near it.'
  if (cause?.kind === 'outOfStep') return null
  if (miss.obstacle === 'embedded') return `${capitaliseFirstLetter(formatMiss(miss))}, at ${formatCell(miss.to)}`
  return `${trap.value ? 'Nearest way out' : 'Nearest miss'}: ${formatMiss(miss)}, at ${formatCell(miss.to)}`
})
</script>

<template>
  <div class="why-not">
    <h2 class="row">
      <VerdictGlyph v-if="queries.verdict" :verdict-style="getVerdictStyle(queries.verdict)" />{{ title }}
    </h2>
    <p v-if="queries.explanation.unmodelledObstacle" class="muted">
      {{ formatUnmodelledObstacle(queries.explanation.unmodelledObstacle) }}
    </p>
    <p v-if="queries.explanation.cause" class="muted">{{ formatCause(queries.explanation.cause) }}</p>
    <p v-if="missDescription" class="muted">{{ missDescription }}</p>
    <template v-if="queries.explanation.miss !== null">
      <FixRow
        :icon="Grid2x2Plus"
        :result="queries.explanation.levelFix"
        kind="edit to the level"
        @preview="queries.previewedFix = $event ? (queries.explanation.levelFix?.fix ?? null) : null"
        @apply="queries.applyLevelFix()"
      />
      <FixRow
        :icon="SlidersHorizontal"
        :result="queries.explanation.profileFix"
        kind="change to the profile"
        @apply="queries.applyProfileFix()"
      />
    </template>
    <div class="row actions">
      <BaseButton
        v-if="trap && target.kind !== 'checkpoint'"
        variant="ghost"
        :icon="CirclePlay"
        @click="queries.replayProof(target)"
        >Watch the way in</BaseButton
      >
      <BaseButton
        v-else-if="!trap && queries.markableRegions.length"
        variant="ghost"
        :icon="ShieldBan"
        @click="queries.markAsOutOfReach()"
        >I meant that</BaseButton
      >
      <CommandButton
        v-if="analysis.canIncreaseEffort && queries.verdict && getVerdictStyle(queries.verdict) === 'unknown'"
        id="analysis.lookHarder"
        variant="ghost"
        show-label
      />
    </div>
  </div>
</template>

<style scoped>
.why-not {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
  width: 390px;
  max-width: 100%;
}
h2 {
  padding-right: 24px;
  font-size: 13px;
  font-weight: 600;
}
.actions {
  margin: 0 0 -3px -8px;
}
</style>
