<script setup lang="ts">
import { computed } from 'vue'
import { useCanvas } from '@renderer/canvas/canvas-store'
import { useToolbox } from '@renderer/features/editing/toolbox-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useCommands } from '@renderer/workbench/command-store'
import ColourChips from './ColourChips.vue'

const COLOURED_COMMAND_IDS = ['place.key', 'place.switch', 'shape.door', 'shape.switchBlock']

const canvas = useCanvas()
const commands = useCommands()
const playtest = usePlaytest()
const toolbox = useToolbox()
const isPlacingColouredItem = computed(() => COLOURED_COMMAND_IDS.some((id) => commands.findCommand(id)?.isChecked?.()))
</script>

<template>
  <div
    v-if="isPlacingColouredItem && playtest.mode === 'off'"
    class="bar floating row"
    :class="{ inactive: canvas.gesture }"
  >
    <span class="muted">Colour</span>
    <ColourChips v-model="toolbox.itemColour" label="Colour of new items" />
  </div>
</template>

<style scoped>
.bar {
  align-self: flex-start;
  padding: 6px 8px 6px 10px;
}
.inactive {
  opacity: 0.4;
}
</style>
