<script setup lang="ts">
import { computed } from 'vue'
import { listItemGroups } from '@shared/level/item-groups'
import { useCanvas } from '@renderer/canvas/canvas-store'
import EntityIcon from '@renderer/canvas/components/EntityIcon.vue'
import { usePlaytest } from '../playtest-store'

const canvas = useCanvas()
const playtest = usePlaytest()
const groups = computed(() => listItemGroups(canvas.level?.entities ?? []))

function toggleGroup(id: string): void {
  const { startItemIds } = playtest
  playtest.startItemIds = startItemIds.includes(id)
    ? startItemIds.filter((other) => other !== id)
    : [...startItemIds, id]
}
</script>

<template>
  <template v-if="groups.length">
    <p class="muted">From here or a checkpoint, start with:</p>
    <div class="items row" role="group" aria-label="Start with">
      <button
        v-for="{ id, label, entities } in groups"
        :key="id"
        type="button"
        class="row"
        :aria-pressed="playtest.startItemIds.includes(id)"
        @mousedown.prevent
        @click="toggleGroup(id)"
      >
        <EntityIcon :item="entities[0]" :is-on="playtest.startItemIds.includes(id)" />
        <span class="truncate">{{ label }}</span>
      </button>
    </div>
  </template>
</template>

<style scoped>
.items {
  flex-wrap: wrap;
}
button {
  gap: 4px;
  max-width: 100%;
  height: var(--control);
  padding: 0 9px 0 5px;
  border: 1px solid var(--border-strong);
  border-radius: 13px;
  color: var(--muted);
}
button:hover {
  background: var(--hover);
}
button[aria-pressed='true'] {
  border-color: var(--accent);
  background: var(--accent-soft);
  color: var(--text);
}
</style>
