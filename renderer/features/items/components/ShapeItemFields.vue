<script setup lang="ts">
import { Cell, isSolidCell } from '@shared/level/cells'
import type { Shape, ShapeComponents } from '@shared/level/shapes'
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import SegmentedField from '@renderer/workbench/components/SegmentedField.vue'
import SwitchField from '@renderer/workbench/components/SwitchField.vue'
import ColourField from './ColourField.vue'

const PRESENCE_OPTIONS = [
  { value: 'off', label: 'Off' },
  { value: 'on', label: 'On' },
] as const

defineProps<{ shape: Shape }>()
const emit = defineEmits<{ update: [changes: Partial<ShapeComponents>] }>()
const toolbox = useToolbox()
</script>

<template>
  <FieldRow label="Locked" hint="It opens for good when a player who holds the key touches it.">
    <SwitchField
      label="Locked"
      :model-value="Boolean(shape.lock)"
      @update:model-value="emit('update', { lock: $event ? { color: toolbox.itemColour } : undefined })"
    />
  </FieldRow>
  <template v-if="shape.lock">
    <ColourField
      label="Key colour"
      :model-value="shape.lock.color"
      @update:model-value="emit('update', { lock: { ...shape.lock, color: $event } })"
    />
    <FieldRow label="Spends the key">
      <SwitchField
        label="Spends the key"
        :model-value="shape.lock.consumesKey ?? false"
        @update:model-value="emit('update', { lock: { ...shape.lock, consumesKey: $event } })"
      />
    </FieldRow>
  </template>
  <FieldRow label="Switched" hint="It is present in only one state of the switches of its colour.">
    <SwitchField
      label="Switched"
      :model-value="Boolean(shape.switch)"
      @update:model-value="
        emit('update', { switch: $event ? { color: toolbox.itemColour, presentWhen: 'off' } : undefined })
      "
    />
  </FieldRow>
  <template v-if="shape.switch">
    <ColourField
      label="Switch colour"
      :model-value="shape.switch.color"
      @update:model-value="emit('update', { switch: { ...shape.switch, color: $event } })"
    />
    <FieldRow label="Present when" hint="Every colour starts off.">
      <SegmentedField
        class="grow"
        label="Present when"
        :options="PRESENCE_OPTIONS"
        :model-value="shape.switch.presentWhen"
        @update:model-value="emit('update', { switch: { ...shape.switch, presentWhen: $event } })"
      />
    </FieldRow>
  </template>
  <FieldRow
    v-if="shape.breakable || isSolidCell(Cell[shape.role])"
    label="Breakable"
    hint="A Big player breaks it from below."
  >
    <SwitchField
      label="Breakable"
      :model-value="shape.breakable ?? false"
      @update:model-value="emit('update', { breakable: $event || undefined })"
    />
  </FieldRow>
</template>
