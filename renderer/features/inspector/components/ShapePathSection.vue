<script setup lang="ts">
import { ArrowLeftRight, Plus, X } from '@lucide/vue'
import { computed } from 'vue'
import {
  appendStop,
  convertPathToStops,
  getEditableStops,
  getPathMode,
  getPathSeconds,
  getPathSpeed,
  removeStop,
  reverseStops,
  setPathEasing,
  setPathMode,
  setPathSpeed,
  updateShapeStops,
  updateStop,
  type PathMode,
  type PathStop,
} from '@shared/editing/path-stops'
import { updateShapeFields } from '@shared/editing/shape-geometry'
import type { Easing, PathTrigger, Shape, ShapeComponents } from '@shared/level/shapes'
import { LIMITS } from '@shared/limits'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useShapeTool } from '@renderer/features/editing/shape-tool-store'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import ColourField from '@renderer/features/items/components/ColourField.vue'

const MODE_OPTIONS: { value: PathMode; label: string }[] = [
  { value: 'backAndForth', label: 'Back and forth' },
  { value: 'loop', label: 'Loop' },
  { value: 'circle', label: 'Circle' },
]
const EASING_OPTIONS: { value: Easing | null; label: string }[] = [
  { value: 'linear', label: 'None' },
  { value: 'easeIn', label: 'Ease in' },
  { value: 'easeOut', label: 'Ease out' },
  { value: 'easeInOut', label: 'Ease in and out' },
]
const TRIGGER_OPTIONS: { value: PathTrigger['kind'] | null; label: string }[] = [
  { value: null, label: 'Always' },
  { value: 'stoodOn', label: 'When stood on' },
  { value: 'switch', label: 'While a switch is on' },
]
const MAX_LISTED_COUNT = 100

const props = defineProps<{ shape: Shape }>()
const emit = defineEmits<{ replace: [shape: Shape] }>()
const canvas = useCanvas()
const shapeTool = useShapeTool()
const cellsPerTile = computed(() => canvas.level?.cellsPerTile ?? 1)
const stops = computed(() => convertPathToStops(props.shape.path!))
const editableStops = computed(() => getEditableStops(stops.value))
const mode = computed(() => getPathMode(stops.value))
/** Null if the legs differ. */
const easing = computed(() => {
  const easings = new Set(stops.value.map((stop) => stop.easing ?? 'linear'))
  return easings.size === 1 ? [...easings][0] : null
})
const easingOptions = computed(() =>
  easing.value ? EASING_OPTIONS : [{ value: null, label: 'Mixed' }, ...EASING_OPTIONS],
)

const roundForDisplay = (value: number) => Number(value.toFixed(3))
const setStops = (nextStops: PathStop[]) =>
  emit(
    'replace',
    updateShapeStops(props.shape, () => nextStops),
  )
const updateComponents = (changes: Partial<ShapeComponents>) => emit('replace', updateShapeFields(props.shape, changes))

function setTriggerKind(kind: PathTrigger['kind'] | null): void {
  if (kind !== 'switch') return updateComponents({ pathTrigger: kind ? { kind } : undefined })
  const color = canvas.level?.entities.find((entity) => entity.kind === 'switch')?.color ?? 'green'
  updateComponents({ pathTrigger: { kind, color } })
}
</script>

<template>
  <PanelSection title="Path">
    <template #actions>
      <IconButton
        v-if="mode !== 'backAndForth'"
        :icon="ArrowLeftRight"
        label="Reverse the direction"
        @click="setStops(reverseStops(stops))"
      />
      <IconButton v-if="mode !== 'circle'" :icon="Plus" label="Add a waypoint" @click="setStops(appendStop(stops))" />
    </template>
    <FieldRow label="Goes">
      <SelectField
        label="Path form"
        :options="MODE_OPTIONS"
        :model-value="mode"
        @update:model-value="setStops(setPathMode(stops, $event))"
      />
    </FieldRow>
    <FieldRow label="Speed" hint="The mean speed between waits">
      <NumberField
        label="Path speed"
        unit="tiles/s"
        :min="0.01"
        :max="LIMITS.launchSpeed"
        :step="0.5"
        :model-value="roundForDisplay(getPathSpeed(stops) / cellsPerTile)"
        @update:model-value="setStops(setPathSpeed(stops, $event * cellsPerTile))"
      />
    </FieldRow>
    <FieldRow label="Easing">
      <SelectField
        label="Path easing"
        :options="easingOptions"
        :model-value="easing"
        @update:model-value="$event && setStops(setPathEasing(stops, $event))"
      />
    </FieldRow>
    <FieldRow label="Phase" hint="How far into its loop it is when the level starts">
      <NumberField
        label="Path phase"
        :unit="`of ${roundForDisplay(getPathSeconds(shape.path!))} s`"
        :min="-LIMITS.seconds"
        :max="LIMITS.seconds"
        :step="0.1"
        :model-value="shape.offsetSeconds ?? 0"
        @update:model-value="updateComponents({ offsetSeconds: $event || undefined })"
      />
    </FieldRow>
    <FieldRow label="Runs">
      <SelectField
        label="Path trigger"
        :options="TRIGGER_OPTIONS"
        :model-value="shape.pathTrigger?.kind ?? null"
        @update:model-value="setTriggerKind"
      />
    </FieldRow>
    <ColourField
      v-if="shape.pathTrigger?.kind === 'switch'"
      label="Starting switch"
      :model-value="shape.pathTrigger.color"
      @update:model-value="updateComponents({ pathTrigger: { kind: 'switch', color: $event } })"
    />
    <div class="stops">
      <span class="muted offset-heading">Waypoint offset</span>
      <span class="muted wait-heading">Wait</span>
      <template v-for="(stop, index) in editableStops.slice(0, MAX_LISTED_COUNT)" :key="index">
        <NumberField
          v-for="axis in ['x', 'y'] as const"
          :key="axis"
          :label="`Waypoint ${index + 1} ${axis}`"
          :unit="axis"
          :step="shapeTool.snapStep"
          :model-value="stop[axis]"
          @update:model-value="setStops(updateStop(stops, index, { [axis]: $event }))"
        />
        <NumberField
          :label="`Waypoint ${index + 1} wait`"
          unit="s"
          :min="0"
          :max="LIMITS.seconds"
          :step="0.1"
          :model-value="stop.waitSeconds"
          @update:model-value="setStops(updateStop(stops, index, { waitSeconds: $event }))"
        />
        <IconButton
          :icon="X"
          :size="14"
          :label="`Remove waypoint ${index + 1}`"
          :disabled="editableStops.length <= 2"
          @click="setStops(removeStop(stops, index))"
        />
      </template>
    </div>
  </PanelSection>
</template>

<style scoped>
.stops {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr)) auto;
  align-items: center;
  gap: 6px;
  margin-top: 4px;
}
.offset-heading,
.wait-heading {
  grid-column: span 2;
}
</style>
