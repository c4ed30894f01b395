<script setup lang="ts">
import type { Component } from 'vue'

withDefaults(defineProps<{ icon: Component; label: string; active?: boolean; shortcut?: string; size?: number }>(), {
  active: undefined,
  size: 16,
})
</script>

<template>
  <!-- `mousedown.prevent` keeps the focus unchanged, so that Space and Enter still reach the canvas. -->
  <button
    type="button"
    class="icon-button"
    :aria-label="label"
    :aria-pressed="active"
    :title="shortcut ? `${label} (${shortcut})` : label"
    @mousedown.prevent
  >
    <component :is="icon" :size="size" :stroke-width="1.8" />
  </button>
</template>

<style scoped>
.icon-button {
  display: inline-grid;
  flex: none;
  place-items: center;
  padding: 5px;
  border-radius: var(--radius);
  color: var(--muted);
}
.icon-button:hover:enabled {
  background: var(--hover);
  color: var(--text);
}
.icon-button[aria-pressed='true']:enabled {
  background: var(--accent-soft);
  color: var(--accent);
}
</style>
