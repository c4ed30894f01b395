<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed } from 'vue'
import { updateLayer } from '@shared/editing/art'
import type { ArtLayer } from '@shared/level/art'
import { createParallax } from '@shared/level/parallax'
import { formatTint, parseTint } from '@shared/level/tint'
import { useCanvas } from '@renderer/canvas/canvas-store'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'

const MAX_PARALLAX_FACTOR = 10
const AXES = [
  { axis: 'x', label: 'Horizontal parallax' },
  { axis: 'y', label: 'Vertical parallax' },
] as const

const props = defineProps<{ layer: ArtLayer; index: number }>()
const canvas = useCanvas()
const isAutoTiled = computed(() => props.layer.kind === 'tiles' && props.layer.auto !== undefined)

const setTint = (colour?: string) =>
  canvas.editDocument((document) =>
    updateLayer(document, props.index, { tint: formatTint(parseTint(colour)) }, 'Layer tint'),
  )

/** A layer that gains parallax is in place when the view is centred on the level. */
function setParallaxFactor(axis: 'x' | 'y', factor: number): void {
  canvas.editDocument((document) => {
    const { width, height, art } = document.level
    const centre = { x: (width * art.pixelsPerCell) / 2, y: (height * art.pixelsPerCell) / 2 }
    const previous = props.layer.parallax
    const created = createParallax({ x: 1, y: 1, ...previous, [axis]: factor }, centre)
    const parallax = created && previous ? { ...previous, [axis]: factor } : created
    updateLayer(document, props.index, { parallax }, 'Layer parallax')
  })
}
</script>

<template>
  <FieldRow label="Tint" hint="Multiplies the layer's colours">
    <IconButton v-if="layer.tint" :icon="X" label="Remove the tint" @click="setTint()" />
    <input
      type="color"
      class="colour input"
      aria-label="Layer tint"
      :value="layer.tint ?? '#ffffff'"
      @change="setTint(($event.target as HTMLInputElement).value)"
    />
  </FieldRow>
  <template v-if="!isAutoTiled">
    <FieldRow label="Parallax" hint="1 scrolls with the level, less is further away, and 0 stays still">
      <NumberField
        v-for="{ axis, label } in AXES"
        :key="axis"
        class="grow"
        :label="label"
        :unit="axis"
        :min="-MAX_PARALLAX_FACTOR"
        :max="MAX_PARALLAX_FACTOR"
        :step="0.1"
        :model-value="layer.parallax?.[axis] ?? 1"
        @update:model-value="setParallaxFactor(axis, $event)"
      />
    </FieldRow>
    <p v-if="layer.parallax && layer.kind === 'tiles'" class="muted">
      It stays on its grid while you edit it. Choose another layer, or play, to see it scroll.
    </p>
  </template>
</template>

<style scoped>
.colour {
  width: 44px;
  padding: 0 2px;
}
</style>
