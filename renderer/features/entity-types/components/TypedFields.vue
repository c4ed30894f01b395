<script setup lang="ts">
import { computed } from 'vue'
import type { Entity } from '@shared/level/entities'
import {
  describeMissingTypes,
  encodeFieldValue,
  ENTITY_TYPE_PROPERTY,
  findEntityType,
  getFieldDefault,
  listFieldProperties,
  readFieldValue,
  type EntityField,
  type FieldValue,
} from '@shared/level/entity-types'
import { useProject } from '@renderer/project/project-store'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import CustomProperties from './CustomProperties.vue'
import FieldValueInput from './FieldValueInput.vue'

/** Edits the fields of the entity's type, and then any other properties. */
const props = defineProps<{ entity: Entity }>()
const emit = defineEmits<{ update: [properties: Entity['properties']] }>()
const project = useProject()
const type = computed(() => findEntityType(project.entityTypes, props.entity))
const rows = computed(() =>
  (type.value?.fields ?? []).map((field) => ({ field, value: readFieldValue(field, props.entity.properties) })),
)

function filterProperties(isOfType: boolean): NonNullable<Entity['properties']> {
  const typeNames = type.value ? [ENTITY_TYPE_PROPERTY, ...type.value.fields.flatMap(listFieldProperties)] : []
  const entries = Object.entries(props.entity.properties ?? {})
  return Object.fromEntries(entries.filter(([name]) => typeNames.includes(name) === isOfType))
}

const formatStoredValue = (field: EntityField) =>
  listFieldProperties(field)
    .map((name) => props.entity.properties?.[name])
    .join(', ')

const setFieldValue = ({ name }: EntityField, value: FieldValue) =>
  emit('update', { ...props.entity.properties, ...encodeFieldValue(name, value) })

const setOtherProperties = (properties: Entity['properties']) =>
  emit('update', type.value ? { ...filterProperties(true), ...properties } : properties)
</script>

<template>
  <p v-for="text in describeMissingTypes([entity], project.entityTypes)" :key="text" class="muted">{{ text }}</p>
  <FieldRow v-for="{ field, value } in rows" :key="field.name" :label="field.name">
    <FieldValueInput
      v-if="value !== undefined"
      :field="field"
      :label="field.name"
      :value="value"
      @update="setFieldValue(field, $event)"
    />
    <template v-else>
      <span class="invalid grow">“{{ formatStoredValue(field) }}” is not a valid {{ field.type }}</span>
      <BaseButton @click="setFieldValue(field, getFieldDefault(field))">Reset</BaseButton>
    </template>
  </FieldRow>
  <CustomProperties :model-value="filterProperties(false)" @update:model-value="setOtherProperties" />
</template>

<style scoped>
.invalid {
  color: var(--danger);
  overflow-wrap: anywhere;
}
</style>
