<script setup lang="ts">
import { useProfiles } from '@renderer/project/profile-store'
import { useSettings } from '@renderer/workbench/settings-store'
import { MODELS, type ModelId } from '@shared/physics/models'
import { buildProfile } from '@shared/physics/profile'
import { computed, ref, watch } from 'vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'
import FormDialog from '@renderer/workbench/components/FormDialog.vue'
import { useProfileName } from './profile-name'

const emit = defineEmits<{ close: [] }>()
const profiles = useProfiles()
const { name, identity, errorMessage } = useProfileName('Hero')

const modelOptions = Object.entries(MODELS).map(([value, { label }]) => ({ value: value as ModelId, label }))
const model = ref(profiles.activeProfile.model)
const baseProfileId = ref<string | null>(profiles.activeProfile.id)
const baseProfileOptions = computed(() => [
  { value: null, label: 'The model’s defaults' },
  ...profiles.allProfiles
    .filter((profile) => profile.model === model.value)
    .map((profile) => ({ value: profile.id, label: profile.name })),
])
watch(model, () => (baseProfileId.value = null))

function createProfile(): void {
  // The base profile's fixtures are not copied: they would fail at the first change of a value.
  profiles.addProfile(
    buildProfile({ ...profiles.findProfile(baseProfileId.value), ...identity.value, model: model.value, fixtures: [] }),
  )
  useSettings().showPanel('feel')
  emit('close')
}
</script>

<template>
  <FormDialog
    title="New profile"
    submit-label="Create"
    :error-message="errorMessage"
    @submit="createProfile"
    @close="emit('close')"
  >
    <FieldRow label="Name"><TextField v-model="name" live label="Name" /></FieldRow>
    <FieldRow label="Model"><SelectField v-model="model" label="Model" :options="modelOptions" /></FieldRow>
    <FieldRow label="Start from"
      ><SelectField v-model="baseProfileId" label="Start from" :options="baseProfileOptions"
    /></FieldRow>
  </FormDialog>
</template>
