<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed } from 'vue'
import { rescaleArt, setArt } from '@shared/editing/art'
import { getBoundsRegion } from '@shared/level/geometry'
import { resizeLevel } from '@shared/editing/resize'
import type { Level } from '@shared/level/level'
import { LIMITS } from '@shared/limits'
import { getPalette } from '@renderer/canvas/sprites/palette'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useProfiles } from '@renderer/project/profile-store'
import { usePersistedSetting } from '@renderer/workbench/settings-store'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'

const MAX_CELL_PIXELS = 1024
const DIMENSIONS = [
  { label: 'Width', extent: 'width', axis: 'x', startEdge: 'left', endEdge: 'right' },
  { label: 'Height', extent: 'height', axis: 'y', startEdge: 'top', endEdge: 'bottom' },
] as const

const props = defineProps<{ level: Level }>()
const canvas = useCanvas()
const profiles = useProfiles()
/** For each axis, the edge that moves when a new size is entered. */
const movingEdges = {
  x: usePersistedSetting('canvas.resize.x', 'right'),
  y: usePersistedSetting('canvas.resize.y', 'top'),
}
const profileOptions = computed(() => [
  ...profiles.allProfiles.map(({ id, name }) => ({ value: id, label: name })),
  ...(profiles.missingId ? [{ value: profiles.missingId, label: `${profiles.missingId} (missing)` }] : []),
])

const setFields = (fields: Partial<Level>, label: string) =>
  canvas.editDocument((document) => document.setFields(fields, label))
const setBackground = (background: string | null) =>
  canvas.editDocument((document) => setArt(document, { background }, 'Background'))

function resizeDimension({ extent, axis, startEdge }: (typeof DIMENSIONS)[number], length: number): void {
  const start = movingEdges[axis].value === startEdge ? props.level[extent] - length : 0
  canvas.editDocument((document) =>
    resizeLevel(document, { ...getBoundsRegion(props.level), [axis]: start, [extent]: length }),
  )
}
</script>

<template>
  <PanelSection title="Level">
    <FieldRow label="Title">
      <TextField
        class="grow"
        label="Level title"
        :model-value="level.name"
        @update:model-value="setFields({ name: $event }, 'Level title')"
      />
    </FieldRow>
    <FieldRow label="Player">
      <SelectField
        class="grow"
        label="Player of this level"
        :options="profileOptions"
        :model-value="profiles.missingId ?? profiles.activeProfile.id"
        @update:model-value="profiles.assignProfile"
      />
    </FieldRow>
    <FieldRow v-for="dimension in DIMENSIONS" :key="dimension.axis" :label="dimension.label">
      <NumberField
        class="length"
        :label="`Level ${dimension.extent}`"
        :min="1"
        :max="LIMITS.levelSide"
        integer
        :model-value="level[dimension.extent]"
        @update:model-value="resizeDimension(dimension, $event)"
      />
      <SelectField
        v-model="movingEdges[dimension.axis].value"
        class="grow"
        :label="`Where the ${dimension.extent} changes`"
        :options="[dimension.startEdge, dimension.endEdge].map((value) => ({ value, label: `at ${value}` }))"
      />
    </FieldRow>
    <FieldRow label="Cell size" hint="A cell's size in your game. A profile in pixels is measured against it.">
      <template v-if="level.cellSize !== null">
        <NumberField
          class="grow"
          label="Cell size"
          unit="px"
          :min="1"
          :max="MAX_CELL_PIXELS"
          :model-value="level.cellSize"
          @update:model-value="setFields({ cellSize: $event }, 'Cell size')"
        />
        <IconButton
          :icon="X"
          :size="13"
          label="Use the profile's cell size"
          @click="setFields({ cellSize: null }, 'Cell size')"
        />
      </template>
      <template v-else>
        <span class="grow">The profile's own</span>
        <BaseButton aria-label="Set the cell size" @click="setFields({ cellSize: canvas.cellPixels }, 'Cell size')"
          >Set</BaseButton
        >
      </template>
    </FieldRow>
    <FieldRow
      v-if="level.art.tilesets.length"
      label="Art per cell"
      hint="Pixels of art across one cell. It never affects play."
    >
      <NumberField
        class="grow"
        label="Art pixels per cell"
        unit="px"
        :min="1"
        :max="MAX_CELL_PIXELS"
        :model-value="level.art.pixelsPerCell"
        @update:model-value="(pixels) => canvas.editDocument((document) => rescaleArt(document, pixels))"
      />
    </FieldRow>
    <FieldRow label="Background">
      <span class="grow">{{ level.art.background ?? 'Built-in' }}</span>
      <IconButton
        v-if="level.art.background"
        :icon="X"
        :size="13"
        label="Use the built-in background"
        @click="setBackground(null)"
      />
      <input
        type="color"
        class="colour input"
        aria-label="Background colour"
        :value="level.art.background?.slice(0, 7) ?? getPalette(canvas.isDark).skyTop"
        @change="setBackground(($event.target as HTMLInputElement).value)"
      />
    </FieldRow>
  </PanelSection>
</template>

<style scoped>
.row > .length {
  flex: none;
  width: 64px;
}
.colour {
  width: 44px;
  padding: 0 2px;
}
</style>
