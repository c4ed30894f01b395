<script setup lang="ts">
import type { Region } from '@shared/level/level'
import { formatSize } from '@shared/level/tile-units'
import { useCanvas } from '@renderer/canvas/canvas-store'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import FieldRow from '@renderer/workbench/components/FieldRow.vue'
import PanelSection from '@renderer/workbench/components/PanelSection.vue'

const listLineCommandIds = (name: string) => ['insert', 'duplicate', 'delete'].map((verb) => `level.${verb}.${name}`)
const COMMAND_GROUPS = {
  Contents: ['edit.flipX', 'edit.flipY', 'edit.copy', 'edit.saveStamp', 'level.crop', 'edit.delete'],
  Columns: listLineCommandIds('columns'),
  Rows: listLineCommandIds('rows'),
}

defineProps<{ region: Region }>()
const canvas = useCanvas()
</script>

<template>
  <PanelSection title="Selection">
    <FieldRow label="Size">{{ formatSize(region, canvas.level ?? {}) }} at {{ region.x }}, {{ region.y }}</FieldRow>
    <FieldRow v-for="(ids, label) in COMMAND_GROUPS" :key="label" :label="label">
      <div class="buttons"><CommandButton v-for="id in ids" :id="id" :key="id" /></div>
    </FieldRow>
  </PanelSection>
</template>

<style scoped>
.buttons {
  display: flex;
  flex-wrap: wrap;
}
</style>
