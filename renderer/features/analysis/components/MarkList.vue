<script setup lang="ts">
import { LocateFixed, Trash2 } from '@lucide/vue'
import { computed } from 'vue'
import { formatCell } from '@shared/analysis/diagnosis/format'
import { formatRequirement, listRequirementNames } from '@shared/level/item-names'
import type { Mark } from '@shared/level/level'
import { updateMark, removeMark } from '../marks'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useViewport } from '@renderer/canvas/viewport-store'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'

const canvas = useCanvas()
const viewport = useViewport()
const requirementNames = computed(() => (canvas.level ? listRequirementNames(canvas.level) : []))

/** Includes the mark's own requirement even if no item of the level has that name. */
function listRequirementOptions({ requires }: Mark) {
  const names = new Set([...requirementNames.value, ...(requires === undefined ? [] : [requires])])
  const options = [...names].map((name) => ({
    value: name,
    label: `Without ${formatRequirement(canvas.level!, name)}`,
  }))
  return [{ value: null, label: 'Always' }, ...options]
}

const editMark = (mark: Mark, changes: Partial<Mark>) =>
  canvas.editDocument((document) => updateMark(document, mark, changes))
</script>

<template>
  <PanelSection v-if="canvas.level?.marks.length" title="Meant to be out of reach">
    <template v-for="(mark, index) in canvas.level.marks" :key="`${index} ${mark.x} ${mark.y}`"
      ><div class="row">
        <TextField
          class="grow"
          :label="`Reason for the mark at ${formatCell(mark)}`"
          :placeholder="`Why is ${formatCell(mark)} out of reach?`"
          :model-value="mark.note ?? ''"
          @update:model-value="editMark(mark, { note: $event.trim() || undefined })"
        />
        <IconButton :icon="LocateFixed" label="Show the mark" @click="viewport.revealRegion(mark)" />
        <IconButton
          :icon="Trash2"
          label="Remove the mark"
          @click="canvas.editDocument((document) => removeMark(document, mark))"
        />
      </div>
      <FieldRow
        v-if="requirementNames.length || mark.requires !== undefined"
        label="Out of reach"
        hint="Entering it without this item is a sequence break."
      >
        <SelectField
          class="grow"
          :label="`Item that the mark at ${formatCell(mark)} requires`"
          :options="listRequirementOptions(mark)"
          :model-value="mark.requires ?? null"
          @update:model-value="editMark(mark, { requires: $event ?? undefined })"
        />
      </FieldRow>
    </template>
  </PanelSection>
</template>
