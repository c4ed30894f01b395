<script setup lang="ts">
import { computed, type Component } from 'vue'
import type { FixSearchResult } from '@shared/analysis/fixes/fix-selector'
import { formatCount } from '@shared/text-format'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'

/** `result` is undefined until the search has ended. */
const props = defineProps<{
  icon: Component
  kind: string
  result?: FixSearchResult<{ text: string; updatedFixtureCount?: number }>
}>()
const fix = computed(() => props.result?.fix)
const emit = defineEmits<{ apply: []; preview: [isPreviewing: boolean] }>()
</script>

<template>
  <div
    class="fix row"
    @pointerenter="emit('preview', true)"
    @pointerleave="emit('preview', false)"
    @focusin="emit('preview', true)"
    @focusout="emit('preview', false)"
  >
    <component :is="icon" :size="14" class="muted" />
    <template v-if="fix">
      <span class="grow">
        {{ fix.text }}
        <span v-if="fix.opens === 'obstacle'" class="muted">(more is in the way after this)</span>
        <span v-if="fix.updatedFixtureCount" class="muted">
          (updates {{ formatCount(fix.updatedFixtureCount, 'fixture') }} copied from the preset)
        </span>
      </span>
      <BaseButton :aria-label="`Apply this ${kind}`" @click="emit('apply')">Apply</BaseButton>
    </template>
    <span v-else-if="result?.rejected" class="muted grow">
      “{{ result.rejected.text }}” would open the way, but adds a problem. {{ result.rejected.problemText }}.
    </span>
    <span v-else class="muted">{{ result ? `No small ${kind} was found.` : `Looking for the smallest ${kind}…` }}</span>
  </div>
</template>

<style scoped>
.fix {
  gap: 8px;
  min-height: var(--control);
}
</style>
