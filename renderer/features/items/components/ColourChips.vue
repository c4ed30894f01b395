<script setup lang="ts">
import { computed } from 'vue'
import { STANDARD_COLOURS } from '@shared/level/item-colours'
import ReactiveCanvas from '@renderer/canvas/components/ReactiveCanvas.vue'
import { getItemStyle, useItemColours } from '@renderer/canvas/item-styles'
import { drawColourBadge } from '@renderer/canvas/sprites/items'

const CHIP_PIXELS = 18
const MAX_CUSTOM_CHIP_COUNT = 16

defineProps<{ label: string }>()
const selectedColour = defineModel<string>({ required: true })
const itemColours = useItemColours()
const colours = computed(() => [...STANDARD_COLOURS, ...itemColours.customColours.slice(0, MAX_CUSTOM_CHIP_COUNT)])
const createChipRenderer = (colour: string) => (context: CanvasRenderingContext2D) =>
  drawColourBadge(context, getItemStyle(colour), [CHIP_PIXELS / 2, CHIP_PIXELS / 2, CHIP_PIXELS / 2])
</script>

<template>
  <div class="chips" role="group" :aria-label="label">
    <button
      v-for="colour in colours"
      :key="colour"
      type="button"
      :title="colour"
      :aria-label="colour"
      :aria-pressed="colour === selectedColour"
      @mousedown.prevent
      @click="selectedColour = colour"
    >
      <ReactiveCanvas :width="CHIP_PIXELS" :height="CHIP_PIXELS" :draw="createChipRenderer(colour)" />
    </button>
  </div>
</template>

<style scoped>
.chips {
  display: flex;
  flex-wrap: wrap;
}
button {
  padding: 1.4px;
  border-radius: 50%;
}
button:hover {
  background: var(--hover);
}
button[aria-pressed='true'] {
  background: var(--text);
}
</style>
