<script setup lang="ts">
import { useDevicePixelRatio, useElementSize } from '@vueuse/core'
import { useTemplateRef, watchPostEffect } from 'vue'
import { useSettings } from '@renderer/workbench/settings-store'

/** `draw` works in device pixels, and runs again when reactive state that it read changes. */
const props = defineProps<{ draw(context: CanvasRenderingContext2D, isDark: boolean): void }>()
const settings = useSettings()
const canvas = useTemplateRef('canvas')
const { width, height } = useElementSize(canvas)
const { pixelRatio } = useDevicePixelRatio()

watchPostEffect(() => {
  const context = canvas.value?.getContext('2d')
  if (!context || width.value === 0) return
  context.canvas.width = width.value * pixelRatio.value
  context.canvas.height = height.value * pixelRatio.value
  props.draw(context, settings.isDark)
})
</script>

<template>
  <canvas ref="canvas" :class="{ dark: settings.isDark }" aria-hidden="true" />
</template>

<style scoped>
canvas {
  display: block;
  width: 100%;
  background: linear-gradient(#c3d6f0, #dde8f6);
}
.dark {
  background: linear-gradient(#1a2238, #2c3858);
}
</style>
