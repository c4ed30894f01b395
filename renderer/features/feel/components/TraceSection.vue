<script setup lang="ts">
import { useTrace } from '../trace-store'
import { formatNumber } from '@shared/feel/number-format'
import { formatDifferenceRows } from '@shared/feel/trace/normalised-jump'
import { X } from '@lucide/vue'
import { computed, useTemplateRef, watch } from 'vue'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import SwitchField from '@renderer/workbench/components/SwitchField.vue'
import CurvePlot from './plots/CurvePlot.vue'
import MeasurementTable from './plots/MeasurementTable.vue'
import type { Curve } from './plots/plot'

const MAX_JUMP_OPTIONS = 200

const trace = useTrace()
const fitButton = useTemplateRef<HTMLElement>('fit')
watch(fitButton, (button) => button?.scrollIntoView({ block: 'nearest' }))

const curves = computed((): Curve[] => {
  if (!trace.loadedTrace || !trace.difference) return []
  const { jump, tickRate } = trace.difference
  const simulatedPoints = jump.path.map(({ y }, tick) => ({ x: tick / tickRate, y }))
  const recordedPoints = trace.loadedTrace.jump.samples.map(({ time, y }) => ({ x: time, y }))
  return [
    { label: 'Profile', points: simulatedPoints, colour: 'var(--accent)' },
    { label: 'Recorded: tiles against seconds', points: recordedPoints, colour: 'var(--ok)', style: 'dots' },
  ]
})

const jumpOptions = computed(() =>
  (trace.loadedTrace?.recording.jumps ?? [])
    .map(({ height }, value) => ({ value, label: `${value + 1}: ${formatNumber(height, 3)} tiles high` }))
    .filter(({ value }) => value < MAX_JUMP_OPTIONS || value === trace.loadedTrace?.jumpIndex),
)
</script>

<template>
  <PanelSection :key="trace.loadedTrace?.name" title="Is it the same in my game?" :collapsed="!trace.loadedTrace">
    <template v-if="trace.loadedTrace">
      <div class="row">
        <span class="grow truncate">{{ trace.loadedTrace.name }}</span>
        <CommandButton id="feel.loadTrace" />
        <IconButton :icon="X" label="Close the recording" @click="trace.loadedTrace = null" />
      </div>
      <p v-for="note in trace.loadedTrace.notes" :key="note" class="advice">{{ note }}</p>
      <FieldRow v-if="jumpOptions.length > 1" label="Jump">
        <SelectField
          label="Recorded jump"
          :options="jumpOptions"
          :model-value="trace.loadedTrace.jumpIndex"
          @update:model-value="trace.adjustInterpretation({}, $event)"
        />
      </FieldRow>
      <FieldRow label="Its tile size" hint="How large a tile is, in the recording’s own unit">
        <NumberField
          label="Tile size in the recording"
          :min="0.0001"
          :model-value="trace.loadedTrace.interpretation.tile"
          @update:model-value="trace.adjustInterpretation({ tile: $event }, trace.loadedTrace.jumpIndex)"
        />
        <span class="muted">y&nbsp;up</span>
        <SwitchField
          label="y points up"
          :model-value="trace.loadedTrace.interpretation.yUp"
          @update:model-value="trace.adjustInterpretation({ yUp: $event })"
        />
      </FieldRow>
      <template v-if="trace.difference">
        <CurvePlot label="The recorded jump and the profile’s" :curves="curves" :height="110" />
        <MeasurementTable
          label="Difference from the recording"
          :columns="['', 'Game', 'Profile', '±']"
          :rows="formatDifferenceRows(trace.loadedTrace.jump, trace.difference)"
        />
        <div ref="fit" class="fit">
          <BaseButton variant="primary" @click="trace.fitActiveProfile">Fit the profile to it</BaseButton>
        </div>
      </template>
    </template>
    <template v-else>
      <p class="advice">
        Record a run-up and a full jump on flat ground, as a CSV of time, x and y. The exported controllers can write
        one.
      </p>
      <CommandButton id="feel.loadTrace" show-label />
    </template>
  </PanelSection>
</template>

<style scoped>
.fit {
  display: grid;
  scroll-margin-bottom: 12px;
}
</style>
