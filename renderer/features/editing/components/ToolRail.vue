<script setup lang="ts">
import { Ellipsis } from '@lucide/vue'
import { computed } from 'vue'
import { getTools } from '@renderer/canvas/tool-registry'
import { useCommands } from '@renderer/workbench/command-store'
import ChoicePopover from '@renderer/workbench/components/ChoicePopover.vue'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'
import { useToolbox } from '../toolbox-store'

/** Tools whose `order` is in the same multiple of this form one group. */
const ORDERS_PER_GROUP = 100

const commands = useCommands()
const toolbox = useToolbox()
const tools = getTools().filter(({ isAdvanced }) => !isAdvanced)
const advancedTools = getTools().filter(({ isAdvanced }) => isAdvanced)
const activeAdvancedTool = computed(() => advancedTools.find(({ id }) => id === toolbox.tool.id))
const getGroupIndex = (index: number) => Math.floor(tools[index].order / ORDERS_PER_GROUP)
</script>

<template>
  <div class="tools" role="toolbar" aria-label="Tools" aria-orientation="vertical">
    <template v-for="(tool, index) in tools" :key="tool.id">
      <hr v-if="index && getGroupIndex(index) !== getGroupIndex(index - 1)" />
      <CommandButton :id="`tool.${tool.id}`" class="tool" />
    </template>
    <hr />
    <ChoicePopover label="More tools" side="right" align="end">
      <template #trigger>
        <IconButton
          class="tool"
          label="More tools"
          :icon="activeAdvancedTool?.icon ?? Ellipsis"
          :active="activeAdvancedTool !== undefined"
        />
      </template>
      <button
        v-for="{ id, label, icon } in advancedTools"
        :key="id"
        type="button"
        class="choice"
        :aria-label="label"
        :aria-pressed="id === toolbox.tool.id"
        @click="commands.runCommand(`tool.${id}`)"
      >
        <component :is="icon" :size="16" :stroke-width="1.8" />
        <span class="grow">{{ label }}</span>
        <span class="muted">{{ commands.formatShortcut(`tool.${id}`) }}</span>
      </button>
    </ChoicePopover>
  </div>
</template>

<style scoped>
.tools {
  display: flex;
  flex-direction: column;
  gap: 2px;
  padding: 6px 5px;
}
.tools .tool {
  width: 30px;
  height: 30px;
}
hr {
  margin: 4px;
  border: 0;
  border-top: 1px solid var(--border);
}
.choice {
  display: flex;
  align-items: center;
  gap: 8px;
  width: 100%;
  padding: 6px 8px;
  border-radius: var(--radius);
  text-align: left;
}
.choice:hover {
  background: var(--hover);
}
.choice[aria-pressed='true'] {
  background: var(--accent-soft);
  color: var(--accent);
}
</style>
