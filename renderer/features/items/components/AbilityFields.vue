<script setup lang="ts">
import { X } from '@lucide/vue'
import { computed } from 'vue'
import type { AbilityValues } from '@shared/level/entities'
import { MODELS } from '@shared/physics/models'
import type { ParameterValue } from '@shared/physics/parameters'
import { getParameterUnit } from '@shared/physics/profile'
import { createSelectOptions } from '@renderer/features/feel/options'
import { useProfiles } from '@renderer/project/profile-store'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import SwitchField from '@renderer/workbench/components/SwitchField.vue'

const values = defineModel<AbilityValues>({ required: true })
const profiles = useProfiles()
const parameters = computed(() => new Map(Object.entries(MODELS[profiles.activeProfile.model].parameters)))
const rows = computed(() =>
  Object.entries(values.value).map(([name, value]) => ({ name, value, parameter: parameters.value.get(name) })),
)
const unusedOptions = computed(() => {
  const effectiveValues = { ...profiles.activeProfile.values, ...values.value }
  const options = [...parameters.value]
    .filter(([name, { applies }]) => !Object.hasOwn(values.value, name) && (applies?.(effectiveValues) ?? true))
    .map(([name, { group, label }]) => ({ value: name, label: `${group}: ${label}` }))
  return [{ value: '', label: 'Add a parameter…' }, ...options]
})

function setValue(name: string, value: ParameterValue): void {
  values.value = { ...values.value, [name]: value }
}

function removeValue(name: string): void {
  values.value = Object.fromEntries(Object.entries(values.value).filter(([other]) => other !== name))
}
</script>

<template>
  <FieldRow
    v-for="{ name, value, parameter } in rows"
    :key="name"
    :label="parameter?.label ?? name"
    :hint="parameter?.help"
  >
    <span v-if="!parameter" class="grow invalid">Not in this profile</span>
    <NumberField
      v-else-if="parameter.kind === 'number'"
      class="grow"
      :label="parameter.label"
      :min="parameter.min"
      :max="parameter.max"
      :integer="parameter.isInteger"
      :unit="getParameterUnit(profiles.activeProfile, name)"
      :model-value="Number(value)"
      @update:model-value="setValue(name, $event)"
    />
    <SelectField
      v-else-if="parameter.kind === 'choice'"
      class="grow"
      :label="parameter.label"
      :options="createSelectOptions(parameter.choices)"
      :model-value="String(value)"
      @update:model-value="setValue(name, $event)"
    />
    <span v-else class="grow row">
      <SwitchField
        :label="parameter.label"
        :model-value="value === true"
        @update:model-value="setValue(name, $event)"
      />
    </span>
    <IconButton :icon="X" :size="13" :label="`Remove ${parameter?.label ?? name}`" @click="removeValue(name)" />
  </FieldRow>
  <FieldRow label="Changes" hint="Once it is collected, these values replace the profile’s.">
    <SelectField
      class="grow"
      label="Add a parameter"
      model-value=""
      :options="unusedOptions"
      @update:model-value="setValue($event, profiles.activeProfile.values[$event])"
    />
  </FieldRow>
</template>

<style scoped>
.invalid {
  color: var(--danger);
}
</style>
