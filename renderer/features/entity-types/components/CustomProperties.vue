<script setup lang="ts">
import { Plus, X } from '@lucide/vue'
import { computed } from 'vue'
import type { Entity } from '@shared/level/entities'
import { parseNumber } from '@shared/parse-number'
import { findUnusedName } from '@shared/text-format'
import { catchInputError } from '@renderer/features/feel/feel-store'
import { showToast } from '@renderer/workbench/notifications'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import SwitchField from '@renderer/workbench/components/SwitchField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'

type PropertyValue = string | number | boolean

function convertToNumber(value: PropertyValue, name: string): number {
  return typeof value === 'string' && value.trim() ? parseNumber(`Value of ${name}`, value) : Number(value)
}

const PROPERTY_TYPES = [
  { value: 'string', label: 'Text', convertValue: (value: PropertyValue) => String(value) },
  { value: 'number', label: 'Number', convertValue: convertToNumber },
  { value: 'boolean', label: 'Switch', convertValue: (value: PropertyValue) => Boolean(value) && value !== 'false' },
]

const properties = defineModel<Entity['properties']>()
const entries = computed(() => Object.entries(properties.value ?? {}))
const isNameInUse = (name: string) => entries.value.some(([other]) => other === name)

function replaceEntry(index: number, ...replacement: [string, PropertyValue][]): void {
  const nextEntries = [...entries.value]
  nextEntries.splice(index, 1, ...replacement)
  properties.value = nextEntries.length ? Object.fromEntries(nextEntries) : undefined
}

function renameProperty(index: number, name: string): void {
  if (name === entries.value[index][0]) return
  if (name && name !== '__proto__' && !isNameInUse(name)) return replaceEntry(index, [name, entries.value[index][1]])
  showToast('Each property needs a name of its own.', { kind: 'warning' })
}

function changeType(index: number, typeName: string): void {
  const [name, value] = entries.value[index]
  const { result, errorMessage } = catchInputError(() =>
    PROPERTY_TYPES.find((type) => type.value === typeName)!.convertValue(value, name),
  )
  if (result === null) showToast(errorMessage, { kind: 'warning' })
  else replaceEntry(index, [name, result])
}

function addProperty(): void {
  const { length } = entries.value
  replaceEntry(length, [findUnusedName((number) => `property${number}`, isNameInUse, length + 1), ''])
}
</script>

<template>
  <div v-for="([name, value], index) in entries" :key="index" class="property">
    <TextField
      :label="`Name of property ${index + 1}`"
      :model-value="name"
      @update:model-value="renameProperty(index, $event.trim())"
    />
    <SelectField
      :label="`Type of ${name}`"
      :options="PROPERTY_TYPES"
      :model-value="typeof value"
      @update:model-value="changeType(index, $event)"
    />
    <SwitchField
      v-if="typeof value === 'boolean'"
      :label="`Value of ${name}`"
      :model-value="value"
      @update:model-value="replaceEntry(index, [name, $event])"
    />
    <NumberField
      v-else-if="typeof value === 'number'"
      :label="`Value of ${name}`"
      :model-value="value"
      @update:model-value="replaceEntry(index, [name, $event])"
    />
    <TextField
      v-else
      :label="`Value of ${name}`"
      :model-value="value"
      @update:model-value="replaceEntry(index, [name, $event])"
    />
    <IconButton :icon="X" :size="13" :label="`Remove ${name}`" @click="replaceEntry(index)" />
  </div>
  <BaseButton class="add" variant="ghost" :icon="Plus" @click="addProperty">Add a property</BaseButton>
</template>

<style scoped>
.property {
  display: grid;
  grid-template-columns: minmax(0, 5fr) 80px minmax(0, 4fr) 22px;
  align-items: center;
  gap: 4px;
}
.property > .input {
  width: 100%;
  padding: 0 4px;
}
.add {
  align-self: start;
}
</style>
