<script setup lang="ts">
import { dequal } from 'dequal'
import { computed } from 'vue'
import { keepSlopeTiles } from '@shared/editing/auto-tile-layouts'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import { useAutoTiling } from '../auto-tiling-store'

const autoTiling = useAutoTiling()
const toolbox = useToolbox()
const layoutOptions = computed(() => autoTiling.layouts.map(({ name }) => ({ value: name, label: name })))
const terrainIndex = computed(() =>
  autoTiling.terrains.findIndex(({ tiles }) => dequal(keepSlopeTiles(tiles, autoTiling.slots), autoTiling.slots)),
)
const terrainOptions = computed(() => [
  ...(terrainIndex.value < 0 ? [{ value: -1, label: 'Own tiles' }] : []),
  ...autoTiling.terrains.map(({ name }, value) => ({ value, label: name })),
])
const isPatchChosen = computed(() => (toolbox.tiles?.values.length ?? 0) > 1)
</script>

<template>
  <FieldRow v-if="autoTiling.terrains.length" label="Terrain" hint="The terrain sets of the level's Tiled tilesets">
    <SelectField
      class="grow"
      label="Terrain"
      :options="terrainOptions"
      :model-value="terrainIndex"
      @update:model-value="autoTiling.applyTiles(autoTiling.terrains[$event].tiles)"
    />
  </FieldRow>
  <template v-if="isPatchChosen && autoTiling.layout">
    <FieldRow label="Layout">
      <SelectField
        class="grow"
        label="Layout of the chosen tiles"
        :options="layoutOptions"
        :model-value="autoTiling.layout.name"
        @update:model-value="autoTiling.preferredLayoutName = $event"
      />
    </FieldRow>
    <BaseButton @click="autoTiling.applyTiles(autoTiling.chosenSlots!)">Use chosen tiles</BaseButton>
  </template>
  <p v-else class="muted">Drag over a set of 47 tiles, or a 3 × 3 patch, to use it.</p>
</template>
