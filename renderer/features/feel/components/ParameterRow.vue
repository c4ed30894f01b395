<script setup lang="ts">
import { useFeel } from '../feel-store'
import { useProfiles } from '@renderer/project/profile-store'
import { restoreValueFrom } from '@shared/feel/evidence'
import type { ParameterValue } from '@shared/physics/parameters'
import { getEvidence, getParameter, updateProfileValues } from '@shared/physics/profile'
import { RotateCcw } from '@lucide/vue'
import { computed, ref } from 'vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import SwitchField from '@renderer/workbench/components/SwitchField.vue'
import EvidenceEditor from './EvidenceEditor.vue'
import NumberControl from './NumberControl.vue'
import { createSelectOptions } from '../options'

const props = defineProps<{ name: string }>()
const profiles = useProfiles()
const feel = useFeel()
const isEditingEvidence = ref(false)

// Each computed value is a primitive or a constant, so that a drag re-renders only the dragged row.
const parameter = computed(() => getParameter(profiles.activeProfile.model, props.name))
const value = computed(() => profiles.activeProfile.values[props.name])
const grade = computed(() => getEvidence(profiles.activeProfile, props.name).grade)
const note = computed(() => getEvidence(profiles.activeProfile, props.name).note)
const isChanged = computed(() => value.value !== feel.baselineProfile.values[props.name])

function setValue(nextValue: ParameterValue): void {
  if (props.name === 'unit') feel.dialog = 'convertUnit'
  else
    feel.tuneProfile(`Set ${parameter.value.label}`, (profile) =>
      updateProfileValues(profile, { [props.name]: nextValue }),
    )
}

function resetValue(): void {
  feel.tuneProfile(`Reset ${parameter.value.label}`, (profile) =>
    restoreValueFrom(profile, feel.baselineProfile, props.name),
  )
}
</script>

<template>
  <div class="parameter" :data-parameter="name">
    <div class="heading row">
      <span class="label" :title="name">{{ parameter.label }}</span>
      <button
        type="button"
        class="grade"
        :class="grade"
        :aria-label="`Evidence for ${parameter.label}: ${grade}`"
        :aria-expanded="isEditingEvidence"
        title="How this value is known. Click to edit."
        @click="isEditingEvidence = !isEditingEvidence"
      >
        {{ grade }}
      </button>
      <span class="grow" />
      <IconButton
        v-if="isChanged && name !== 'unit'"
        :icon="RotateCcw"
        :size="12"
        :label="`Reset ${parameter.label}`"
        @click="resetValue"
      />
      <SwitchField
        v-if="parameter.kind === 'switch'"
        :label="parameter.label"
        :model-value="value === true"
        @update:model-value="setValue"
      />
      <SelectField
        v-else-if="parameter.kind === 'choice'"
        :label="parameter.label"
        :options="createSelectOptions(parameter.choices)"
        :model-value="String(value)"
        @update:model-value="setValue"
      />
    </div>
    <NumberControl v-if="parameter.kind === 'number'" :name="name" :parameter="parameter" @enter="setValue" />
    <p class="advice">{{ parameter.help }}</p>
    <EvidenceEditor v-if="isEditingEvidence" :name="name" :label="parameter.label" />
    <p v-else-if="note" class="advice note">{{ note }}</p>
  </div>
</template>

<style scoped>
.parameter {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
}
.heading {
  min-height: 22px;
}
.label {
  font-weight: 500;
}
.grade {
  flex: none;
  padding: 0 5px;
  border-radius: 4px;
  color: var(--muted);
  font-size: 10px;
}
.grade:is(:hover, [aria-expanded='true'], :not(.designed)) {
  background: var(--field);
}
.recovered {
  color: var(--ok);
}
.inferred {
  color: var(--accent);
}
.undecoded {
  color: var(--warn);
}
.note {
  margin-top: 2px;
  padding-left: 6px;
  border-left: 2px solid var(--border-strong);
  overflow-wrap: anywhere;
}
select {
  flex: none;
}
</style>
