<script setup lang="ts">
import { computed } from 'vue'
import { useCommands } from '@renderer/workbench/command-store'
import { SCALE, useViewport } from '../viewport-store'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'

const viewport = useViewport()
const commands = useCommands()
const percent = computed(() => Math.max(Math.round((100 * viewport.scale) / SCALE.normal), 1))
</script>

<template>
  <div class="zoom" role="group" aria-label="Zoom">
    <CommandButton id="view.grid" />
    <CommandButton id="view.fit" />
    <CommandButton id="view.zoomOut" />
    <button
      type="button"
      class="percent"
      title="Zoom to 100%"
      @mousedown.prevent
      @click="commands.runCommand('view.zoomNormal')"
    >
      {{ percent }}%
    </button>
    <CommandButton id="view.zoomIn" />
  </div>
</template>

<style scoped>
.zoom {
  display: flex;
  flex: none;
  align-items: center;
}
.zoom > .icon-button {
  width: 24px;
  height: 22px;
  padding: 4px;
}
.percent {
  width: 40px;
}
</style>
