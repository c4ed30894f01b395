<script setup lang="ts">
import { computed } from 'vue'
import type { Entity } from '@shared/level/entities'
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import SegmentedField from '@renderer/workbench/components/SegmentedField.vue'
import SwitchField from '@renderer/workbench/components/SwitchField.vue'
import ColourField from './ColourField.vue'

const COIN_OPTIONS = [
  { value: 'none', label: 'None' },
  { value: 'some', label: 'Some' },
  { value: 'all', label: 'All' },
] as const
const REQUIRED_COINS = { none: undefined, some: 1, all: 'all' } as const

const props = defineProps<{ entity: Entity }>()
const emit = defineEmits<{ update: [changes: Partial<Entity>] }>()
const toolbox = useToolbox()
const coinOption = computed(() => {
  const { requiredCoins } = props.entity
  if (!requiredCoins) return 'none'
  return requiredCoins === 'all' ? 'all' : 'some'
})
</script>

<template>
  <FieldRow label="Needs coins">
    <SegmentedField
      class="grow"
      label="Needs coins"
      :options="COIN_OPTIONS"
      :model-value="coinOption"
      @update:model-value="emit('update', { requiredCoins: REQUIRED_COINS[$event] })"
    />
  </FieldRow>
  <FieldRow v-if="coinOption === 'some'" label="At least">
    <NumberField
      class="grow"
      label="Required coins"
      unit="coins"
      :min="1"
      integer
      :model-value="Number(entity.requiredCoins)"
      @update:model-value="emit('update', { requiredCoins: $event })"
    />
  </FieldRow>
  <FieldRow label="Needs a key">
    <SwitchField
      label="Needs a key"
      :model-value="entity.requiredKey !== undefined"
      @update:model-value="emit('update', { requiredKey: $event ? toolbox.itemColour : undefined })"
    />
  </FieldRow>
  <ColourField
    v-if="entity.requiredKey !== undefined"
    label="Key colour"
    :model-value="entity.requiredKey"
    @update:model-value="emit('update', { requiredKey: $event })"
  />
</template>
