<script setup lang="ts">
import { useFeel } from '../feel-store'
import { measureAtFrameRates, formatFrameRateRows, type FeelMeasurements } from '@shared/feel/measure'
import { computed } from 'vue'
import CurvePlot from './plots/CurvePlot.vue'
import MeasurementTable from './plots/MeasurementTable.vue'

const COLOURS = ['danger', 'warn', 'accent', 'ok', 'muted']

defineProps<{ measurements: FeelMeasurements }>()
const feel = useFeel()
const rateResults = computed(() => measureAtFrameRates(feel.throttledProfile, feel.conditions))
const curves = computed(() =>
  rateResults.value.map(({ fps, jump }, index) => ({
    label: String(fps),
    points: jump.path,
    colour: `var(--${COLOURS[index]})`,
  })),
)
</script>

<template>
  <CurvePlot label="The running jump at each frame rate" uses-tile-units :curves="curves" :height="150" />
  <MeasurementTable
    label="Frame rates"
    :columns="['fps', 'Apex', '±', 'Distance', '±', 'Air (s)']"
    :rows="formatFrameRateRows(rateResults, measurements)"
  />
  <p class="advice">
    A running jump in tiles, and how it differs from {{ measurements.tickRate }} Hz: this profile’s tick rate, which the
    verdicts use.
  </p>
</template>
