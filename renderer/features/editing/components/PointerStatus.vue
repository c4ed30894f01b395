<script setup lang="ts">
import { computed } from 'vue'
import { formatSize } from '@shared/level/tile-units'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useToolbox } from '../toolbox-store'
import { CELL_POLYGONS } from '@shared/level/cells'

const canvas = useCanvas()
const toolbox = useToolbox()
const positionText = computed(() => {
  const { hoveredCell: cell, cellPixels, level } = canvas
  if (!cell) return level ? `${formatSize(level, level)} tiles` : ''
  return `${cell.x}, ${cell.y} · ${Math.round(cell.x * cellPixels)}, ${Math.round(cell.y * cellPixels)} px`
})
const toolHint = computed(() => {
  const { tool, layer, cells } = toolbox
  const laysSlopes =
    ['brush', 'line'].includes(tool.id) && !layer && cells.values.length === 1 && CELL_POLYGONS[cells.values[0]]
  return laysSlopes ? 'Drag a diagonal to lay a slope, or click for one cell. X and Y flip it.' : tool.hint
})
const hint = computed(() => (canvas.gesture && canvas.pointer && canvas.gesture.getStatusText?.()) ?? toolHint.value)
</script>

<template>
  <span class="position" role="note" aria-label="Position">{{ positionText }}</span>
  <span class="truncate">
    <strong v-if="toolbox.tool.isPaintTool">{{ toolbox.layer?.name ?? 'Collision' }} ·</strong> {{ hint }}
  </span>
</template>

<style scoped>
.position {
  flex: none;
  width: 172px;
  contain: strict;
  height: 16px;
}
strong {
  font-weight: 600;
}
</style>
