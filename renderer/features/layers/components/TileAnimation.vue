<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed } from 'vue'
import { setTileAnimation } from '@shared/editing/art'
import { findTileset, TILE_ID_MASK, type AnimationFrame } from '@shared/level/art'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import { createUnitBlock } from '@shared/editing/block'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import { useTilesets } from '../tileset-store'
import TileSwatch from './TileSwatch.vue'

/** In milliseconds. */
const FRAME_DURATION = { default: 150, min: 1, max: 60_000 }

const canvas = useCanvas()
const tilesets = useTilesets()
const toolbox = useToolbox()
const chosenIds = computed(() => [...(toolbox.tiles?.values ?? [])].filter(Boolean).map((tile) => tile & TILE_ID_MASK))
const tileset = computed(() => findTileset(tilesets.allTilesets, chosenIds.value[0] ?? 0))
/** The indices of the chosen tiles of `tileset`. The first is the animated one. */
const chosenIndices = computed(() =>
  chosenIds.value
    .filter((id) => findTileset(tilesets.allTilesets, id) === tileset.value)
    .map((id) => id - (tileset.value?.firstTile ?? 0)),
)
const frames = computed(() => tileset.value?.animations?.[chosenIndices.value[0]] ?? [])

function setFrames(list: AnimationFrame[]): void {
  const [index] = chosenIndices.value
  canvas.editDocument((document) => setTileAnimation(document, tileset.value!, index, list.length > 1 ? list : null))
}

/** Leaves the animated tile alone in hand, so that the next stroke paints it and not its frames. */
function animateChosenTiles(): void {
  const duration = frames.value[0]?.duration ?? FRAME_DURATION.default
  setFrames(chosenIndices.value.map((tile) => ({ tile, duration })))
  toolbox.selectTiles(createUnitBlock(chosenIds.value[0]))
}

const setDuration = (index: number, duration: number) =>
  setFrames(frames.value.with(index, { ...frames.value[index], duration }))
</script>

<template>
  <PanelSection v-if="tileset" title="Tile animation" collapsed>
    <ul v-if="frames.length">
      <li v-for="({ tile, duration }, index) in frames" :key="`${chosenIds[0]} ${index}`" class="row">
        <TileSwatch :tile="tileset.firstTile + tile" :size="24" />
        <NumberField
          class="grow"
          :label="`Duration of frame ${index + 1}`"
          unit="ms"
          integer
          :min="FRAME_DURATION.min"
          :max="FRAME_DURATION.max"
          :step="10"
          :model-value="duration"
          @update:model-value="setDuration(index, $event)"
        />
        <IconButton :icon="X" :label="`Remove frame ${index + 1}`" @click="setFrames(frames.toSpliced(index, 1))" />
      </li>
    </ul>
    <p v-else class="muted">Drag over the frames in the palette. The first tile then plays them wherever it is.</p>
    <BaseButton v-if="chosenIndices.length > 1" @click="animateChosenTiles">Animate chosen tiles</BaseButton>
    <BaseButton v-if="frames.length" @click="setFrames([])">Remove animation</BaseButton>
  </PanelSection>
</template>

<style scoped>
ul {
  display: grid;
  gap: 2px;
}
</style>
