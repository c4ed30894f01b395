<script setup lang="ts">
import { useSettings } from '@renderer/workbench/settings-store'
import { getUiItems } from '@renderer/workbench/ui-registry'
import { TabsContent, TabsList, TabsRoot, TabsTrigger } from 'reka-ui'
import { computed } from 'vue'

const MAX_BADGE_COUNT = 99

const panels = getUiItems('panels')
const settings = useSettings()
const activePanelId = computed({
  get: () => (panels.find(({ id }) => id === settings.activePanelId) ?? panels.at(0))?.id ?? '',
  set: settings.showPanel,
})
const panelsWithTabs = computed(() =>
  panels.filter(({ id, isRelevant }) => id === activePanelId.value || (isRelevant?.() ?? true)),
)
</script>

<template>
  <TabsRoot v-model="activePanelId" as="aside" class="dock" aria-label="Panels">
    <TabsList class="dock-tabs" aria-label="Panels">
      <TabsTrigger v-for="panel in panelsWithTabs" :key="panel.id" :value="panel.id" class="dock-tab">
        <span class="truncate">{{ panel.title }}</span>
        <span v-if="panel.getBadgeCount?.()" class="count">{{ Math.min(MAX_BADGE_COUNT, panel.getBadgeCount()) }}</span>
      </TabsTrigger>
    </TabsList>
    <TabsContent v-for="panel in panels" :key="panel.id" :value="panel.id" class="dock-panel" tabindex="-1">
      <component :is="panel.component" />
    </TabsContent>
  </TabsRoot>
</template>

<style scoped>
.dock {
  display: flex;
  flex: none;
  flex-direction: column;
  background: var(--panel);
}
.dock-tabs {
  display: flex;
  flex: none;
  height: 38px;
  padding: 0 4px;
  box-shadow: 0 -1px var(--border) inset;
}
.dock-tab {
  display: flex;
  flex: auto;
  align-items: center;
  justify-content: center;
  gap: 5px;
  min-width: 0;
  padding: 0 3px;
  color: var(--muted);
  font-weight: 500;
}
.dock-tab:hover {
  color: var(--text);
}
.dock-tab[data-state='active'] {
  color: var(--text);
  box-shadow: 0 -2px var(--accent) inset;
}
.count {
  flex: none;
  min-width: 15px;
  padding: 0 4px;
  border-radius: 8px;
  background: var(--danger);
  color: var(--on-accent);
  font-size: 10px;
  font-weight: 700;
}
.dock-panel {
  flex: 1;
  min-height: 0;
  overflow: hidden auto;
}
</style>
