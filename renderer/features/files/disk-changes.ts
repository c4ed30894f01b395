import { getErrorMessage } from '@shared/errors'
import { formatLevelFile, parseLevelFile } from '@shared/formats/foothold/level-file'
import type { Level } from '@shared/level/level'
import { watch } from 'vue'
import { host } from '@renderer/host'
import { useDocuments, type Tab } from '@renderer/project/document-store'
import { useProject } from '@renderer/project/project-store'
import { promptChoice, reportError, showToast } from '@renderer/workbench/notifications'
import { commitDraft } from '@renderer/workbench/pending-input'
import { enqueueFileOperation, readFileIfExists } from '@renderer/project/disk'
import { getGameRevision } from '@renderer/project/game-store'
import { syncProfilesWithDisk } from './profile-files'

const promptingTabs = new WeakSet<Tab>()

/**
 * Compares the file's hash with `tab.hash`. On a change, reloads an unedited `tab` and records a conflict otherwise.
 */
export function syncTabWithDisk(tab: Tab): Promise<void> {
  const documents = useDocuments()
  return enqueueFileOperation(async () => {
    const { path } = tab
    if (!path || tab.isImported || !documents.tabs.includes(tab)) return
    try {
      const file = await readFileIfExists(path)
      if (!file) tab.diskConflict = { kind: 'deleted', message: 'Its file is gone from the disk.' }
      else if (file.hash === tab.hash) tab.diskConflict = null
      else {
        const diskVersion = await useProject().readLevel(path)
        if (tab === documents.activeTab) commitDraft()
        const isEdited = tab.document.isDirty
        if (isEdited && formatLevelFile(diskVersion.level) !== formatLevelFile(tab.document.level)) {
          tab.diskConflict = { kind: 'changed', message: 'Its file changed on disk, and you have edits here too.' }
          return
        }
        documents.loadIntoTab(tab, diskVersion)
        if (!isEdited && tab === documents.activeTab)
          showToast(`Reloaded “${tab.title}” from disk. Undo brings back what you had.`)
      }
    } catch (error) {
      tab.diskConflict = { kind: 'unreadable', message: getErrorMessage(error) }
    }
  })
}

/** Opens a copy of `level`, a version of the level in `sourceTab`, in an untitled tab. */
export function openCopyInNewTab(sourceTab: Tab, level: Level, title: string): Tab {
  return useDocuments().addUntitledTab(parseLevelFile(formatLevelFile(level)), title, sourceTab.path)
}

/**
 * Prompts for the version that `tab` keeps, and opens the other in an untitled tab. Returns false if the user postpones
 * the choice or `tab` is closed.
 */
export async function resolveDiskConflict(tab: Tab): Promise<boolean> {
  if (promptingTabs.has(tab)) return false
  promptingTabs.add(tab)
  const isOpen = () => useDocuments().tabs.includes(tab)
  const abortController = new AbortController()
  const stopWatching = watch(
    () => isOpen() && tab.diskConflict?.kind === 'changed',
    () => abortController.abort(),
  )
  const answer = await promptChoice({
    title: `“${tab.title}” changed on disk`,
    message: 'You have edits here too. Whichever you choose, the other version opens in a tab of its own.',
    choices: [
      { value: 'mine', label: 'Keep my edits', variant: 'primary' },
      { value: 'theirs', label: 'Load from disk' },
    ],
    cancel: 'Later',
    signal: abortController.signal,
  })
  stopWatching()
  promptingTabs.delete(tab)
  if (!answer) return abortController.signal.aborted && isOpen()
  await enqueueFileOperation(async () => {
    if (!tab.path || tab.diskConflict?.kind !== 'changed') return
    const diskVersion = await useProject().readLevel(tab.path)
    if (answer === 'mine') {
      openCopyInNewTab(tab, diskVersion.level, `${tab.title} (from disk)`)
      tab.document.markSaved(null)
      Object.assign(tab, { hash: diskVersion.hash, diskConflict: null })
    } else {
      openCopyInNewTab(tab, tab.document.level, `${tab.title} (my edits)`)
      useDocuments().loadIntoTab(tab, diskVersion)
    }
  })
  return true
}

export function watchDiskChanges(): void {
  const documents = useDocuments()
  const project = useProject()
  host.on('fileChanged', ({ path }) => {
    const tab = documents.findTab(path)
    if (tab) void syncTabWithDisk(tab)
  })
  watch(
    () => project.files.flatMap(({ kind, path, revision }) => (kind === 'profile' ? path + revision : [])).join(),
    syncProfilesWithDisk,
  )
  watch(() => getGameRevision(project.files), syncProfilesWithDisk)
  watch(
    () => documents.activeTab?.diskConflict?.kind === 'changed' && documents.activeTab,
    (tab) => tab && resolveDiskConflict(tab).catch(reportError),
  )
}
