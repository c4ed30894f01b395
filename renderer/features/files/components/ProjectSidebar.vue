<script setup lang="ts">
import { duplicateLevel, renameLevel, trashLevel } from '../manage-levels'
import { host } from '@renderer/host'
import { useProject, type ProjectLevel } from '@renderer/project/project-store'
import { activeDialog } from '@renderer/workbench/dialogs'
import { searchItems } from '@renderer/workbench/fuzzy-search'
import { dirname, relative } from 'pathe'
import { computed, ref, shallowRef, watch } from 'vue'
import CommandButton from '@renderer/workbench/components/CommandButton.vue'
import ContextActions from '@renderer/workbench/components/ContextActions.vue'
import EmptyState from '@renderer/workbench/components/EmptyState.vue'
import TextField from '@renderer/workbench/components/TextField.vue'
import SidebarLevel from './SidebarLevel.vue'
import SidebarProfiles from './SidebarProfiles.vue'

/** The filter field is shown when the project has more levels than this. */
const FILTER_THRESHOLD = 12
const PAGE_SIZE = 250

const project = useProject()
const query = ref('')
const visibleCount = ref(PAGE_SIZE)
watch(
  () => project.root,
  () => (query.value = ''),
)

const getRelativePath = (path: string) => relative(project.root ?? '', path)
/** The path and revision of each file that was read and is not a level, such as most Godot scenes. */
const nonLevelKeys = ref(new Set<string>())
const levels = computed(() => project.levels.filter(({ path, revision }) => !nonLevelKeys.value.has(path + revision)))
const matchingLevels = computed(() => searchItems(levels.value, query.value, ({ path }) => getRelativePath(path)))
const directoryGroups = computed(() => {
  const filesByDirectory = new Map<string, ProjectLevel[]>([['', []]])
  for (const file of matchingLevels.value.slice(0, visibleCount.value)) {
    const directory = getRelativePath(dirname(file.path))
    filesByDirectory.set(directory, [...(filesByDirectory.get(directory) ?? []), file])
  }
  return filesByDirectory
})

/** Each list shares one context menu, because creating one per row is slow. */
const contextMenuTarget = shallowRef<ProjectLevel | null>(null)

function getContextActions({ path, kind }: ProjectLevel) {
  const isNativeFormat = kind !== 'map'
  return {
    'Rename…': isNativeFormat && (() => renameLevel(path)),
    Duplicate: isNativeFormat && (() => duplicateLevel(path)),
    'Earlier saves…': isNativeFormat && (() => (activeDialog.value = { name: 'history', path })),
    'Show in file manager': host.isDesktop && (() => host.revealFile({ path })),
    'Move to trash…': () => trashLevel(path),
  }
}

function moveFocus(event: KeyboardEvent, offset: number): void {
  const rows = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('.list-row')]
  rows[rows.indexOf(event.target as HTMLElement) + offset]?.focus()
}
</script>

<template>
  <nav
    class="sidebar"
    aria-label="Project"
    @keydown.down.prevent="moveFocus($event, 1)"
    @keydown.up.prevent="moveFocus($event, -1)"
  >
    <header class="row">
      <h1 class="grow truncate" :title="project.root ?? ''">{{ project.name }}</h1>
      <CommandButton id="file.openProject" />
      <CommandButton id="file.new" />
    </header>
    <TextField
      v-if="project.levels.length > FILTER_THRESHOLD || query"
      v-model="query"
      live
      class="filter"
      label="Filter levels"
      placeholder="Filter"
    />
    <div class="levels">
      <template v-for="[directory, files] in directoryGroups" :key="directory">
        <h2 v-if="directory" class="caption truncate" :title="directory">{{ directory }}</h2>
        <ContextActions :actions="contextMenuTarget ? getContextActions(contextMenuTarget) : {}">
          <ul :aria-label="directory || 'Levels'" @contextmenu.self.prevent>
            <li
              v-for="file in files"
              :key="file.path"
              @contextmenu="contextMenuTarget = file"
              @keydown.f2.prevent="file.kind !== 'map' && renameLevel(file.path)"
              @keydown.delete.prevent="trashLevel(file.path)"
            >
              <SidebarLevel :file="file" @not-a-level="nonLevelKeys.add(file.path + file.revision)" />
            </li>
          </ul>
        </ContextActions>
      </template>
      <button
        v-if="matchingLevels.length > visibleCount"
        type="button"
        class="list-row muted"
        @click="visibleCount += PAGE_SIZE"
      >
        Show more
      </button>
      <EmptyState v-if="!matchingLevels.length" :title="query ? 'Nothing matches' : 'No levels yet'" />
    </div>
    <SidebarProfiles />
  </nav>
</template>

<style scoped>
.sidebar {
  display: flex;
  flex: none;
  flex-direction: column;
  background: var(--panel);
}
header {
  flex: none;
  gap: 0;
  height: 38px;
  padding: 0 6px 0 12px;
  border-bottom: 1px solid var(--border);
}
h1 {
  font-size: 13px;
  font-weight: 600;
}
h2 {
  padding: 10px 6px 4px;
}
.filter {
  flex: none;
  margin: 8px 8px 0;
}
.levels {
  flex: 1;
  min-height: 0;
  padding: 6px;
  overflow-y: auto;
}
</style>
