<script setup lang="ts" generic="Value extends string | number">
defineProps<{ label: string; options: readonly { value: Value; label: string }[] }>()
const selectedValue = defineModel<Value>({ required: true })
</script>

<template>
  <div class="segments" role="group" :aria-label="label">
    <button
      v-for="option in options"
      :key="option.value"
      type="button"
      :aria-pressed="option.value === selectedValue"
      @click="selectedValue = option.value"
    >
      {{ option.label }}
    </button>
  </div>
</template>

<style scoped>
.segments {
  display: flex;
  height: var(--control);
  padding: 2px;
  border-radius: var(--radius);
  background: var(--field);
}
button {
  flex: auto;
  padding: 0 8px;
  border-radius: 4px;
  color: var(--muted);
  white-space: nowrap;
}
button:hover {
  color: var(--text);
}
button[aria-pressed='true'] {
  background: var(--accent-soft);
  color: var(--accent);
  font-weight: 500;
}
</style>
