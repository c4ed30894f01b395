import { LevelDocument, type LevelChange } from '@shared/editing/document'
import type { Entity } from '@shared/level/entities'
import { findEntityType } from '@shared/level/entity-types'
import { rebaseLevelPaths } from '@shared/level/image-paths'
import type { Level } from '@shared/level/level'
import { defineStore } from 'pinia'
import { computed, markRaw, ref, shallowReactive, shallowRef, watch } from 'vue'
import { reportError } from '@renderer/workbench/notifications'
import { withProgress } from '@renderer/workbench/progress'
import { commitAndBlurField } from '@renderer/workbench/pending-input'
import { getFileStem, useProject, type LevelFromDisk } from './project-store'

/** The source of a tab's level. */
export interface TabOrigin extends Omit<LevelFromDisk, 'level' | 'hash'> {
  /** Null for an untitled level. */
  path: string | null
  /** The hash of the file content that the edits are based on. */
  hash: string | null
  /** The title of an untitled tab, if it differs from the level's name. */
  untitledName?: string
}

/** How the file on disk differs from the content that the tab loaded. */
export interface DiskConflict {
  kind: 'changed' | 'deleted' | 'unreadable'
  message: string
}

/** Shallowly reactive. `document` is not reactive: depend on `revision` instead. */
export interface Tab extends TabOrigin {
  readonly id: string
  readonly document: LevelDocument
  readonly title: string
  /** True if closing the tab would lose data. */
  readonly isDirty: boolean
  revision: number
  diskConflict: DiskConflict | null
}

const getDefaultTitle = ({ name }: Level) => name || 'Untitled'

export const useDocuments = defineStore('documents', () => {
  const project = useProject()
  const tabs = shallowRef<Tab[]>([])
  const activeTab = shallowRef<Tab | null>(null)
  const activeDocument = computed(() => activeTab.value?.document ?? null)
  /** Incremented when the active level changes, or another tab becomes active. */
  const revision = ref(0)

  const findTab = (path: string) => tabs.value.find((tab) => tab.path === path)

  function activateTab(tab: Tab | null): void {
    if (tab === activeTab.value) return
    commitAndBlurField()
    activeDocument.value?.commitGesture()
    activeTab.value = tab
    revision.value++
  }

  /** Opens `level` in a new tab, which is untitled unless `origin.path` is set. */
  function addTab(level: Level, origin: Partial<TabOrigin> = {}, { shouldActivate = true } = {}): Tab {
    const document = markRaw(new LevelDocument(level))
    document.setEntityTypes(project.entityTypes)
    const changeCount = ref(0)
    const title = computed(() => {
      void changeCount.value
      return tab.path ? getFileStem(tab.path) : (origin.untitledName ?? getDefaultTitle(level))
    })
    const isDirty = computed(() => {
      void changeCount.value
      return document.isDirty || !tab.path || tab.diskConflict !== null
    })
    const tab: Tab = shallowReactive({
      id: crypto.randomUUID(),
      document,
      path: null,
      hash: null,
      isImported: false,
      notes: [],
      files: [],
      diskConflict: null,
      revision: 0,
      ...origin,
      get title() {
        return title.value
      },
      get isDirty() {
        return isDirty.value
      },
    })
    document.onChange(() => {
      tab.revision = ++changeCount.value
      if (tab === activeTab.value) revision.value++
    })
    tabs.value = [...tabs.value, tab]
    if (shouldActivate) activateTab(tab)
    return tab
  }

  /**
   * Opens `level` in an untitled tab called `title`, without activating it. Its image and link paths are relative to
   * `sourcePath`, and are converted to the project's directory, which an untitled level's are relative to.
   */
  function addUntitledTab(level: Level, title: string, sourcePath: string | null): Tab {
    const rebasedLevel = sourcePath ? rebaseLevelPaths(level, sourcePath, project.settingsPath) : level
    const untitledName = title === getDefaultTitle(level) ? undefined : title
    return addTab(rebasedLevel, { untitledName }, { shouldActivate: false })
  }

  async function openLevel(path: string, { shouldActivate = true } = {}): Promise<Tab> {
    let tab = findTab(path)
    if (!tab) {
      const { level, ...origin } = await withProgress(() => project.readLevel(path))
      tab = findTab(path) ?? addTab(level, { ...origin, path }, { shouldActivate: false })
    }
    if (shouldActivate) activateTab(tab)
    return tab
  }

  /** Replaces the level and origin of `tab` as one undo step, and marks it as saved. */
  function loadIntoTab(tab: Tab, { level, ...origin }: LevelFromDisk, label = 'Reload'): void {
    tab.document.replaceLevel(level, label)
    Object.assign(tab, origin, { diskConflict: null })
    tab.document.markSaved()
  }

  async function reloadTab(tab: Tab): Promise<void> {
    if (tab.path) loadIntoTab(tab, await withProgress(() => project.readLevel(tab.path!)))
  }

  /** Removes `tab` without confirmation. `closeTab` prompts for unsaved changes. */
  function removeTab(tab: Tab): void {
    const index = tabs.value.indexOf(tab)
    tabs.value = tabs.value.filter((other) => other !== tab)
    if (tab === activeTab.value) activateTab(tabs.value[index] ?? tabs.value.at(-1) ?? null)
  }

  function moveTab(tab: Tab, index: number): void {
    const otherTabs = tabs.value.filter((other) => other !== tab)
    tabs.value = [...otherTabs.slice(0, index), tab, ...otherTabs.slice(index)]
  }

  watch(
    () => project.entityTypes,
    (types, previousTypes) => {
      for (const tab of tabs.value) {
        tab.document.setEntityTypes(types)
        // Without its type, an entity has the role in the file, which may be older than the one in the document.
        const hasLostType = (entity: Entity) => findEntityType(previousTypes, entity) && !findEntityType(types, entity)
        if (!tab.isDirty && tab.document.level.entities.some(hasLostType)) reloadTab(tab).catch(reportError)
      }
    },
  )

  return {
    tabs,
    activeTab,
    activeDocument,
    revision,
    findTab,
    activateTab,
    addTab,
    addUntitledTab,
    openLevel,
    loadIntoTab,
    reloadTab,
    removeTab,
    moveTab,
  }
})

/** Calls `listener` on each change to the active document, until the calling effect scope is disposed. */
export function onEdit(listener: (change: LevelChange, document: LevelDocument) => void): void {
  const documents = useDocuments()
  watch(
    () => documents.activeDocument,
    (document, _, onCleanup) => document && onCleanup(document.onChange((change) => listener(change, document))),
    { immediate: true, flush: 'sync' },
  )
}
