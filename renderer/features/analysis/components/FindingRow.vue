<script setup lang="ts">
import { Info } from '@lucide/vue'
import type { VerdictStyle } from '@shared/analysis/presentation/verdict-style'
import VerdictGlyph from './VerdictGlyph.vue'

/** `verdictStyle` is undefined for a note. `navigate` is undefined for a row without a location. */
defineProps<{ text: string; verdictStyle?: VerdictStyle; navigate?: () => unknown }>()
</script>

<template>
  <li>
    <component
      :is="navigate ? 'button' : 'div'"
      class="finding"
      :class="{ 'list-row': navigate, muted: !verdictStyle }"
      @click="navigate?.()"
    >
      <VerdictGlyph v-if="verdictStyle" :verdict-style="verdictStyle" class="status-icon" />
      <Info v-else :size="13" class="status-icon" />
      <span class="grow">{{ text }}</span>
    </component>
  </li>
</template>

<style scoped>
.finding {
  display: flex;
  align-items: flex-start;
  gap: 8px;
  width: calc(100% + 12px);
  margin: 0 -6px;
  padding: 5px 6px;
  overflow-wrap: anywhere;
}
.status-icon {
  margin-top: 3px;
}
</style>
