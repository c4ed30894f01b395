<script setup lang="ts">
import { buildMenus } from '@renderer/workbench/menus'
import { MenubarContent, MenubarMenu, MenubarPortal, MenubarRoot, MenubarTrigger } from 'reka-ui'
import { computed } from 'vue'
import MenuItems from './MenuItems.vue'

const menus = computed(buildMenus)
</script>

<template>
  <MenubarRoot class="menubar row" aria-label="Menu">
    <MenubarMenu v-for="menu in menus" :key="menu.label">
      <MenubarTrigger class="list-row">{{ menu.label }}</MenubarTrigger>
      <MenubarPortal>
        <MenubarContent class="menu floating" align="start" :side-offset="3" @close-auto-focus.prevent>
          <MenuItems :items="menu.submenu ?? []" />
        </MenubarContent>
      </MenubarPortal>
    </MenubarMenu>
  </MenubarRoot>
</template>

<style scoped>
.menubar {
  flex: none;
  gap: 0;
  padding: 2px 6px;
  border-bottom: 1px solid var(--border);
}
.menubar .list-row {
  width: auto;
  min-height: 24px;
}
</style>
