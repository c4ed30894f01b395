<script setup lang="ts">
defineProps<{ label: string; min: number; max: number; step?: number }>()
/** `commit` is emitted at the end of a drag. */
defineEmits<{ commit: [] }>()
const value = defineModel<number>({ required: true })
</script>

<template>
  <input
    type="range"
    class="slider"
    :aria-label="label"
    :min="min"
    :max="max"
    :step="step ?? 'any'"
    :value="value"
    :style="{ '--filled': `${(100 * (value - min)) / (max - min || 1)}%` }"
    @input="value = ($event.target as HTMLInputElement).valueAsNumber"
    @change="$emit('commit')"
  />
</template>

<style scoped>
.slider {
  width: 100%;
  min-width: 0;
  height: 18px;
  margin: 0;
  border-radius: var(--radius);
  appearance: none;
  background: linear-gradient(to right, var(--accent) var(--filled), var(--border-strong) var(--filled)) center / 100%
    3px no-repeat;
  cursor: pointer;
}
.slider::-webkit-slider-thumb {
  width: 13px;
  height: 13px;
  border: 2px solid var(--accent);
  border-radius: 50%;
  appearance: none;
  background: var(--raised);
}
</style>
