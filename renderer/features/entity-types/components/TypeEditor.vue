<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { relative } from 'pathe'
import { BUILT_IN_ICONS, ENTITY_ROLES, isBuiltInIcon } from '@shared/level/entity-types'
import { capitaliseFirstLetter, findUnusedName } from '@shared/text-format'
import { host } from '@renderer/host'
import { useProject } from '@renderer/project/project-store'
import BaseButton from '@renderer/workbench/components/BaseButton.vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'
import { reportError } from '@renderer/workbench/notifications'
import type { FieldDraft, TypeDraft } from '../type-drafts'
import FieldDefinitionRow from './FieldDefinitionRow.vue'
import FieldValueInput from './FieldValueInput.vue'
import TypeIcon from './TypeIcon.vue'

const ROLE_OPTIONS = ENTITY_ROLES.map((value) => ({
  value,
  label: value === 'none' ? 'None: play ignores it' : capitaliseFirstLetter(value),
}))

const type = defineModel<TypeDraft>({ required: true })
const project = useProject()
const updateType = (changes: Partial<TypeDraft>) => (type.value = { ...type.value, ...changes })

function replaceField(index: number, ...replacement: FieldDraft[]): void {
  updateType({ fields: type.value.fields.toSpliced(index, 1, ...replacement) })
}

function addField(): void {
  const { fields } = type.value
  const isNameInUse = (name: string) => fields.some((field) => field.name === name)
  replaceField(fields.length, { name: findUnusedName((number) => `field${number}`, isNameInUse), type: 'text' })
}

/** An image outside the project is copied into it. */
async function pickImage(): Promise<void> {
  const directory = project.root!
  const path = await host.pickFile({ kind: 'image', title: 'Choose an icon' })
  if (!path) return
  const projectPath = path.startsWith(`${directory}/`) ? path : (await host.copyFile({ path, directory })).path
  updateType({ icon: relative(directory, projectPath) })
}
</script>

<template>
  <div class="editor">
    <FieldRow label="Name">
      <TextField label="Type name" live :model-value="type.name" @update:model-value="updateType({ name: $event })" />
    </FieldRow>
    <FieldRow label="Role" hint="What the verdicts and the play-test treat it as">
      <SelectField
        label="Role"
        :options="ROLE_OPTIONS"
        :model-value="type.role"
        @update:model-value="updateType({ role: $event })"
      />
    </FieldRow>
    <FieldRow label="Icon">
      <FieldValueInput
        v-if="isBuiltInIcon(type.icon)"
        :field="{ type: 'color' }"
        label="Icon colour"
        :value="type.color"
        @update="updateType({ color: String($event) })"
      />
      <span v-else class="truncate grow">{{ type.icon }}</span>
      <BaseButton @click="pickImage().catch(reportError)">Use an image…</BaseButton>
    </FieldRow>
    <div class="icons" role="group" aria-label="Icons">
      <button
        v-for="icon in BUILT_IN_ICONS"
        :key="icon"
        type="button"
        :aria-label="icon"
        :aria-pressed="icon === type.icon"
        @click="updateType({ icon })"
      >
        <TypeIcon :icon="icon" :color="type.color" />
      </button>
    </div>
    <div v-if="type.fields.length" class="headings muted"><span>Field</span><span>Type</span><span>Default</span></div>
    <FieldDefinitionRow
      v-for="(field, index) in type.fields"
      :key="index"
      :model-value="field"
      @update:model-value="replaceField(index, $event)"
      @remove="replaceField(index)"
    />
    <BaseButton class="add" variant="ghost" :icon="Plus" @click="addField">Add a field</BaseButton>
  </div>
</template>

<style scoped>
.editor {
  --field-columns: minmax(0, 4fr) 96px minmax(0, 5fr) 22px;
  display: flex;
  flex-direction: column;
  gap: 6px;
}
.icons {
  display: flex;
  justify-content: space-between;
}
.icons button {
  padding: 4px;
  border-radius: var(--radius);
}
.icons [aria-pressed='true'] {
  background: var(--accent-soft);
  box-shadow: inset 0 0 0 1.5px var(--accent);
}
.headings {
  display: grid;
  grid-template-columns: var(--field-columns);
  gap: 4px;
  margin-top: 8px;
}
.add {
  align-self: start;
}
</style>
