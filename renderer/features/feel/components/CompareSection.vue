<script setup lang="ts">
import { useCommands } from '@renderer/workbench/command-store'
import { useFeel } from '../feel-store'
import { useProfiles } from '@renderer/project/profile-store'
import { formatNumber } from '@shared/feel/number-format'
import type { FeelMeasurements } from '@shared/feel/measure'
import { ArrowLeftRight } from '@lucide/vue'
import { computed } from 'vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import MeasurementTable from './plots/MeasurementTable.vue'

const DISPLAY_PRECISION = 3

const METRICS: Record<string, (measurements: FeelMeasurements) => number> = {
  'Standing height': ({ jumps }) => jumps.standing.apexTiles,
  'Running height': ({ jumps }) => jumps.running.apexTiles,
  'Running distance': ({ jumps }) => jumps.running.distanceTiles,
  'Rise time (s)': ({ measured }) => measured.riseTime,
  'Fall time (s)': ({ measured }) => measured.fallTime,
  'Widest gap': ({ widestGapTiles }) => widestGapTiles,
  'Highest ledge': ({ highestLedgeTiles }) => highestLedgeTiles,
}

const props = defineProps<{ measurements: FeelMeasurements }>()
const profiles = useProfiles()
const feel = useFeel()
const commands = useCommands()
const options = computed(() => [
  { value: null, label: 'Nothing' },
  ...profiles.allProfiles
    .filter(({ id }) => id !== profiles.activeProfile.id)
    .map(({ id, name }) => ({ value: id, label: name })),
])
const createComparisonRows = (comparison: FeelMeasurements) =>
  Object.entries(METRICS).map(([label, getMetric]) => [
    label,
    formatNumber(getMetric(props.measurements), DISPLAY_PRECISION),
    formatNumber(getMetric(comparison), DISPLAY_PRECISION),
  ])
</script>

<template>
  <div class="row">
    <SelectField
      class="grow"
      label="Compare with"
      :options="options"
      :model-value="feel.comparisonProfile?.id ?? null"
      @update:model-value="feel.comparisonProfileId = $event"
    />
    <IconButton
      :icon="ArrowLeftRight"
      label="Use the other one in this level"
      :disabled="!feel.comparisonProfile"
      @click="feel.swapProfiles"
    />
  </div>
  <MeasurementTable
    v-if="feel.comparisonProfile && feel.comparisonMeasurements"
    label="Comparison"
    :columns="['Tiles', profiles.activeProfile.name, feel.comparisonProfile.name]"
    :rows="createComparisonRows(feel.comparisonMeasurements)"
  />
  <p v-else-if="feel.comparisonProfile" class="error-message">Its body does not suit this level’s cell size.</p>
  <p class="advice">
    It is drawn on the plot. In play it is a ghost that gets your buttons, and
    <kbd>{{ commands.formatShortcut('play.swap') }}</kbd> swaps you.
  </p>
</template>
