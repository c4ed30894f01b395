<script setup lang="ts">
import { computed } from 'vue'
import { replaceShape } from '@shared/editing/shape-edits'
import { updateShapeFields } from '@shared/editing/shape-geometry'
import type { Shape, ShapeComponents, ShapeRole } from '@shared/level/shapes'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useSelection } from '@renderer/features/editing/selection-store'
import { ROLE_OPTIONS } from '@renderer/features/editing/shape-presets'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import { provideFieldTarget } from '@renderer/workbench/components/field-context'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import TextField from '@renderer/workbench/components/TextField.vue'
import { reportError } from '@renderer/workbench/notifications'
import { getUiItems } from '@renderer/workbench/ui-registry'
import ShapeBehaviourFields from './ShapeBehaviourFields.vue'
import ShapeGeometryFields from './ShapeGeometryFields.vue'
import ShapePathSection from './ShapePathSection.vue'
import ShapeVertexSection from './ShapeVertexSection.vue'

const props = defineProps<{ shape: Shape }>()
const canvas = useCanvas()
const selection = useSelection()
const extraFields = getUiItems('shapeFields')
const shapeIndex = computed(() => canvas.level?.shapes.indexOf(props.shape))
provideFieldTarget(() => `shape ${shapeIndex.value}`)

function setShape(shape: Shape): void {
  try {
    canvas.editDocument((document) => selection.shape && replaceShape(document, selection.shape, shape))
  } catch (error) {
    reportError(error)
  }
}

const updateComponents = (changes: Partial<ShapeComponents>) =>
  setShape(updateShapeFields(selection.shape ?? props.shape, changes))

/** Removes the speeds that the new role does not use. */
function setRole(role: ShapeRole): void {
  const isHarmful = role === 'hazard' || role === 'hurt'
  updateComponents({ role, springSpeed: undefined, bounceSpeed: isHarmful ? props.shape.bounceSpeed : undefined })
}
</script>

<template>
  <PanelSection title="Shape">
    <template #actions>
      <CommandButton v-for="id in ['edit.flipX', 'edit.flipY', 'edit.delete']" :id="id" :key="id" />
    </template>
    <FieldRow label="Name">
      <TextField
        class="grow"
        label="Shape name"
        :model-value="shape.name ?? ''"
        @update:model-value="updateComponents({ name: $event || undefined })"
      />
    </FieldRow>
    <FieldRow label="Role">
      <SelectField label="Shape role" :options="ROLE_OPTIONS" :model-value="shape.role" @update:model-value="setRole" />
    </FieldRow>
    <ShapeGeometryFields :shape="shape" @replace="setShape" />
    <ShapeBehaviourFields :shape="shape" @update="updateComponents" />
    <component
      :is="component"
      v-for="({ component }, index) in extraFields"
      :key="index"
      :shape="shape"
      @update="updateComponents"
    />
  </PanelSection>
  <ShapePathSection v-if="shape.path" :shape="shape" @replace="setShape" />
  <ShapeVertexSection v-if="'points' in shape" :shape="shape" :points="shape.points" @replace="setShape" />
</template>
