<script setup lang="ts">
import { getFullLabel, MENUS, type Command } from '@renderer/workbench/command'
import { useCommands } from '@renderer/workbench/command-store'
import { useDocuments } from '@renderer/project/document-store'
import { useProject } from '@renderer/project/project-store'
import { usePersistedSetting } from '@renderer/workbench/settings-store'
import { closeDialog } from '@renderer/workbench/dialogs'
import { searchItems } from '@renderer/workbench/fuzzy-search'
import { Check, Map as MapIcon, Search } from '@lucide/vue'
import { DialogContent, DialogOverlay, DialogPortal, DialogRoot, DialogTitle, VisuallyHidden } from 'reka-ui'
import { computed, ref, watch, type Component } from 'vue'
import InputField from '@renderer/workbench/components/InputField.vue'

interface PaletteEntry {
  id: string
  label: string
  group: string
  icon?: Component
  shortcut?: string
  run(): unknown
}

const MAX_LEVEL_ENTRIES = 60
const MAX_RECENT_IDS = 6
/** Greater than any command's `order`, so that commands sort by menu first. */
const MENU_SORT_WEIGHT = 10_000
const commands = useCommands()
const recentIds = usePersistedSetting<string[]>('palette.lately', [])
const query = ref('')
const selectedIndex = ref(0)

const LEVEL_GROUP = 'Go to level'

function getSortKey({ menu, order = 0 }: Command): number {
  const menuIndex = menu ? MENUS.findIndex((name) => menu.startsWith(name)) : MENUS.length
  return menuIndex * MENU_SORT_WEIGHT + order
}

const entries: PaletteEntry[] = [
  ...useProject().levels.map(({ path, name }) => ({
    id: path,
    label: name,
    group: LEVEL_GROUP,
    icon: MapIcon,
    run: () => useDocuments().openLevel(path),
  })),
  ...commands.allCommands
    .filter((command) => command.id !== 'view.palette' && commands.isEnabled(command))
    .sort((a, b) => getSortKey(a) - getSortKey(b))
    .map((command) => ({
      id: command.id,
      label: getFullLabel(command),
      group: command.menu?.split('/')[0] ?? '',
      icon: command.isChecked?.() ? Check : command.icon,
      shortcut: commands.formatShortcut(command.id),
      run: () => commands.runCommand(command.id),
    })),
].sort((a, b) => recentIds.value.indexOf(b.id) - recentIds.value.indexOf(a.id))

const matchingEntries = computed(() => {
  const matches = searchItems(entries, query.value, ({ label, group }) => `${label} ${group}`)
  let levelCount = 0
  return matches.filter(({ group }) => group !== LEVEL_GROUP || levelCount++ < MAX_LEVEL_ENTRIES)
})
watch(query, () => (selectedIndex.value = 0))

function moveSelection(offset: number): void {
  selectedIndex.value =
    (selectedIndex.value + offset + matchingEntries.value.length) % (matchingEntries.value.length || 1)
  document.getElementById(`palette-${selectedIndex.value}`)?.scrollIntoView({ block: 'nearest' })
}

function runEntry(entry: PaletteEntry | undefined): unknown {
  if (!entry) return
  recentIds.value = [...recentIds.value.filter((id) => id !== entry.id), entry.id].slice(-MAX_RECENT_IDS)
  closeDialog()
  return entry.run()
}
</script>

<template>
  <DialogRoot open @update:open="closeDialog">
    <DialogPortal>
      <DialogOverlay class="dialog-backdrop">
        <DialogContent class="palette floating" :aria-describedby="undefined">
          <VisuallyHidden><DialogTitle>Command palette</DialogTitle></VisuallyHidden>
          <label class="palette-query row">
            <Search :size="16" class="muted" />
            <InputField
              v-model="query"
              live
              :parse="String"
              class="grow"
              role="combobox"
              label="Find a command or level"
              aria-controls="palette-list"
              aria-expanded="true"
              placeholder="Find a command or level"
              :aria-activedescendant="`palette-${selectedIndex}`"
              @keydown.down.prevent="moveSelection(1)"
              @keydown.up.prevent="moveSelection(-1)"
              @keydown.enter.prevent="runEntry(matchingEntries[selectedIndex])"
            />
          </label>
          <ul id="palette-list" role="listbox" aria-label="Commands and levels">
            <li
              v-for="(entry, index) in matchingEntries"
              :id="`palette-${index}`"
              :key="entry.id"
              class="list-row"
              role="option"
              :aria-selected="index === selectedIndex"
              @click="runEntry(entry)"
            >
              <span class="palette-icon row muted"><component :is="entry.icon" v-if="entry.icon" :size="15" /></span>
              <span class="truncate">{{ entry.label }}</span>
              <span class="grow truncate muted">{{ entry.group }}</span>
              <kbd v-if="entry.shortcut">{{ entry.shortcut }}</kbd>
            </li>
            <li v-if="!matchingEntries.length" class="list-row muted">Nothing matches.</li>
          </ul>
        </DialogContent>
      </DialogOverlay>
    </DialogPortal>
  </DialogRoot>
</template>

<style>
.palette {
  align-self: start;
  width: 560px;
  margin-top: 12vh;
}
.palette-query.row {
  gap: 10px;
  padding: 0 14px;
  border-bottom: 1px solid var(--border);
}
.palette input {
  height: 46px;
  border: 0;
  outline: none;
  background: none;
  font-size: 14px;
}
.palette ul {
  max-height: min(396px, 60vh);
  padding: 6px;
  overflow-y: auto;
}
.palette .list-row {
  height: 32px;
}
.palette-icon {
  flex: 0 0 18px;
}
</style>
