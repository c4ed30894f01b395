<script setup lang="ts">
import { useCommands } from '@renderer/workbench/command-store'
import type { HostMenuItem } from '@shared/ipc'
import { Check, ChevronRight } from '@lucide/vue'
import { MenubarItem, MenubarPortal, MenubarSeparator, MenubarSub, MenubarSubContent, MenubarSubTrigger } from 'reka-ui'

defineProps<{ items: HostMenuItem[] }>()
const commands = useCommands()
</script>

<template>
  <template v-for="(item, index) in items" :key="index">
    <MenubarSub v-if="item.submenu">
      <MenubarSubTrigger class="list-row">
        <span class="grow indented">{{ item.label }}</span>
        <ChevronRight :size="14" />
      </MenubarSubTrigger>
      <MenubarPortal>
        <MenubarSubContent class="menu floating"><MenuItems :items="item.submenu" /></MenubarSubContent>
      </MenubarPortal>
    </MenubarSub>
    <MenubarItem v-else-if="item.id" class="list-row" :disabled="!item.enabled" @select="commands.runCommand(item.id)">
      <Check v-if="item.checked" :size="14" aria-label="On" />
      <span class="grow" :class="{ indented: !item.checked }">{{ item.label }}</span>
      <span class="muted shortcut">{{ commands.formatShortcut(item.id) }}</span>
    </MenubarItem>
    <MenubarSeparator v-else />
  </template>
</template>

<style scoped>
.indented {
  margin-left: 22px;
}
.shortcut {
  margin-left: 20px;
}
</style>
