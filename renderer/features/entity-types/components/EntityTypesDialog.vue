<script setup lang="ts">
import { Plus, Trash2 } from '@lucide/vue'
import { computed, ref, shallowRef } from 'vue'
import { DEFAULT_TYPE_COLOUR, findEntityTypesError } from '@shared/formats/foothold/entity-types-schema'
import { BUILT_IN_ICONS } from '@shared/level/entity-types'
import { capitaliseFirstLetter, findUnusedName } from '@shared/text-format'
import { useProject } from '@renderer/project/project-store'
import { useCommands } from '@renderer/workbench/command-store'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import FormDialog from '@renderer/workbench/components/FormDialog.vue'
import { closeDialog } from '@renderer/workbench/dialogs'
import { reportError } from '@renderer/workbench/notifications'
import { getPlacementCommandId } from '../placement-commands'
import { convertDraftsToTypes, createTypeDrafts } from '../type-drafts'
import { saveEntityTypes } from '../types-action'
import TypeEditor from './TypeEditor.vue'
import TypeIcon from './TypeIcon.vue'

const commands = useCommands()
const project = useProject()
const initialTypes = project.entityTypes
const drafts = shallowRef(createTypeDrafts(initialTypes))
const selectedIndex = ref(0)
const isSaving = ref(false)
const types = computed(() => convertDraftsToTypes(drafts.value, initialTypes))
const errorMessage = computed(() => {
  if (!isSaving.value && project.entityTypes !== initialTypes)
    return 'The entity types in foothold.json have changed. Cancel, and open this dialog again.'
  const error = findEntityTypesError(types.value)
  return error && `${capitaliseFirstLetter(error)}.`
})

function addType(): void {
  const isNameInUse = (name: string) => types.value.some((type) => type.name === name)
  const name = findUnusedName((number) => `Type ${number}`, isNameInUse)
  const icon = BUILT_IN_ICONS[drafts.value.length % BUILT_IN_ICONS.length]
  selectedIndex.value = drafts.value.length
  drafts.value = [...drafts.value, { name, role: 'none', icon, color: DEFAULT_TYPE_COLOUR, fields: [] }]
}

function deleteType(): void {
  drafts.value = drafts.value.toSpliced(selectedIndex.value, 1)
  selectedIndex.value = Math.max(selectedIndex.value - 1, 0)
}

/** A type that was just added is then ready to place. The dialog stays open if the file cannot be written. */
async function saveTypes(): Promise<void> {
  const selectedType = types.value[selectedIndex.value]
  const isNew = drafts.value.length > 0 && drafts.value[selectedIndex.value].savedName === undefined
  isSaving.value = true
  await saveEntityTypes(types.value)
  closeDialog()
  if (isNew) await commands.runCommand(getPlacementCommandId(selectedType))
}
</script>

<template>
  <FormDialog
    title="Entity types"
    submit-label="Save"
    :width="680"
    :error-message="errorMessage"
    @submit="saveTypes().catch(reportError)"
    @close="closeDialog"
  >
    <div class="columns">
      <div class="list" role="group" aria-label="Types">
        <button
          v-for="({ name, icon, color }, index) in drafts"
          :key="index"
          type="button"
          class="type row"
          :aria-pressed="index === selectedIndex"
          @click="selectedIndex = index"
        >
          <TypeIcon :icon="icon" :color="color" />
          <span class="truncate">{{ name }}</span>
        </button>
        <BaseButton :icon="Plus" @click="addType">Add a type</BaseButton>
      </div>
      <div v-if="drafts[selectedIndex]" :key="selectedIndex" class="details">
        <TypeEditor
          :model-value="drafts[selectedIndex]"
          @update:model-value="drafts = drafts.with(selectedIndex, $event)"
        />
        <BaseButton
          class="delete"
          variant="ghost"
          :icon="Trash2"
          title="Its entities keep their role and values"
          @click="deleteType"
        >
          Delete the type
        </BaseButton>
      </div>
      <p v-else class="muted">
        A type is a thing of your own game, such as a gem or a sign. It has an icon, fields that are exported with it,
        and a role in the verdicts. Every level of the project can use it.
      </p>
    </div>
  </FormDialog>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: 170px minmax(0, 1fr);
  gap: 20px;
  min-height: 300px;
}
.list,
.details {
  display: flex;
  flex-direction: column;
  gap: 4px;
}
.type {
  gap: 8px;
  padding: 4px 6px;
  border-radius: var(--radius);
}
.type[aria-pressed='true'] {
  background: var(--accent-soft);
}
.delete {
  align-self: end;
  margin-top: auto;
}
</style>
