<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue'
import { getOnscreenContext } from '../canvas-context'
import { useViewport } from '../viewport-store'

/** `draw` uses CSS pixel coordinates, and is called again when any of its reactive dependencies changes. */
const props = defineProps<{ width: number; height: number; draw: (context: CanvasRenderingContext2D) => void }>()
const element = useTemplateRef('element')
const viewport = useViewport()

watchPostEffect(() => {
  const context = element.value && getOnscreenContext(element.value)
  if (!context) return
  const { pixelRatio } = viewport
  const [width, height] = [Math.round(props.width * pixelRatio), Math.round(props.height * pixelRatio)]
  if (context.canvas.width !== width || context.canvas.height !== height)
    Object.assign(context.canvas, { width, height })
  context.reset()
  context.scale(pixelRatio, pixelRatio)
  props.draw(context)
})
</script>

<template>
  <canvas ref="element" :style="{ display: 'block', width: `${width}px`, height: `${height}px` }" />
</template>
