<script setup lang="ts">
import { computed } from 'vue'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import SegmentedField from '@renderer/workbench/components/SegmentedField.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'
import { useSelection } from '../selection-store'
import { ROLE_OPTIONS } from '../shape-presets'
import { useShapeTool, type SnapMode } from '../shape-tool-store'
import { useToolbox } from '../toolbox-store'
import { focusCanvas } from '@renderer/features/playtest/controls'

const SNAP_OPTIONS: { value: SnapMode; label: string }[] = [
  { value: 'grid', label: 'Grid' },
  { value: 'half', label: 'Half cells' },
  { value: 'pixel', label: 'Pixels' },
]

const toolbox = useToolbox()
const shapeTool = useShapeTool()
const selection = useSelection()
const playtest = usePlaytest()
const isDrawing = computed(() => toolbox.tool.id === 'shape')
const isEditingShape = computed(() => selection.shape && ['select', 'preset'].includes(toolbox.tool.id))
</script>

<template>
  <div
    v-if="(isDrawing || isEditingShape) && playtest.mode === 'off'"
    class="options floating row"
    role="toolbar"
    aria-label="Shape options"
  >
    <template v-if="isDrawing">
      <span class="muted">Draw</span>
      <SelectField v-model="shapeTool.role" label="Role of new shapes" :options="ROLE_OPTIONS" @change="focusCanvas" />
    </template>
    <span class="muted">Snap to</span>
    <SegmentedField v-model="shapeTool.snapMode" label="Snap to" :options="SNAP_OPTIONS" @mousedown.prevent />
  </div>
</template>

<style scoped>
.options {
  align-self: flex-start;
  margin-left: 14px;
  padding: 4px 4px 4px 10px;
  box-shadow: 0 1px 3px #0003;
  white-space: nowrap;
}
</style>
