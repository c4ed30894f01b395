<script setup lang="ts">
import { computed } from 'vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import { useTilesets } from '../tileset-store'
import TilePalette from './TilePalette.vue'

const tilesets = useTilesets()
const options = computed(() => tilesets.allTilesets.map(({ name }, value) => ({ value, label: name })))
</script>

<template>
  <template v-if="tilesets.selectedTileset">
    <SelectField
      v-if="options.length > 1"
      label="Tileset"
      :options="options"
      :model-value="tilesets.allTilesets.indexOf(tilesets.selectedTileset)"
      @update:model-value="tilesets.selectedIndex = $event"
    />
    <TilePalette :key="tilesets.selectedTileset.firstTile" :tileset="tilesets.selectedTileset" />
  </template>
</template>
