<script setup lang="ts">
import { EDGE_KINDS, SIDES, type EdgeKind, type Level, type Side } from '@shared/level/level'
import { capitaliseFirstLetter } from '@shared/text-format'
import { useCanvas } from '@renderer/canvas/canvas-store'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'
import SelectField from '@renderer/workbench/components/SelectField.vue'

const EDGE_LABELS: Record<EdgeKind, string> = {
  wall: 'Wall',
  open: 'Open',
  deadly: 'Deadly',
  exit: 'Exit: leaving wins',
}

const props = defineProps<{ level: Level }>()
const canvas = useCanvas()
const getEdgeOptions = (side: Side) =>
  EDGE_KINDS.map((value) => ({
    value,
    label: side === 'bottom' && value === 'open' ? 'Open: falling out kills' : EDGE_LABELS[value],
  }))

function setEdge(side: Side, kind: EdgeKind): void {
  canvas.editDocument((document) =>
    document.setFields({ edges: { ...props.level.edges, [side]: kind } }, 'Change edge'),
  )
}
</script>

<template>
  <PanelSection title="Edges">
    <FieldRow v-for="side in SIDES" :key="side" :label="capitaliseFirstLetter(side)">
      <SelectField
        class="grow"
        :label="`${capitaliseFirstLetter(side)} edge`"
        :options="getEdgeOptions(side)"
        :model-value="level.edges[side]"
        @update:model-value="setEdge(side, $event)"
      />
    </FieldRow>
  </PanelSection>
</template>
