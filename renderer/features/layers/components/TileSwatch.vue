<script setup lang="ts">
import ReactiveCanvas from '@renderer/canvas/components/ReactiveCanvas.vue'
import { createTileRenderer } from './tile-renderer'

/** `size` is in CSS pixels. */
defineProps<{ tile: number; size: number }>()
</script>

<template>
  <ReactiveCanvas
    :width="size"
    :height="size"
    :draw="(context) => createTileRenderer(context)(tile, { x: 0, y: 0, width: size, height: size })"
  />
</template>
