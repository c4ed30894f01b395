<script setup lang="ts" generic="Value extends string | number | null">
import { nextTick, useTemplateRef, watchPostEffect } from 'vue'

const props = defineProps<{ modelValue: Value; label: string; options: readonly { value: Value; label: string }[] }>()
const emit = defineEmits<{ 'update:modelValue': [value: Value] }>()
const select = useTemplateRef('select')

function displayModelValue(): void {
  if (select.value) select.value.selectedIndex = props.options.findIndex(({ value }) => value === props.modelValue)
}

async function emitSelection(event: Event): Promise<void> {
  const { value } = props.options[(event.target as HTMLSelectElement).selectedIndex]
  if (value !== props.modelValue) emit('update:modelValue', value)
  // The owner may reject the value.
  await nextTick()
  displayModelValue()
}

watchPostEffect(displayModelValue)
</script>

<template>
  <select ref="select" class="input" :aria-label="label" @change="emitSelection">
    <option v-for="option in options" :key="String(option.value)" :value="option.value">{{ option.label }}</option>
  </select>
</template>

<style scoped>
select {
  padding-right: 24px;
  appearance: none;
  background-image:
    linear-gradient(45deg, transparent 50%, var(--muted) 50%),
    linear-gradient(135deg, var(--muted) 50%, transparent 50%);
  background-position:
    right 13px center,
    right 9px center;
  background-size: 4px 4px;
  background-repeat: no-repeat;
  text-overflow: ellipsis;
  cursor: pointer;
}
</style>
