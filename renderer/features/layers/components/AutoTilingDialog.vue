<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue'
import { setSlopeTiles } from '@shared/editing/auto-tile-layouts'
import type { TileLayer } from '@shared/level/art'
import { hasBlobTiles } from '@shared/level/auto-tile-slots'
import { getBoundsRegion } from '@shared/level/geometry'
import { drawLevelPicture } from '@renderer/canvas/art/level-picture'
import { TileImageCache } from '@renderer/canvas/art/tile-images'
import { useCanvas } from '@renderer/canvas/canvas-store'
import ReactiveCanvas from '@renderer/canvas/components/ReactiveCanvas.vue'
import type { Context2D } from '@renderer/canvas/sprites/primitives'
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import BaseDialog from '@renderer/workbench/components/BaseDialog.vue'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import SegmentedField from '@renderer/workbench/components/SegmentedField.vue'
import { createSampleLevel } from '../auto-tile-sample'
import { useAutoTiling } from '../auto-tiling-store'
import { BLOB_SLOT_GRID, SIDE_SLOT_GRID, SLOPE_SLOT_GRID, type SlotDescription } from '../slot-groups'
import AutoTileSources from './AutoTileSources.vue'
import SlotGrid from './SlotGrid.vue'
import SlotVariants from './SlotVariants.vue'
import TilesetPicker from './TilesetPicker.vue'

/** In CSS pixels per cell. */
const PREVIEW_SCALE = 22
const GRID_OPTIONS = [
  { value: 'sides', label: 'Sides' },
  { value: 'blob', label: '47 tiles' },
] as const

const props = defineProps<{ layer: TileLayer }>()
const emit = defineEmits<{ close: [] }>()
const autoTiling = useAutoTiling()
const canvas = useCanvas()
const toolbox = useToolbox()
const selectedSlot = shallowRef<SlotDescription | null>(null)
const gridName = ref<'sides' | 'blob'>('sides')
watch(
  () => hasBlobTiles(autoTiling.slots),
  (isBlob) => (gridName.value = isBlob ? 'blob' : 'sides'),
  { immediate: true },
)
const sample = computed(() => createSampleLevel(canvas.level!.art, props.layer))

function fillSelectedSlot(): void {
  if (selectedSlot.value && toolbox.tiles) autoTiling.setSlot(selectedSlot.value.index, toolbox.tiles.values[0])
}

function drawPreview(context: Context2D): void {
  const level = sample.value
  const tileImages = new TileImageCache(level.art.tilesets)
  drawLevelPicture(context, level, tileImages, getBoundsRegion(level), PREVIEW_SCALE, canvas.isDark)
}
</script>

<template>
  <BaseDialog open :title="`Auto-tiling of “${layer.name}”`" :width="790" @update:open="emit('close')">
    <div class="columns">
      <div class="column">
        <TilesetPicker />
        <AutoTileSources />
        <SlotVariants v-if="selectedSlot" :description="selectedSlot" />
        <p v-else class="muted">Click a slot to see its variants. A double click gives it the chosen tile.</p>
      </div>
      <div class="column">
        <SegmentedField v-model="gridName" label="Slots" :options="GRID_OPTIONS" />
        <SlotGrid
          v-model="selectedSlot"
          :descriptions="gridName === 'blob' ? BLOB_SLOT_GRID : SIDE_SLOT_GRID"
          :columns="gridName === 'blob' ? 12 : 4"
          :slots="autoTiling.slots"
          @fill="fillSelectedSlot"
        />
        <template v-if="layer.auto?.cell === 'solid'">
          <div class="row">
            <span class="muted grow">Slopes, then the cells under and beside them</span>
            <BaseButton
              :disabled="!toolbox.tiles"
              title="Fills these slots with the chosen tiles, in reading order"
              @click="autoTiling.setSlots(setSlopeTiles(autoTiling.slots, toolbox.tiles!))"
              >Fill in order</BaseButton
            >
          </div>
          <SlotGrid
            v-model="selectedSlot"
            :descriptions="SLOPE_SLOT_GRID"
            :columns="12"
            :slots="autoTiling.slots"
            @fill="fillSelectedSlot"
          />
        </template>
        <ReactiveCanvas
          role="img"
          aria-label="Preview"
          :width="sample.width * PREVIEW_SCALE"
          :height="sample.height * PREVIEW_SCALE"
          :draw="drawPreview"
        />
      </div>
    </div>
    <template #footer>
      <CommandButton id="edit.undo" />
      <CommandButton id="edit.redo" />
      <BaseButton variant="primary" @click="emit('close')">Done</BaseButton>
    </template>
  </BaseDialog>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 396px;
  gap: 20px;
  padding: 2px;
}
.column {
  display: flex;
  flex-direction: column;
  gap: 8px;
}
</style>
