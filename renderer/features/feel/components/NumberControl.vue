<script setup lang="ts">
import { useProfiles } from '@renderer/project/profile-store'
import { roundToDigits } from '@shared/feel/number-format'
import { clampToParameter } from '@shared/feel/parameter-scaling'
import { getSliderRange, type SliderRange } from '@shared/feel/slider-range'
import type { NumberParameter } from '@shared/physics/parameters'
import { getParameterUnit, updateProfileValues } from '@shared/physics/profile'
import { computed } from 'vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import SliderField from '@renderer/workbench/components/SliderField.vue'
import { useTuningDrag } from '../tuning-drag'

/** The slider's range is recomputed when the value is at most its maximum divided by this. */
const RESCALE_DIVISOR = 12

const props = defineProps<{ name: string; parameter: NumberParameter }>()
defineEmits<{ enter: [value: number] }>()
const profiles = useProfiles()
const { isDragging, beginDrag, updateDrag } = useTuningDrag()

const value = computed(() => Number(profiles.activeProfile.values[props.name]))
const unit = computed(() => getParameterUnit(profiles.activeProfile, props.name))

/** Constant during a drag, and otherwise recomputed only when the unit changes or the value nears a limit. */
const range = computed((previous?: SliderRange & { unit: string }) => {
  const isWithinRange =
    previous?.unit === unit.value && value.value > previous.max / RESCALE_DIVISOR && value.value < previous.max
  if (previous && (isDragging.value || isWithinRange)) return previous
  const nextRange = { ...getSliderRange(profiles.activeProfile, props.name), unit: unit.value }
  return previous?.max === nextRange.max && previous.unit === nextRange.unit ? previous : nextRange
})

function handleSliderInput(sliderValue: number): void {
  const { name, parameter } = props
  updateDrag(`Set ${parameter.label}`, (initialProfile) =>
    updateProfileValues(initialProfile, { [name]: clampToParameter(parameter, sliderValue) }),
  )
}
</script>

<template>
  <div class="row control">
    <SliderField
      :label="parameter.label"
      :min="range.min"
      :max="range.max"
      :step="range.step"
      :model-value="value"
      @pointerdown.left="beginDrag"
      @update:model-value="handleSliderInput"
    />
    <NumberField
      :label="parameter.label"
      :min="parameter.min"
      :max="parameter.max"
      :step="range.step"
      :integer="parameter.isInteger"
      :unit="unit"
      :class="{ wide: unit.length > 7 }"
      :model-value="roundToDigits(value, 6)"
      @update:model-value="$emit('enter', $event)"
    />
  </div>
</template>

<style scoped>
.control {
  --control: 23px;
  gap: 10px;
}
.number {
  flex: 0 0 108px;
}
.wide {
  flex-basis: 138px;
}
</style>
