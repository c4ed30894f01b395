<script setup lang="ts">
import { computed } from 'vue'
import { convertToPolygon, fitShapeToBounds } from '@shared/editing/shape-geometry'
import { getShapeBounds, type Shape } from '@shared/level/shapes'
import { LIMITS } from '@shared/limits'
import { useShapeTool } from '@renderer/features/editing/shape-tool-store'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'

/** In cells. A polygon that was scaled to nothing could not be enlarged again. */
const MIN_SIDE = 0.001
const ROWS = [
  { label: 'Position', fields: ['x', 'y'], min: -LIMITS.shapeCoordinate },
  { label: 'Size', fields: ['width', 'height'], min: MIN_SIDE },
] as const

const props = defineProps<{ shape: Shape }>()
const emit = defineEmits<{ replace: [shape: Shape] }>()
const shapeTool = useShapeTool()
const bounds = computed(() => getShapeBounds(props.shape))
</script>

<template>
  <FieldRow v-for="{ label, fields, min } in ROWS" :key="label" :label="label" hint="Of the bounding box, in cells">
    <NumberField
      v-for="field in fields"
      :key="field"
      :label="`Shape ${field}`"
      :unit="field[0]"
      :min="min"
      :max="LIMITS.shapeCoordinate"
      :step="shapeTool.snapStep"
      :disabled="label === 'Size' && 'points' in shape && !bounds[field]"
      :model-value="bounds[field]"
      @update:model-value="emit('replace', fitShapeToBounds(shape, { ...bounds, [field]: $event }))"
    />
  </FieldRow>
  <FieldRow v-if="!('points' in shape)" label="Outline">
    <BaseButton @click="emit('replace', convertToPolygon(shape))">Convert to polygon</BaseButton>
  </FieldRow>
</template>
