<script setup lang="ts">
import { computed } from 'vue'
import type { EntityField, FieldValue } from '@shared/level/entity-types'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import SwitchField from '@renderer/workbench/components/SwitchField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'

const props = defineProps<{ field: Pick<EntityField, 'type' | 'choices'>; label: string; value: FieldValue }>()
const emit = defineEmits<{ update: [value: FieldValue] }>()
const options = computed(() => (props.field.choices ?? []).map((choice) => ({ value: choice, label: choice })))
const point = computed(() => (typeof props.value === 'object' ? props.value : null))
const emitValue = (value: FieldValue) => emit('update', value)
</script>

<template>
  <template v-if="point">
    <NumberField
      v-for="axis in ['x', 'y'] as const"
      :key="axis"
      class="grow"
      :label="`${label} ${axis}`"
      title="In cells from the entity"
      :unit="axis"
      integer
      :model-value="point[axis]"
      @update:model-value="emitValue({ ...point, [axis]: $event })"
    />
  </template>
  <SwitchField
    v-else-if="typeof value === 'boolean'"
    :label="label"
    :model-value="value"
    @update:model-value="emitValue"
  />
  <NumberField
    v-else-if="typeof value === 'number'"
    class="grow"
    :label="label"
    :integer="field.type === 'integer'"
    :model-value="value"
    @update:model-value="emitValue"
  />
  <SelectField
    v-else-if="field.type === 'choice'"
    class="grow"
    :label="label"
    :options="options"
    :model-value="String(value)"
    @update:model-value="emitValue"
  />
  <input
    v-else-if="field.type === 'color'"
    type="color"
    class="colour input"
    :aria-label="label"
    :value="value"
    @change="emitValue(($event.target as HTMLInputElement).value)"
  />
  <TextField v-else class="grow" :label="label" :model-value="String(value)" @update:model-value="emitValue" />
</template>

<style scoped>
.colour {
  width: 44px;
  padding: 1px 3px;
}
</style>
