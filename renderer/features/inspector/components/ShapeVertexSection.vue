<script setup lang="ts">
import { X } from '@lucide/vue'
import { convertToPolygon } from '@shared/editing/shape-geometry'
import type { Vertex } from '@shared/level/polygon'
import type { Shape } from '@shared/level/shapes'
import { useShapeTool } from '@renderer/features/editing/shape-tool-store'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'

/** Longer lists start collapsed. */
const MAX_EXPANDED_COUNT = 8
const MAX_LISTED_COUNT = 200

const props = defineProps<{ shape: Shape; points: readonly Vertex[] }>()
const emit = defineEmits<{ replace: [shape: Shape] }>()
const shapeTool = useShapeTool()
const setPoints = (points: Vertex[]) => emit('replace', convertToPolygon(props.shape, points))

function setCoordinate(index: number, axis: 'x' | 'y', value: number): void {
  const [x, y] = props.points[index]
  setPoints(props.points.with(index, axis === 'x' ? [value, y] : [x, value]))
}
</script>

<template>
  <PanelSection title="Vertices" :collapsed="points.length > MAX_EXPANDED_COUNT">
    <div v-for="(vertex, index) in points.slice(0, MAX_LISTED_COUNT)" :key="index" class="row">
      <NumberField
        v-for="(axis, axisIndex) in ['x', 'y'] as const"
        :key="axis"
        class="grow"
        :label="`Vertex ${index + 1} ${axis}`"
        :unit="axis"
        :step="shapeTool.snapStep"
        :model-value="vertex[axisIndex]"
        @update:model-value="setCoordinate(index, axis, $event)"
      />
      <IconButton
        :icon="X"
        :size="14"
        :label="`Remove vertex ${index + 1}`"
        :disabled="points.length <= 2"
        @click="setPoints(points.toSpliced(index, 1))"
      />
    </div>
    <p v-if="points.length > MAX_LISTED_COUNT" class="muted">
      And {{ points.length - MAX_LISTED_COUNT }} more on the map.
    </p>
    <p class="muted">On the map, drag the dot on an edge to add a vertex.</p>
  </PanelSection>
</template>
