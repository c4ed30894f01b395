<script setup lang="ts">
import { findUnusedName } from '@shared/text-format'
import { addLevel, validateFileName, createStarterLevel } from '../manage-levels'
import { LEVEL_EXTENSION } from '../save'
import { useProfiles } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'
import { usePersistedSetting } from '@renderer/workbench/settings-store'
import { closeDialog } from '@renderer/workbench/dialogs'
import { LIMITS } from '@shared/limits'
import { computed, ref } from 'vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import FormDialog from '@renderer/workbench/components/FormDialog.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'

const profiles = useProfiles()
const validateName = (text: string) => validateFileName(text.trim(), LEVEL_EXTENSION, useProject().root)

const name = ref(
  findUnusedName(
    (number) => `level-${number}`,
    (candidate) => Boolean(validateName(candidate)),
  ),
)
const width = usePersistedSetting('newLevel.width', 48)
const height = usePersistedSetting('newLevel.height', 20)
const profileId = ref(profiles.activeProfile.id)
const errorMessage = computed(() => (name.value.trim() ? validateName(name.value) : 'Give it a name.'))

async function createNewLevel(): Promise<void> {
  closeDialog()
  await addLevel(name.value.trim(), createStarterLevel(width.value, height.value, profileId.value))
}
</script>

<template>
  <FormDialog
    title="New level"
    submit-label="Create"
    :width="400"
    :error-message="errorMessage"
    @submit="createNewLevel"
    @close="closeDialog"
  >
    <FieldRow label="Name"><TextField v-model="name" live label="Name" /></FieldRow>
    <FieldRow label="Size in cells">
      <NumberField v-model="width" label="Width" integer :min="6" :max="LIMITS.levelSide" />
      <span class="muted">×</span>
      <NumberField v-model="height" label="Height" integer :min="4" :max="LIMITS.levelSide" />
    </FieldRow>
    <FieldRow label="Profile"
      ><SelectField v-model="profileId" label="Profile" :options="profiles.selectOptions"
    /></FieldRow>
  </FormDialog>
</template>
