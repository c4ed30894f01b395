<script setup lang="ts">
import ReactiveCanvas from '@renderer/canvas/components/ReactiveCanvas.vue'
import { drawTypeIcon, type TypeAppearance } from '@renderer/canvas/sprites/type-icons'

const ICON_PIXELS = 22

const props = defineProps<TypeAppearance>()

function drawScaled(context: CanvasRenderingContext2D): void {
  context.scale(ICON_PIXELS, ICON_PIXELS)
  drawTypeIcon(context, props)
}
</script>

<template>
  <ReactiveCanvas :width="ICON_PIXELS" :height="ICON_PIXELS" :draw="drawScaled" />
</template>
