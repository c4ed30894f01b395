<script setup lang="ts">
import { clamp } from '@shared/numbers'

const KEY_STEP_PIXELS = 16

const props = defineProps<{ label: string; min: number; max: number; growDirection: 'left' | 'right' }>()
const width = defineModel<number>({ required: true })
let dragStart: { x: number; width: number } | null = null

function resizePanel(initialWidth: number, distance: number): void {
  const requestedWidth = initialWidth + (props.growDirection === 'right' ? distance : -distance)
  width.value = Math.round(clamp(requestedWidth, props.min, props.max))
}

function beginDrag(event: PointerEvent): void {
  const element = event.target as Element
  element.setPointerCapture(event.pointerId)
  dragStart = { x: event.clientX, width: width.value }
}
</script>

<template>
  <div
    class="handle"
    role="separator"
    tabindex="0"
    aria-orientation="vertical"
    :aria-label="label"
    :aria-valuenow="width"
    @pointerdown.prevent="beginDrag"
    @pointermove="dragStart && resizePanel(dragStart.width, $event.clientX - dragStart.x)"
    @lostpointercapture="dragStart = null"
    @keydown.left.prevent="resizePanel(width, -KEY_STEP_PIXELS)"
    @keydown.right.prevent="resizePanel(width, KEY_STEP_PIXELS)"
  />
</template>

<style scoped>
.handle {
  z-index: 5;
  flex: none;
  width: 7px;
  margin: 0 -3px;
  border: solid transparent;
  border-width: 0 3px;
  outline: none;
  background: var(--border) padding-box;
  cursor: col-resize;
}
.handle:is(:hover, :focus-visible) {
  border-width: 0 2px;
  background-color: var(--accent);
}
</style>
