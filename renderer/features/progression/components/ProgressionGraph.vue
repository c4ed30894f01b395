<script setup lang="ts">
import { useElementSize } from '@vueuse/core'
import { computed, useTemplateRef } from 'vue'
import { getGroupStatus, type ProgressionMap } from '@shared/analysis/progression-map/progression-map'
import type { Report, Status } from '@shared/analysis/report/report'
import type { EntityAppearance } from '@renderer/canvas/sprites/entities'
import { getItemFill } from '@renderer/canvas/sprites/links'
import VerdictGlyph from '@renderer/features/analysis/components/VerdictGlyph.vue'
import EntityIcon from '@renderer/canvas/components/EntityIcon.vue'
import { START_FILL } from '../area-style'
import { layOutGraph, type GraphNode } from '../graph-layout'

interface DisplayedNode extends GraphNode {
  label: string
  appearance: EntityAppearance
  fill: string
  status: Status
  /** Undefined for the start and the goal. */
  item?: { id: string; index: number; isExcluded: boolean }
}

/** In CSS pixels. */
const NODE = { height: 32, minSlotWidth: 128, gap: 4 }
const ROW_HEIGHT = { roomy: 62, compact: 48 }
const MAX_ROOMY_ROW_COUNT = 6
const GOAL_FILL = '#3ddc97'

const props = defineProps<{
  map: ProgressionMap
  /** The item groups that are switched off. Without it, the items are not buttons. */
  excludedIds?: string[]
  /** The verdicts without `excludedIds`. */
  reducedReport?: Report | null
}>()
const emit = defineEmits<{ toggle: [id: string]; hover: [itemIndex: number | null] }>()
const { width } = useElementSize(useTemplateRef('root'))

const nodes = computed((): DisplayedNode[] => {
  const { items, goal } = props.map
  const { reducedReport, excludedIds = [] } = props
  // The start is node 0. What is not reachable has no parent.
  const listParents = (status: Status, itemIndices: number[]) =>
    itemIndices.length || status !== 'reachable' ? itemIndices.map((index) => index + 1) : [0]
  const itemNodes = items.map((item, index): DisplayedNode => ({
    label: item.label,
    appearance: item.entities[0],
    fill: getItemFill(item.entities[0]),
    status: reducedReport ? getGroupStatus(reducedReport, item) : item.status,
    parentIndices: listParents(item.status, item.itemIndices),
    isFinal: item.status !== 'reachable',
    item: { id: item.id, index, isExcluded: excludedIds.includes(item.id) },
  }))
  const goalNode: DisplayedNode | null = goal && {
    label: 'Goal',
    appearance: { kind: 'goal' },
    fill: GOAL_FILL,
    status: reducedReport?.goal?.status ?? goal.status,
    parentIndices: listParents(goal.status, goal.itemIndices),
    isFinal: goal.status !== 'reachable',
  }
  const startNode: DisplayedNode = {
    label: 'Start',
    appearance: { kind: 'start' },
    fill: START_FILL,
    status: 'reachable',
    parentIndices: [],
  }
  return [startNode, ...itemNodes, ...(goalNode ? [goalNode] : [])]
})

const maxNodesPerRow = computed(() => Math.max(Math.floor(width.value / NODE.minSlotWidth), 2))
const nodeWidth = computed(() => width.value / maxNodesPerRow.value - NODE.gap)
const positions = computed(() => {
  const slots = layOutGraph(nodes.value, maxNodesPerRow.value)
  const rowHeight = slots.every(({ y }) => y < MAX_ROOMY_ROW_COUNT) ? ROW_HEIGHT.roomy : ROW_HEIGHT.compact
  return slots.map(({ x, y }) => ({ x: x * width.value, y: y * rowHeight }))
})
const height = computed(() => Math.max(...positions.value.map(({ y }) => y)) + NODE.height)

const isInactive = ({ status, item }: DisplayedNode) => status !== 'reachable' || Boolean(item?.isExcluded)
const edges = computed(() =>
  nodes.value.flatMap(({ parentIndices }, index) =>
    parentIndices.map((parentIndex) => {
      const [from, to] = [positions.value[parentIndex], positions.value[index]]
      const [top, tip] = [from.y + NODE.height, to.y - 2]
      const bend = Math.min(tip - top, 30) * 0.7
      return {
        path: `M${from.x} ${top}C${from.x} ${top + bend} ${to.x} ${tip - 4 - bend} ${to.x} ${tip - 4}`,
        arrowhead: `M${to.x} ${tip}l-4.5 -7h9Z`,
        colour: nodes.value[parentIndex].fill,
        isInactive: isInactive(nodes.value[parentIndex]),
      }
    }),
  ),
)

function formatTitle({ label, status, item, parentIndices }: DisplayedNode): string {
  const needs = parentIndices.filter(Boolean).map((index) => nodes.value[index].label)
  if (item?.isExcluded) return `${label}: switched off`
  if (status !== 'reachable') return `${label}: ${status}`
  return needs.length ? `${label}: needs ${needs.join(' and ')}` : label
}
</script>

<template>
  <div ref="root" class="graph" role="group" aria-label="Which item opens what" :style="{ height: `${height}px` }">
    <svg :width="width" :height="height" aria-hidden="true">
      <g v-for="(edge, index) in edges" :key="index" :class="{ inactive: edge.isInactive }" :color="edge.colour">
        <path class="line" :d="edge.path" />
        <path :d="edge.arrowhead" fill="currentColor" />
      </g>
    </svg>
    <component
      :is="node.item && excludedIds ? 'button' : 'div'"
      v-for="(node, index) in nodes"
      :key="node.item?.id ?? node.label"
      class="node row"
      :class="{ inactive: isInactive(node), excluded: node.item?.isExcluded }"
      :style="{
        '--fill': node.fill,
        left: `${positions[index].x}px`,
        top: `${positions[index].y}px`,
        height: `${NODE.height}px`,
        maxWidth: `${nodeWidth}px`,
      }"
      :title="formatTitle(node)"
      :aria-pressed="excludedIds && node.item && !node.item.isExcluded"
      @click="node.item && emit('toggle', node.item.id)"
      @pointerenter="emit('hover', node.item?.index ?? null)"
      @pointerleave="emit('hover', null)"
    >
      <EntityIcon :item="node.appearance" :size="20" />
      <span class="truncate">{{ node.label }}</span>
      <VerdictGlyph v-if="node.status !== 'reachable' && !node.item?.isExcluded" :verdict-style="node.status" />
    </component>
  </div>
</template>

<style scoped>
.graph {
  position: relative;
  margin: 4px 0;
}
svg {
  position: absolute;
}
.line {
  fill: none;
  stroke: currentColor;
  stroke-width: 2;
}
g.inactive {
  opacity: 0.4;
  stroke-dasharray: 3 4;
}
.node {
  position: absolute;
  width: max-content;
  gap: 5px;
  padding: 0 10px 0 6px;
  border: 1.5px solid var(--fill);
  border-radius: 16px;
  background: color-mix(in srgb, var(--fill) 18%, var(--panel));
  font-weight: 500;
  transform: translateX(-50%);
}
.node > svg {
  position: static;
}
button.node:hover {
  box-shadow: 0 0 0 3px color-mix(in srgb, var(--fill) 30%, transparent);
}
.node.inactive {
  border-color: var(--border-strong);
  background: var(--panel);
  color: var(--muted);
}
.node.excluded {
  border-style: dashed;
  text-decoration: line-through;
}
.node.inactive > canvas {
  opacity: 0.5;
}
</style>
