<script setup lang="ts">
import { useCommands } from '../command-store'
import { computed } from 'vue'
import BaseButton from './BaseButton.vue'
import IconButton from './IconButton.vue'

const props = defineProps<{ id: string; showLabel?: boolean; variant?: 'primary' | 'danger' | 'ghost' }>()
const commands = useCommands()
const command = computed(() => commands.findCommand(props.id))
const shortcut = computed(() => commands.formatShortcut(props.id))
</script>

<template>
  <IconButton
    v-if="command?.icon && !showLabel"
    :icon="command.icon"
    :label="command.label"
    :shortcut="shortcut"
    :active="command.isChecked?.()"
    :disabled="!commands.isEnabled(command)"
    @click="commands.runCommand(id)"
  />
  <BaseButton
    v-else-if="command"
    :icon="command.icon"
    :variant="variant"
    :title="shortcut ? `${command.label} (${shortcut})` : undefined"
    :aria-pressed="command.isChecked?.()"
    :disabled="!commands.isEnabled(command)"
    @mousedown.prevent
    @click="commands.runCommand(id)"
  >
    <slot>{{ command.label }}</slot>
  </BaseButton>
</template>
