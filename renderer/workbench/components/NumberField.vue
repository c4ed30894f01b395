<script setup lang="ts">
import { clamp } from '@shared/numbers'
import { parseNumber } from '@shared/parse-number'
import { useTemplateRef } from 'vue'
import InputField from './InputField.vue'

/** Removes floating-point noise, as in 0.30000000000000004. */
const SIGNIFICANT_DIGITS = 10
const SHIFT_STEP_MULTIPLIER = 10

const props = withDefaults(
  defineProps<{
    modelValue: number
    label: string
    min?: number
    max?: number
    step?: number
    unit?: string
    integer?: boolean
    disabled?: boolean
  }>(),
  { min: -Infinity, max: Infinity, step: 1 },
)
/** `commit` is emitted for each entered value, even if it equals `modelValue`. */
const emit = defineEmits<{ 'update:modelValue': [value: number]; commit: [value: number] }>()
const field = useTemplateRef('field')
const roundToPrecision = (number: number) => Number(number.toPrecision(SIGNIFICANT_DIGITS))
const parseText = (text: string) => parseNumber(props.label, text, props)

function stepValue(event: KeyboardEvent, direction: number): void {
  const currentValue = field.value?.takeDraftValue() ?? props.modelValue
  const delta = direction * props.step * (event.shiftKey ? SHIFT_STEP_MULTIPLIER : 1)
  const nextValue = roundToPrecision(clamp(currentValue + delta, props.min, props.max))
  if (nextValue !== props.modelValue) emit('update:modelValue', nextValue)
  emit('commit', nextValue)
}
</script>

<template>
  <label class="number input row">
    <InputField
      ref="field"
      role="spinbutton"
      inputmode="decimal"
      :label="label"
      :aria-valuenow="modelValue"
      :disabled="disabled"
      :model-value="roundToPrecision(modelValue)"
      :parse="parseText"
      @update:model-value="emit('update:modelValue', $event)"
      @commit="emit('commit', $event)"
      @focus="($event.target as HTMLInputElement).select()"
      @keydown.up.prevent="stepValue($event, 1)"
      @keydown.down.prevent="stepValue($event, -1)"
    />
    <span v-if="unit" class="muted">{{ unit }}</span>
  </label>
</template>

<style scoped>
.number {
  gap: 4px;
  cursor: text;
}
.number:has([aria-invalid]) {
  border-color: var(--danger);
}
input {
  width: 100%;
  min-width: 0;
  padding: 0;
  border: 0;
  outline: none;
  background: none;
  font-variant-numeric: tabular-nums;
}
span {
  font-size: 11px;
  white-space: nowrap;
}
</style>
