<script setup lang="ts">
import { useFeel } from '../../feel-store'
import { getTuningMetadata } from '@shared/feel/parameter-scaling'
import { GROUND_MANOEUVRES, measureSpeeds, formatSpeedRows, type GroundManoeuvre } from '@shared/feel/speeds'
import { getProfileScale, getParameterUnit } from '@shared/physics/profile'
import { computed } from 'vue'
import CurvePlot from './CurvePlot.vue'
import MeasurementTable from './MeasurementTable.vue'
import type { Curve } from './plot'

const DURATION_PADDING_RATIO = 1.2
const PADDING_TICKS = 3

const feel = useFeel()
const speedMeasurements = computed(() => measureSpeeds(feel.throttledProfile, feel.conditions))
const unit = computed(
  () =>
    getTuningMetadata(feel.throttledProfile).speedParameters.map((name) =>
      getParameterUnit(feel.throttledProfile, name),
    )[0] ?? 'vx',
)

function createCurves(manoeuvre: GroundManoeuvre): Curve[] {
  const { tickRate } = getProfileScale(feel.throttledProfile)
  const { right, left } = speedMeasurements.value
  // The curve continues at its final speed, so that an instant change still has a visible length.
  const durationTicks = Math.max(right[manoeuvre].ticks, left[manoeuvre].ticks)
  const length = Math.ceil(durationTicks * DURATION_PADDING_RATIO) + PADDING_TICKS
  const createPoints = ({ speeds, ticks }: (typeof right)[GroundManoeuvre]) =>
    Array.from({ length }, (_, tick) => ({ x: tick / tickRate, y: speeds[Math.min(tick, ticks)] }))
  return [
    { label: 'Right', points: createPoints(right[manoeuvre]), colour: 'var(--accent)' },
    { label: 'Left', points: createPoints(left[manoeuvre]), colour: 'var(--warn)', style: 'dashed' },
  ]
}
</script>

<template>
  <template v-for="(title, manoeuvre) in GROUND_MANOEUVRES" :key="manoeuvre">
    <p class="advice">{{ title }}: {{ unit }} against seconds</p>
    <CurvePlot :label="title" :curves="createCurves(manoeuvre)" :height="84" :hide-legend="manoeuvre !== 'turn'" />
  </template>
  <MeasurementTable
    label="Speeds"
    :columns="['Ticks', 'Right', 'tiles', 'Left', 'tiles']"
    :rows="formatSpeedRows(speedMeasurements)"
  />
</template>
