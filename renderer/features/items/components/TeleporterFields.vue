<script setup lang="ts">
import { ArrowLeftRight } from '@lucide/vue'
import { computed } from 'vue'
import { addEntities, canPlaceEntity, findEntityAt } from '@shared/editing/entities'
import { getLocalDestination } from '@shared/editing/teleporters'
import type { Entity, TeleporterTarget } from '@shared/level/entities'
import { useCanvas } from '@renderer/canvas/canvas-store'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'

const props = defineProps<{ entity: Entity }>()
const emit = defineEmits<{ update: [changes: Partial<Entity>] }>()
const canvas = useCanvas()
const target = computed((): TeleporterTarget => props.entity.to ?? { x: props.entity.x, y: props.entity.y })
/** A teleporter at the destination that leads back, or null if that cell is not free. */
const returnTeleporter = computed((): Entity | null => {
  const { entity } = props
  const destination = getLocalDestination(entity)
  if (!destination || !canvas.level || findEntityAt(canvas.level, destination)) return null
  const candidate: Entity = { kind: 'teleporter', ...destination, to: { x: entity.x, y: entity.y } }
  return canPlaceEntity(canvas.level, candidate) ? candidate : null
})

function getMaxCoordinate(axis: 'x' | 'y'): number | undefined {
  if (!canvas.level || target.value.level !== undefined) return undefined
  return (axis === 'x' ? canvas.level.width : canvas.level.height) - 1
}

function setLevel(level: string): void {
  const { x, y } = target.value
  emit('update', { to: { x, y, ...(level && { level }) } })
}
</script>

<template>
  <FieldRow label="Leads to">
    <NumberField
      v-for="axis in ['x', 'y'] as const"
      :key="axis"
      class="grow"
      :label="`Destination ${axis}`"
      :unit="axis"
      :min="0"
      :max="getMaxCoordinate(axis)"
      integer
      :model-value="target[axis]"
      @update:model-value="emit('update', { to: { ...target, [axis]: $event } })"
    />
  </FieldRow>
  <FieldRow label="In level" hint="Another level of the same world">
    <TextField
      class="grow"
      label="Destination level"
      placeholder="This one"
      :model-value="target.level ?? ''"
      @update:model-value="setLevel($event.trim())"
    />
  </FieldRow>
  <FieldRow v-if="!entity.to" label="">
    <CommandButton id="tool.link" show-label>Drag its link</CommandButton>
  </FieldRow>
  <FieldRow v-else-if="returnTeleporter" label="">
    <BaseButton
      :icon="ArrowLeftRight"
      @click="canvas.editDocument((document) => addEntities(document, [returnTeleporter!]))"
    >
      Add the way back
    </BaseButton>
  </FieldRow>
</template>
