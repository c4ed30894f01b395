<script setup lang="ts">
import { X } from '@lucide/vue'
import { FIELD_TYPES, getFieldDefault, isValidFieldValue, type FieldType } from '@shared/level/entity-types'
import { capitaliseFirstLetter } from '@shared/text-format'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'
import type { FieldDraft } from '../type-drafts'
import FieldValueInput from './FieldValueInput.vue'

const TYPE_OPTIONS = FIELD_TYPES.map((value) => ({
  value,
  label: value === 'color' ? 'Colour' : capitaliseFirstLetter(value),
}))

const field = defineModel<FieldDraft>({ required: true })
defineEmits<{ remove: [] }>()

/** Drops a default that `changes` make invalid. */
function updateField(changes: Partial<FieldDraft>): void {
  const nextField = { ...field.value, ...changes }
  field.value = {
    ...nextField,
    default: isValidFieldValue(nextField, nextField.default) ? nextField.default : undefined,
  }
}

const setType = (type: FieldType) => updateField({ type, choices: undefined })

function setChoices(text: string): void {
  const choices = text.split(',').map((choice) => choice.trim())
  updateField({ choices: [...new Set(choices.filter(Boolean))] })
}
</script>

<template>
  <div class="field" role="group" :aria-label="`Field ${field.name}`">
    <TextField label="Field name" live :model-value="field.name" @update:model-value="updateField({ name: $event })" />
    <SelectField label="Field type" :options="TYPE_OPTIONS" :model-value="field.type" @update:model-value="setType" />
    <div class="row">
      <FieldValueInput
        :field="field"
        label="Default"
        :value="getFieldDefault(field)"
        @update="updateField({ default: $event })"
      />
    </div>
    <IconButton :icon="X" :size="13" label="Remove the field" @click="$emit('remove')" />
    <TextField
      v-if="field.type === 'choice'"
      class="choices"
      label="Choices"
      placeholder="The choices, separated by commas"
      :model-value="field.choices?.join(', ') ?? ''"
      @update:model-value="setChoices"
    />
  </div>
</template>

<style scoped>
.field {
  display: grid;
  grid-template-columns: var(--field-columns);
  align-items: center;
  gap: 4px;
}
.choices {
  grid-column: 2 / 4;
}
</style>
