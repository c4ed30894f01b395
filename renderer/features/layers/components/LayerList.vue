<script setup lang="ts">
import {
  ArrowDown,
  ArrowUp,
  BrickWall,
  Eye,
  EyeOff,
  Flag,
  Image,
  Images,
  Lock,
  LockOpen,
  Plus,
  Trash2,
  Wand2,
} from '@lucide/vue'
import { computed } from 'vue'
import { updateLayer, setLayerView, moveLayer, removeLayer, getLayerStack, type LayerId } from '@shared/editing/art'
import type { LayerView } from '@shared/level/art'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useTilesets } from '../tileset-store'
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import LayerEffects from './LayerEffects.vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import SliderField from '@renderer/workbench/components/SliderField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'

const canvas = useCanvas()
const toolbox = useToolbox()
const tilesets = useTilesets()

/** Ordered from front to back. */
const rows = computed(() => {
  if (!canvas.level) return []
  const { art, views } = canvas.level
  const createRow = (id: LayerId) => {
    if (id === 'collision') return { id, name: 'Collision', icon: BrickWall, view: views.collision }
    if (id === 'entities') return { id, name: 'Entities', icon: Flag, view: views.entities }
    const layer = art.layers[id]
    if (layer.kind === 'sprites') return { id, name: layer.name, icon: Images, view: layer }
    return { id, name: layer.name, icon: layer.auto ? Wand2 : Image, view: layer }
  }
  return getLayerStack(art).reverse().map(createRow)
})
const activeIndex = computed(() => (toolbox.layer && toolbox.tool.id !== 'entity' ? toolbox.layerIndex : null))
const activeId = computed((): LayerId => activeIndex.value ?? (toolbox.tool.id === 'entity' ? 'entities' : 'collision'))
const opacity = computed(() => rows.value.find(({ id }) => id === activeId.value)?.view.opacity ?? 1)

function selectLayer(id: LayerId): void {
  if (id === 'entities') toolbox.selectTool('entity')
  else toolbox.selectLayer(id === 'collision' ? null : id)
}

const updateLayerView = (id: LayerId, changes: Partial<LayerView>, label: string) =>
  canvas.editDocument((document) => setLayerView(document, id, changes, label))

/** A drag of the slider is one undo step. */
function setOpacity(value: number): void {
  if (!canvas.document?.hasOpenGesture) canvas.document?.beginGesture('Layer opacity')
  updateLayerView(activeId.value, { opacity: value }, 'Layer opacity')
}

const renameActiveLayer = (name: string) =>
  canvas.editDocument((document) => updateLayer(document, activeIndex.value!, { name }, 'Rename layer'))
const moveActiveLayer = (step: 1 | -1) =>
  canvas.editDocument((document) => moveLayer(document, activeIndex.value!, step))

function removeActiveLayer(): void {
  canvas.editDocument((document) => removeLayer(document, activeIndex.value!))
  toolbox.layerIndex = null
}
</script>

<template>
  <PanelSection title="Layers">
    <template #actions>
      <IconButton
        :icon="ArrowUp"
        label="Move layer forward"
        :disabled="activeIndex === null || rows[0].id === activeIndex"
        @click="moveActiveLayer(1)"
      />
      <IconButton
        :icon="ArrowDown"
        label="Move layer back"
        :disabled="activeIndex === null || rows.at(-1)?.id === activeIndex"
        @click="moveActiveLayer(-1)"
      />
      <IconButton :icon="Trash2" label="Delete layer" :disabled="activeIndex === null" @click="removeActiveLayer" />
      <IconButton :icon="Plus" label="Add an art layer" @click="tilesets.addTileLayer()" />
    </template>
    <ul class="layers">
      <li v-for="{ id, name, icon, view } in rows" :key="id" class="list-row" :aria-current="id === activeId">
        <button
          type="button"
          class="name row grow"
          :class="{ muted: !view.visible }"
          @mousedown.prevent
          @click="selectLayer(id)"
        >
          <component :is="icon" :size="14" class="muted" /><span class="truncate">{{ name }}</span>
        </button>
        <IconButton
          :class="{ unlocked: !view.locked }"
          :icon="view.locked ? Lock : LockOpen"
          :size="14"
          :label="`${view.locked ? 'Unlock' : 'Lock'} ${name}`"
          @click="updateLayerView(id, { locked: !view.locked }, view.locked ? 'Unlock layer' : 'Lock layer')"
        />
        <IconButton
          :icon="view.visible ? Eye : EyeOff"
          :size="14"
          :label="`${view.visible ? 'Hide' : 'Show'} ${name}`"
          @click="updateLayerView(id, { visible: !view.visible }, view.visible ? 'Hide layer' : 'Show layer')"
        />
      </li>
    </ul>
    <FieldRow v-if="activeIndex !== null && toolbox.layer" :key="`name ${activeIndex}`" label="Name">
      <TextField
        class="grow"
        label="Layer name"
        :model-value="toolbox.layer.name"
        @update:model-value="renameActiveLayer"
      />
    </FieldRow>
    <FieldRow label="Opacity">
      <SliderField
        label="Layer opacity"
        :min="0"
        :max="1"
        :step="0.05"
        :model-value="opacity"
        @update:model-value="setOpacity"
        @commit="canvas.document?.commitGesture()"
        @blur="canvas.document?.commitGesture()"
      />
      <span class="percent muted">{{ Math.round(opacity * 100) }}%</span>
    </FieldRow>
    <LayerEffects
      v-if="activeIndex !== null && toolbox.layer"
      :key="activeIndex"
      :layer="toolbox.layer"
      :index="activeIndex"
    />
  </PanelSection>
</template>

<style scoped>
.layers {
  max-height: 198px;
  overflow-y: auto;
}
.list-row {
  gap: 0;
  padding-right: 0;
}
.name {
  align-self: stretch;
  gap: 8px;
}
.unlocked:not(:hover, :focus-visible) {
  opacity: 0.35;
}
.percent {
  flex: none;
  width: 36px;
  text-align: right;
}
</style>
