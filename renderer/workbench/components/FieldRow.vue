<script setup lang="ts">
defineProps<{ label: string; hint?: string }>()
</script>

<template>
  <div class="field-row" :title="hint">
    <span class="muted">{{ label }}</span>
    <div class="controls row"><slot /></div>
  </div>
</template>

<style scoped>
.field-row {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
  align-items: center;
  gap: 8px;
  min-height: var(--control);
}
.controls > :deep(:is(.input, .segments, .slider)) {
  flex: 1;
}
</style>
