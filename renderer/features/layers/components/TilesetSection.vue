<script setup lang="ts">
import { Settings2, Trash2 } from '@lucide/vue'
import { computed } from 'vue'
import { replaceTileset } from '@shared/editing/art'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useTilesets } from '../tileset-store'
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import TilesetPicker from './TilesetPicker.vue'

const canvas = useCanvas()
const tilesets = useTilesets()
const toolbox = useToolbox()
const sheet = computed(() => (tilesets.selectedTileset?.kind === 'sheet' ? tilesets.selectedTileset : null))

function removeTileset(): void {
  canvas.editDocument(
    (document) => tilesets.selectedTileset && replaceTileset(document, tilesets.selectedTileset, null),
  )
  toolbox.tiles = null
}
</script>

<template>
  <PanelSection title="Tiles">
    <template v-if="tilesets.selectedTileset" #actions>
      <IconButton
        :icon="Settings2"
        label="Edit tileset"
        :disabled="!sheet || tilesets.missingImages.includes(sheet.image)"
        @click="sheet && tilesets.editTileset(sheet)"
      />
      <IconButton :icon="Trash2" label="Remove tileset and its tiles" @click="removeTileset" />
      <CommandButton id="art.addTileset" />
    </template>
    <TilesetPicker v-if="tilesets.selectedTileset" />
    <template v-else>
      <p class="muted">The level has the built-in look. Add a PNG or a Tiled tileset to paint your own art over it.</p>
      <CommandButton id="art.addTileset" show-label />
    </template>
  </PanelSection>
</template>
