<script setup lang="ts">
import { computed } from 'vue'
import { clamp } from '@shared/numbers'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { BRUSH_SIZES, useToolbox } from '../toolbox-store'
import { useViewport } from '@renderer/canvas/viewport-store'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import BrushSwatch from './BrushSwatch.vue'
import MoreSwatches from './MoreSwatches.vue'
import { getUiItems } from '@renderer/workbench/ui-registry'

/** In CSS pixels: the palette's margins, dividers, More button and size field together, and a swatch without its padding. */
const FIXED_WIDTH = 190
const SWATCH_WIDTH = 22
const MIN_SWATCH_WIDTH = 16
const ORDERS_PER_SECTION = 100

const canvas = useCanvas()
const viewport = useViewport()
const toolbox = useToolbox()
const basicSwatches = getUiItems('swatches').filter(({ group }) => !group)
const groupedSwatches = computed(() => getUiItems('swatches').filter(({ group }) => group))
const getSectionIndex = (index: number) => Math.floor(basicSwatches[index]?.order / ORDERS_PER_SECTION)
/** Shrinks on a narrow canvas, so that the palette stays on one row. */
const buttonWidth = computed(() => (viewport.width - FIXED_WIDTH) / (basicSwatches.length + 1))
const swatchPadding = computed(() => `${clamp((buttonWidth.value - SWATCH_WIDTH) / 2, 0.5, 4)}px`)
const swatchSize = computed(() => `${clamp(Math.floor(buttonWidth.value - 1), MIN_SWATCH_WIDTH, SWATCH_WIDTH)}px`)
</script>

<template>
  <div class="palette floating" :class="{ inactive: canvas.gesture }" role="toolbar" aria-label="Cells and entities">
    <template v-for="(swatch, index) in basicSwatches" :key="swatch.id">
      <BrushSwatch :swatch="swatch" />
      <span v-if="getSectionIndex(index) !== getSectionIndex(index + 1)" class="divider" />
    </template>
    <MoreSwatches :swatches="groupedSwatches" />
    <span class="divider" />
    <NumberField
      v-model="toolbox.brushSize"
      v-bind="BRUSH_SIZES"
      class="size"
      label="Brush size"
      title="Brush size"
      unit="size"
      integer
      :disabled="!toolbox.tool.usesBrushSize"
    />
  </div>
</template>

<style scoped>
.palette {
  --swatch-padding: max(2px, v-bind(swatchPadding)) v-bind(swatchPadding);
  --swatch-size: v-bind(swatchSize);
  position: absolute;
  z-index: 1;
  top: 26px;
  right: 8px;
  left: 26px;
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  width: fit-content;
  margin: 0 auto;
  padding: 4px;
  box-shadow: 0 1px 3px #0003;
}
.inactive {
  opacity: 0.35;
}
.divider {
  height: 18px;
  margin: 0 2px;
  border-left: 1px solid var(--border-strong);
}
.palette .size {
  flex: none;
  width: 64px;
  margin-right: 2px;
  white-space: nowrap;
}
</style>
