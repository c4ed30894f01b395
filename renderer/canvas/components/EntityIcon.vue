<script setup lang="ts">
import { useCanvas } from '../canvas-store'
import ReactiveCanvas from './ReactiveCanvas.vue'
import { drawEntityIcon, type EntityAppearance } from '../sprites/entities'

const { item, size = 18, isOn } = defineProps<{ item: EntityAppearance; size?: number; isOn?: boolean }>()
const canvas = useCanvas()

function drawIcon(context: CanvasRenderingContext2D): void {
  context.scale(size, size)
  drawEntityIcon(context, item, canvas.isDark, isOn)
}
</script>

<template>
  <ReactiveCanvas class="icon" :width="size" :height="size" :draw="drawIcon" aria-hidden="true" />
</template>

<style scoped>
.icon {
  flex: none;
}
</style>
