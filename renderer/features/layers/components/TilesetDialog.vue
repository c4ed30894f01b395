<script setup lang="ts">
import { computed } from 'vue'
import { getSheetDimensions, type SheetLayout } from '@shared/editing/art'
import { LIMITS } from '@shared/limits'
import type { Context2D } from '@renderer/canvas/sprites/primitives'
import { useTilesets } from '../tileset-store'
import { reportError } from '@renderer/workbench/notifications'
import ReactiveCanvas from '@renderer/canvas/components/ReactiveCanvas.vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import FormDialog from '@renderer/workbench/components/FormDialog.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'

/** In CSS pixels. */
const PREVIEW_SIZE = { width: 300, height: 260 }
const MIN_OUTLINED_TILE_PIXELS = 8
const OUTLINE_COLOUR = '#ff4fd8c0'
const LAYOUT_FIELDS: { name: keyof SheetLayout; label: string; min: number }[] = [
  { name: 'tileWidth', label: 'Tile width', min: 1 },
  { name: 'tileHeight', label: 'Tile height', min: 1 },
  { name: 'margin', label: 'Margin', min: 0 },
  { name: 'spacing', label: 'Spacing', min: 0 },
]

const tilesets = useTilesets()
const draft = computed(() => tilesets.draft)
const isNew = computed(() => typeof draft.value?.origin === 'string')
const gridSize = computed(() =>
  draft.value ? getSheetDimensions(draft.value.image, draft.value.layout) : { columns: 0, tileCount: 0 },
)

/** Setting `tileWidth` also sets `tileHeight` if the two were equal. */
function setLayoutField(name: keyof SheetLayout, value: number): void {
  if (!draft.value) return
  const { layout } = draft.value
  const linkedHeight = name === 'tileWidth' && layout.tileWidth === layout.tileHeight && { tileHeight: value }
  tilesets.draft = { ...draft.value, layout: { ...layout, ...linkedHeight, [name]: value } }
}

function drawPreview(context: Context2D): void {
  if (!draft.value) return
  const { image, layout } = draft.value
  const { tileWidth, tileHeight, margin, spacing } = layout
  const { columns, tileCount } = gridSize.value
  const zoom = Math.min(PREVIEW_SIZE.width / image.width, PREVIEW_SIZE.height / image.height)
  context.translate((PREVIEW_SIZE.width - image.width * zoom) / 2, (PREVIEW_SIZE.height - image.height * zoom) / 2)
  context.scale(zoom, zoom)
  context.imageSmoothingEnabled = zoom < 1
  context.drawImage(image, 0, 0)
  if (Math.min(tileWidth, tileHeight) * zoom < MIN_OUTLINED_TILE_PIXELS) return
  Object.assign(context, { lineWidth: 1 / zoom, strokeStyle: OUTLINE_COLOUR })
  for (let index = 0; index < tileCount; index++) {
    const [column, row] = [index % columns, Math.floor(index / columns)]
    context.strokeRect(
      margin + column * (tileWidth + spacing),
      margin + row * (tileHeight + spacing),
      tileWidth,
      tileHeight,
    )
  }
}
</script>

<template>
  <FormDialog
    v-if="draft"
    :title="isNew ? 'Add a tileset' : 'Edit tileset'"
    :width="590"
    :submit-label="isNew ? 'Add' : 'Apply'"
    :disabled="!gridSize.tileCount"
    @submit="tilesets.applyDraft().catch(reportError)"
    @close="tilesets.draft = null"
  >
    <div class="columns">
      <ReactiveCanvas
        class="preview"
        v-bind="PREVIEW_SIZE"
        :draw="drawPreview"
        role="img"
        aria-label="The image, cut into tiles"
      />
      <div class="fields grow">
        <FieldRow label="Name">
          <TextField
            class="grow"
            label="Tileset name"
            live
            :model-value="draft.name"
            @update:model-value="tilesets.draft = { ...draft, name: $event }"
          />
        </FieldRow>
        <FieldRow v-for="{ name, label, min } in LAYOUT_FIELDS" :key="name" :label="label">
          <NumberField
            class="grow"
            :label="label"
            :min="min"
            :max="LIMITS.imageSide"
            unit="px"
            integer
            :model-value="draft.layout[name]"
            @commit="setLayoutField(name, $event)"
          />
        </FieldRow>
        <p class="muted" aria-live="polite">
          {{ draft.image.width }} × {{ draft.image.height }} px:
          {{
            gridSize.tileCount
              ? `${gridSize.columns} × ${gridSize.tileCount / gridSize.columns} tiles`
              : 'no whole tile fits'
          }}
        </p>
      </div>
    </div>
  </FormDialog>
</template>

<style scoped>
.columns {
  display: flex;
  gap: 16px;
}
.preview {
  flex: none;
  border-radius: var(--radius);
  background: var(--field);
}
.fields {
  display: flex;
  flex-direction: column;
  gap: 6px;
}
</style>
