<script setup lang="ts">
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import TextField from '@renderer/workbench/components/TextField.vue'
import ColourChips from './ColourChips.vue'

defineProps<{ label: string; modelValue: string }>()
const emit = defineEmits<{ 'update:modelValue': [colour: string] }>()
const toolbox = useToolbox()

/** The colour also becomes that of the next item to be placed. */
function setColour(colour: string): void {
  if (!colour.trim()) return
  toolbox.itemColour = colour.trim()
  emit('update:modelValue', colour.trim())
}
</script>

<template>
  <FieldRow :label="label" hint="Any name is a colour. Items whose colours have the same name belong together.">
    <TextField class="grow" :label="label" :model-value="modelValue" @update:model-value="setColour" />
  </FieldRow>
  <FieldRow label="">
    <ColourChips :label="`${label} choices`" :model-value="modelValue" @update:model-value="setColour" />
  </FieldRow>
</template>
