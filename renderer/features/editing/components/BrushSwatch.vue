<script setup lang="ts">
import { computed } from 'vue'
import { useCanvas } from '@renderer/canvas/canvas-store'
import type { Swatch } from '@renderer/workbench/ui'
import { useCommands } from '@renderer/workbench/command-store'
import ReactiveCanvas from '@renderer/canvas/components/ReactiveCanvas.vue'

const SWATCH_PIXELS = 22

const props = defineProps<{ swatch: Swatch; showLabel?: boolean }>()
const canvas = useCanvas()
const commands = useCommands()
const title = computed(() => [props.swatch.label, commands.formatShortcut(props.swatch.id)].filter(Boolean).join(' · '))

function drawScaled(context: CanvasRenderingContext2D): void {
  context.scale(SWATCH_PIXELS, SWATCH_PIXELS)
  props.swatch.draw(context, canvas.isDark)
}
</script>

<template>
  <button
    type="button"
    class="swatch"
    :aria-label="swatch.label"
    :aria-pressed="commands.findCommand(swatch.id)?.isChecked?.()"
    :title="title"
    @mousedown.prevent
    @click="commands.runCommand(swatch.id)"
  >
    <ReactiveCanvas :key="swatch.id" :width="SWATCH_PIXELS" :height="SWATCH_PIXELS" :draw="drawScaled" />
    <span v-if="showLabel" class="truncate">{{ swatch.label }}</span>
  </button>
</template>

<style scoped>
.swatch {
  display: flex;
  align-items: center;
  gap: 8px;
  padding: var(--swatch-padding);
  border-radius: var(--radius);
}
canvas {
  flex: none;
  max-width: var(--swatch-size);
  max-height: var(--swatch-size);
}
.swatch:hover {
  background: var(--hover);
}
.swatch[aria-pressed='true'] {
  background: var(--accent-soft);
  box-shadow: inset 0 0 0 1.5px var(--accent);
}
</style>
