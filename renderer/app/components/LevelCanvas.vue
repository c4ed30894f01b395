<script setup lang="ts">
import { onMounted, useTemplateRef } from 'vue'
import { useViewport } from '@renderer/canvas/viewport-store'
import { useNavigation } from '@renderer/canvas/navigation'
import { usePointer } from '@renderer/features/editing/input/pointer'
import { mountStage } from '@renderer/canvas/stage'
import { PAINTERS } from '../contributions'

const containerElement = useTemplateRef('containerElement')
const viewport = useViewport()
const cursor = usePointer(containerElement)
useNavigation(containerElement)
onMounted(() => mountStage(containerElement.value!, PAINTERS))
</script>

<template>
  <div
    ref="containerElement"
    class="level-canvas"
    role="application"
    aria-label="Level canvas"
    tabindex="0"
    :style="{ cursor }"
    :data-view="`${viewport.visible.x} ${viewport.visible.y} ${viewport.scale}`"
    @contextmenu.prevent
  />
</template>

<style scoped>
.level-canvas {
  position: absolute;
  inset: 0;
  overflow: hidden;
  background: var(--canvas);
  outline: none;
  touch-action: none;
  user-select: none;
}
</style>
