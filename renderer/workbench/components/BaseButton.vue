<script setup lang="ts">
import type { Component } from 'vue'
import { injectFieldErrors } from './field-context'

defineProps<{ variant?: 'primary' | 'danger' | 'ghost'; icon?: Component; disabled?: boolean }>()
/** A dialog's primary action is disabled while any of its fields is invalid. */
const fieldErrors = injectFieldErrors()
</script>

<template>
  <button
    type="button"
    class="button"
    :class="variant"
    :disabled="disabled || (variant === 'primary' && !!fieldErrors?.size)"
  >
    <component :is="icon" v-if="icon" :size="14" />
    <slot />
  </button>
</template>

<style scoped>
.button {
  display: inline-flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 6px;
  height: var(--control);
  padding: 0 11px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--raised);
  font-weight: 500;
  white-space: nowrap;
}
.button:hover:enabled {
  border-color: var(--border-strong);
}
.primary,
.danger {
  border-color: transparent;
  background: var(--accent);
  color: var(--on-accent);
  font-weight: 600;
  outline-offset: 1px;
}
.danger {
  background: var(--danger);
}
.button.ghost {
  border-color: transparent;
  background: none;
}
.button.ghost:hover:enabled {
  border-color: transparent;
  background: var(--hover);
}
.button[aria-pressed='true']:not(.primary) {
  background: var(--accent-soft);
  color: var(--accent);
}
</style>
