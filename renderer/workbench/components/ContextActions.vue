<script setup lang="ts">
import { ContextMenuContent, ContextMenuItem, ContextMenuPortal, ContextMenuRoot, ContextMenuTrigger } from 'reka-ui'

/** A context menu for the slot's single child. `actions` is keyed by label, and `false` omits an item. */
defineProps<{ actions: Record<string, (() => unknown) | false> }>()
</script>

<template>
  <ContextMenuRoot>
    <ContextMenuTrigger as-child><slot /></ContextMenuTrigger>
    <ContextMenuPortal>
      <ContextMenuContent class="menu floating" @close-auto-focus.prevent>
        <template v-for="(runAction, label) in actions" :key="label">
          <ContextMenuItem v-if="runAction" class="list-row" @select="runAction">{{ label }}</ContextMenuItem>
        </template>
      </ContextMenuContent>
    </ContextMenuPortal>
  </ContextMenuRoot>
</template>
