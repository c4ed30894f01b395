<script setup lang="ts">
import { useFeel } from '../feel-store'
import { matchesTargetArc } from '@shared/feel/arc'
import { roundToDigits } from '@shared/feel/number-format'
import { formatArcRows, type FeelMeasurements } from '@shared/feel/measure'
import { solveJump, applyFallRatio } from '@shared/feel/solve'
import { Check, Crosshair } from '@lucide/vue'
import { computed, ref } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import MeasurementTable from './plots/MeasurementTable.vue'

const props = defineProps<{ measurements: FeelMeasurements }>()
const feel = useFeel()
const fallRatio = ref(0.5)

const rows = computed(() =>
  formatArcRows(props.measurements).map((row) => (props.measurements.asked ? row : [row[0], row[2]])),
)
const matchesTarget = computed(() => {
  const { asked, measured, tickRate } = props.measurements
  return asked !== null && matchesTargetArc(measured, asked, tickRate)
})
</script>

<template>
  <MeasurementTable
    label="Asked and measured"
    :columns="['Standing jump', ...(measurements.asked ? ['Asked'] : []), 'Measured']"
    :rows="rows"
  />
  <p v-if="!measurements.jumps.standing.landed" class="error-message">The jump is too long to measure to its end.</p>
  <template v-if="measurements.asked">
    <BaseButton
      :icon="matchesTarget ? Check : Crosshair"
      :disabled="matchesTarget"
      title="A stepped jump differs from its formula. This changes the constants until it measures as asked."
      @click="feel.tuneProfile('Solve the jump', solveJump)"
    >
      {{ matchesTarget ? 'As asked' : 'Hit the asked height and times' }} at {{ measurements.tickRate }} Hz
    </BaseButton>
    <div class="row">
      <span class="muted">Fall ÷ rise</span>
      <NumberField
        v-model="fallRatio"
        class="grow"
        label="Wanted fall-to-rise ratio"
        :min="0.1"
        :max="10"
        :step="0.05"
      />
      <BaseButton @click="feel.tuneProfile('Set the fall ratio', (profile) => applyFallRatio(profile, fallRatio))">
        Set fall gravity × {{ roundToDigits(1 / fallRatio ** 2, 3) }}
      </BaseButton>
    </div>
  </template>
</template>
