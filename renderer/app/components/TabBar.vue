<script setup lang="ts">
import { closeTab } from '@renderer/features/files/save'
import { useCommands } from '@renderer/workbench/command-store'
import { useDocuments, type Tab } from '@renderer/project/document-store'
import { useGame } from '@renderer/project/game-store'
import { useProfiles } from '@renderer/project/profile-store'
import { Link2, PanelLeft, PanelRight, TriangleAlert, X } from '@lucide/vue'
import { shallowRef, useTemplateRef, watch } from 'vue'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import IconButton from '@renderer/workbench/components/IconButton.vue'

const documents = useDocuments()
const profiles = useProfiles()
const gameStore = useGame()
const commands = useCommands()
const list = useTemplateRef('list')
const draggedTab = shallowRef<Tab | null>(null)

const getSelectedElement = () => list.value?.querySelector<HTMLElement>('[aria-selected=true]')
watch(
  () => documents.activeTab,
  () => {
    getSelectedElement()?.scrollIntoView({ inline: 'nearest' })
    if (list.value?.querySelector(':focus-visible')) getSelectedElement()?.focus()
  },
  { flush: 'post' },
)

function handleWheel(event: WheelEvent): void {
  list.value?.scrollBy({ left: event.deltaY })
}
</script>

<template>
  <div class="tab-bar row">
    <IconButton
      :icon="PanelLeft"
      label="Show or hide the sidebar"
      :shortcut="commands.formatShortcut('view.sidebar')"
      @click="commands.runCommand('view.sidebar')"
    />
    <CommandButton v-if="gameStore.game" id="view.game" />
    <div ref="list" class="tabs grow" role="tablist" aria-label="Open levels" @wheel.passive="handleWheel">
      <div
        v-for="(tab, index) in documents.tabs"
        :key="tab.id"
        class="tab row"
        role="tab"
        draggable="true"
        :aria-label="profiles.needsSave(tab) ? `${tab.title}, unsaved` : tab.title"
        :aria-selected="tab === documents.activeTab"
        :tabindex="tab === documents.activeTab ? 0 : -1"
        :title="tab.path ?? 'Not saved yet'"
        @mousedown.left="documents.activateTab(tab)"
        @auxclick.middle="closeTab(tab)"
        @keydown.right="commands.runCommand('view.nextTab')"
        @keydown.left="commands.runCommand('view.previousTab')"
        @dragstart="draggedTab = tab"
        @dragend="draggedTab = null"
        @dragover.prevent
        @drop="draggedTab && documents.moveTab(draggedTab, index)"
      >
        <TriangleAlert v-if="tab.diskConflict" :size="13" class="disk-conflict" />
        <Link2 v-else-if="tab.isImported" :size="13" />
        <span class="truncate">{{ tab.title }}</span>
        <button
          type="button"
          class="close"
          :class="{ dirty: profiles.needsSave(tab) }"
          tabindex="-1"
          :aria-label="`Close ${tab.title}`"
          @mousedown.stop.prevent
          @click="closeTab(tab)"
        >
          <X :size="13" />
        </button>
      </div>
    </div>
    <CommandButton id="view.palette" />
    <IconButton
      :icon="PanelRight"
      label="Show or hide the panels"
      :shortcut="commands.formatShortcut('view.dock')"
      @click="commands.runCommand('view.dock')"
    />
  </div>
</template>

<style scoped>
.tab-bar {
  flex: none;
  gap: 2px;
  height: 38px;
  padding: 0 6px;
  box-shadow: 0 -1px var(--border) inset;
}
.tabs {
  display: flex;
  align-self: end;
  margin-left: 4px;
  overflow-x: auto;
}
.tabs::-webkit-scrollbar {
  display: none;
}
.tab {
  flex: none;
  max-width: 210px;
  height: 32px;
  padding: 0 6px 0 12px;
  border: solid transparent;
  border-width: 1px 1px 0;
  border-radius: 8px 8px 0 0;
  color: var(--muted);
  cursor: pointer;
}
.tab:hover {
  color: var(--text);
}
.tab[aria-selected='true'] {
  border-color: var(--border);
  background: var(--panel);
  color: var(--text);
}
.disk-conflict {
  color: var(--warn);
}
.close {
  display: grid;
  flex: none;
  place-items: center;
  width: 18px;
  height: 18px;
  border-radius: 4px;
  color: var(--muted);
}
.close:hover {
  background: var(--hover);
}
.tab:not(:hover, [aria-selected='true']) .close svg,
.dirty:not(:hover) svg {
  visibility: hidden;
}
.dirty:not(:hover) {
  background: radial-gradient(circle, var(--accent) 3.5px, transparent 4px);
}
</style>
