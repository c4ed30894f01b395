<script setup lang="ts">
import { computed, useTemplateRef, watchPostEffect } from 'vue'
import { replaceEntity } from '@shared/editing/entities'
import { ENTITY_KINDS, type Entity } from '@shared/level/entities'
import { getEntityTypeName } from '@shared/level/entity-types'
import { getAbilityValues } from '@shared/mechanics/ability-presets'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useSelection } from '@renderer/features/editing/selection-store'
import TypedFields from '@renderer/features/entity-types/components/TypedFields.vue'
import ItemFields from '@renderer/features/items/components/ItemFields.vue'
import { useProfiles } from '@renderer/project/profile-store'
import { showToast } from '@renderer/workbench/notifications'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import { provideFieldTarget } from '@renderer/workbench/components/field-context'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import NumberField from '@renderer/workbench/components/NumberField.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import TextField from '@renderer/workbench/components/TextField.vue'

const props = defineProps<{ entity: Entity }>()
const canvas = useCanvas()
const profiles = useProfiles()
const selection = useSelection()
const noteField = useTemplateRef('noteField')
const isLocked = computed(() => canvas.level?.views.entities.locked)
provideFieldTarget(() => `${props.entity.kind} ${props.entity.x} ${props.entity.y}`)

function updateEntity(changes: Partial<Entity>): void {
  const entity = { ...props.entity, ...changes }
  canvas.editDocument((document) => {
    if (replaceEntity(document, props.entity, entity)) selection.setSelection(entity)
    else showToast(`The cell at ${entity.x}, ${entity.y} is solid, taken or outside the level.`, { kind: 'warning' })
  })
}

/** An ability without `values` takes them from its name, so they are stored before that changes. */
function renameEntity(text: string): void {
  const { entity } = props
  const values = entity.kind === 'ability' && getAbilityValues(entity, profiles.activeProfile)
  updateEntity({ text: text || undefined, ...(values && Object.keys(values).length > 0 && { values }) })
}

/** The updates of one draft are one undo step, which `commit` closes. */
function updateNote(text: string): void {
  if (!canvas.document?.hasOpenGesture) canvas.document?.beginGesture('Edit note')
  updateEntity({ text: text || undefined })
}

// Focuses the text field of an empty note.
watchPostEffect(() => {
  if (!props.entity.text && !canvas.gesture) noteField.value?.$el.focus()
})
</script>

<template>
  <PanelSection :title="getEntityTypeName(entity) ?? ENTITY_KINDS[entity.kind].label">
    <template #actions><CommandButton v-if="entity.kind !== 'start'" id="edit.delete" /></template>
    <fieldset :disabled="isLocked">
      <TextField
        v-if="entity.kind === 'note'"
        ref="noteField"
        label="Note text"
        placeholder="Write the note"
        multiline
        :model-value="entity.text ?? ''"
        @update:model-value="updateNote"
        @commit="canvas.document?.commitGesture()"
      />
      <FieldRow v-else label="Name">
        <TextField
          class="grow"
          label="Entity name"
          :model-value="entity.text ?? ''"
          @update:model-value="renameEntity"
        />
      </FieldRow>
      <FieldRow label="Cell">
        <NumberField
          v-for="axis in ['x', 'y'] as const"
          :key="axis"
          class="grow"
          :label="`Entity ${axis}`"
          :unit="axis"
          integer
          :model-value="entity[axis]"
          @update:model-value="updateEntity({ [axis]: $event })"
        />
      </FieldRow>
      <ItemFields :entity="entity" @update="updateEntity" />
      <TypedFields :entity="entity" @update="updateEntity({ properties: $event })" />
    </fieldset>
  </PanelSection>
</template>

<style scoped>
fieldset {
  display: contents;
}
</style>
