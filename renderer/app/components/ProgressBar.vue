<script setup lang="ts">
import { useEventListener } from '@vueuse/core'
import { onMounted, useTemplateRef } from 'vue'
import { attachProgressCanvas, showProgressIfBlocked } from '@renderer/workbench/progress'

const canvas = useTemplateRef('canvas')
onMounted(() => attachProgressCanvas(canvas.value!))
useEventListener(window, ['pointerdown', 'pointerup', 'keydown'], showProgressIfBlocked, { capture: true })
useEventListener(window, 'pointermove', ({ buttons }) => buttons && showProgressIfBlocked(), { capture: true })
</script>

<template>
  <canvas ref="canvas" class="progress" width="256" height="1" aria-hidden="true" />
</template>

<style scoped>
.progress {
  position: fixed;
  z-index: 80;
  top: 0;
  left: 0;
  width: 100%;
  height: 3px;
  pointer-events: none;
}
</style>
