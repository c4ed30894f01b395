<script setup lang="ts">
import { listVariants, type AutoTileSlot } from '@shared/level/auto-tile-slots'
import type { SlotDescription } from '../slot-groups'
import TileSwatch from './TileSwatch.vue'

const SLOT_PIXELS = 30

defineProps<{ descriptions: (SlotDescription | null)[]; columns: number; slots: AutoTileSlot[] }>()
const selectedSlot = defineModel<SlotDescription | null>({ required: true })
const emit = defineEmits<{ fill: [] }>()
</script>

<template>
  <div class="slots" :style="{ gridTemplateColumns: `repeat(${columns}, ${SLOT_PIXELS}px)` }">
    <template v-for="(slot, position) in descriptions" :key="position">
      <button
        v-if="slot"
        type="button"
        :aria-label="slot.label"
        :aria-pressed="slot.index === selectedSlot?.index"
        :title="slot.label"
        @click="selectedSlot = slot"
        @dblclick="emit('fill')"
      >
        <TileSwatch v-if="slots[slot.index]" :tile="listVariants(slots[slot.index])[0].tile" :size="SLOT_PIXELS" />
        <svg v-else viewBox="0 0 1 1" :width="SLOT_PIXELS" :height="SLOT_PIXELS">
          <path :d="slot.diagram" />
          <path :d="slot.neighbourDiagram" opacity="0.4" />
        </svg>
        <span v-if="listVariants(slots[slot.index]).length > 1" class="variant-count">{{
          listVariants(slots[slot.index]).length
        }}</span>
      </button>
      <span v-else />
    </template>
  </div>
</template>

<style scoped>
.slots {
  display: grid;
  gap: 3px;
}
button {
  position: relative;
  background: var(--field);
}
button:hover,
button[aria-pressed='true'] {
  outline: 2px solid var(--accent);
}
svg {
  display: block;
  fill: #8891a5b0;
}
.variant-count {
  position: absolute;
  right: 0;
  bottom: 0;
  padding: 0 3px;
  background: #161b26e6;
  color: #fff;
  font-size: 10px;
  line-height: 13px;
}
</style>
