import { InputError, getErrorMessage } from '@shared/errors'
import { getFileKind } from '@shared/file-kinds'
import { listExportLosses } from '@shared/formats/write'
import { rebaseLevelPaths } from '@shared/level/image-paths'
import type { Level } from '@shared/level/level'
import { basename, dirname, join } from 'pathe'
import { host } from '@renderer/host'
import { interceptOfflineSave } from '@renderer/host/connection'
import { recheckLink } from './linked-maps'
import { useDocuments, type Tab } from '@renderer/project/document-store'
import { useGame } from '@renderer/project/game-store'
import { isUnsaved, useProfiles, type ProjectProfile } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'
import { promptChoice, promptConfirmation, reportError, showToast } from '@renderer/workbench/notifications'
import { enqueueFileOperation } from '@renderer/project/disk'
import { withProgress } from '@renderer/workbench/progress'
import { syncTabWithDisk, openCopyInNewTab, resolveDiskConflict } from './disk-changes'
import { encodeLevel } from './encode'
import { saveProfile, saveProfileCopy } from './profile-files'
import { commitAndBlurField } from '@renderer/workbench/pending-input'
import { flushSnapshots } from './recovery'
import { openPaths } from './session'

export const LEVEL_EXTENSION = '.level.json'

const SAVE_FILTERS = [
  { name: 'Foothold level', extensions: ['json'] },
  { name: 'Text level', extensions: ['txt'] },
]

/** The losses that the user has accepted for each tab's text file, joined with commas. */
const acceptedLosses = new WeakMap<Tab, string>()

const isTextLevelPath = (path: string) => getFileKind(path) === 'text'

function encodeForPath(level: Level, path: string): Promise<string> {
  const playerOverrides = useGame().getPlayerOverrides(level)
  return encodeLevel({ ...level, playerOverrides }, isTextLevelPath(path) ? 'text' : 'level')
}

async function confirmLossySave(tab: Tab, path: string): Promise<'write' | 'elsewhere' | null> {
  const losses = listExportLosses(tab.document.level, path, tab.files[0])
  if (!losses.length || acceptedLosses.get(tab) === losses.join()) return 'write'
  const answer = await promptChoice({
    title: 'A text level cannot hold all of this',
    message: `Saving as ${basename(path)} leaves out:`,
    details: losses,
    choices: [
      { value: 'elsewhere', label: 'Save as a Foothold level…', variant: 'primary' },
      { value: 'write', label: 'Save as text anyway' },
    ],
  })
  if (answer === 'write') acceptedLosses.set(tab, losses.join())
  return answer
}

/** Returns false if the file's hash differs from `tab.hash`. */
async function writeToCurrentPath(tab: Tab): Promise<boolean> {
  const { document, path } = tab
  if (!path) return false
  document.commitGesture()
  const { version } = document
  const { status, hash } = await host.saveFile({
    path,
    content: await encodeForPath(document.level, path),
    baseHash: tab.hash,
    snapshot: tab.id,
  })
  if (status === 'conflict') return false
  Object.assign(tab, { hash, diskConflict: null })
  document.markSaved(version)
  return true
}

async function writeToNewPath(tab: Tab, path: string, overwrite: boolean): Promise<true> {
  const documents = useDocuments()
  const { document } = tab
  const previousPath = tab.path ?? join(useProject().root ?? dirname(path), basename(path))
  const getRelocatedLevel = () => rebaseLevelPaths(document.level, previousPath, path)
  document.commitGesture()
  const { version } = document
  const { status, hash } = await host.saveFile({
    path,
    content: await encodeForPath(getRelocatedLevel(), path),
    baseHash: null,
    overwrite,
    snapshot: tab.id,
  })
  if (status === 'conflict') throw new InputError('it already exists', { file: path })

  const replacedTab = documents.findTab(path)
  if (replacedTab && replacedTab !== tab) {
    if (replacedTab.isDirty)
      openCopyInNewTab(replacedTab, replacedTab.document.level, `${replacedTab.title} (my edits)`)
    documents.removeTab(replacedTab)
  }
  const origin = { path, hash, isImported: false, diskConflict: null }
  if (dirname(previousPath) === dirname(path) || (!document.level.art.tilesets.length && !document.level.link)) {
    Object.assign(tab, origin)
    document.markSaved(version)
    return true
  }
  // The undo history has image paths relative to the old directory, so open a new tab with an empty history.
  const newTab = documents.addTab(getRelocatedLevel(), { ...origin, files: tab.files })
  if (document.version !== version) newTab.document.markSaved(null)
  documents.moveTab(newTab, documents.tabs.indexOf(tab))
  documents.removeTab(tab)
  return true
}

async function saveTabProfile(tab: Tab, directory: string): Promise<void> {
  const projectProfile = useProfiles().findProjectProfile(tab.document.level.profile)
  if (projectProfile)
    await saveProfile(projectProfile, useProject().root ?? directory).catch((error: unknown) =>
      reportProfileSaveError(projectProfile, error),
    )
}

/** A failed profile save does not prevent the level from being saved. */
function reportProfileSaveError(projectProfile: ProjectProfile, error: unknown): void {
  showToast(`The profile was not saved, and its tuning is still here. ${getErrorMessage(error)}`, {
    kind: 'error',
    action: { label: 'Save a copy…', run: () => saveProfileCopy(projectProfile).catch(reportError) },
  })
}

/** Saves the level's profile before calling `write`, so that no level file references a missing profile. */
async function trySave(tab: Tab, path: string, write: () => Promise<boolean>): Promise<boolean> {
  const answer = await confirmLossySave(tab, path)
  if (answer !== 'write') return answer !== null && saveTabAs(tab)
  await saveTabProfile(tab, dirname(path))
  try {
    if (await withProgress(() => enqueueFileOperation(write))) {
      // The next periodic flush reports any failure.
      flushSnapshots().catch(() => {})
      recheckLink(tab).catch(reportError)
      return true
    }
    await syncTabWithDisk(tab)
    if (tab.diskConflict?.kind === 'changed') return (await resolveDiskConflict(tab)) && saveTab(tab)
    if (tab.diskConflict?.kind !== 'unreadable') return saveTab(tab)
    throw new InputError(tab.diskConflict.message)
  } catch (error) {
    const message = `${getErrorMessage(error)}\n\nYour edits are still here, and the file on disk is as it was.`
    const title = `“${tab.title}” was not saved`
    const shouldSaveAs = await promptConfirmation({ title, message, action: 'Save as…' })
    return shouldSaveAs && saveTabAs(tab)
  }
}

/** Resolves to whether the level was saved, as does `saveTabAs`. */
export async function saveTab(tab: Tab): Promise<boolean> {
  commitAndBlurField()
  if (await interceptOfflineSave()) return false
  if (!tab.path || tab.isImported) return saveTabAs(tab)
  // A linked level changes without edits, and its file is the fallback when the map is unreadable, so always write it.
  if (tab.isDirty || tab.document.level.link) return trySave(tab, tab.path, () => writeToCurrentPath(tab))
  await saveTabProfile(tab, dirname(tab.path))
  return true
}

export async function saveTabAs(tab: Tab): Promise<boolean> {
  commitAndBlurField()
  if (await interceptOfflineSave()) return false
  const { root } = useProject()
  const suggestedPath = join(tab.path ? dirname(tab.path) : (root ?? ''), tab.title + LEVEL_EXTENSION)
  const pickedPath = await host.pickSavePath({ suggested: suggestedPath, filters: SAVE_FILTERS })
  if (!pickedPath) return false
  const hasLevelExtension = isTextLevelPath(pickedPath) || getFileKind(pickedPath) === 'level'
  const path = hasLevelExtension ? pickedPath : pickedPath.replace(/(\.json)?$/i, LEVEL_EXTENSION)
  if (!(await trySave(tab, path, () => writeToNewPath(tab, path, hasLevelExtension)))) return false
  if (!root) await openPaths({ project: dirname(path), files: [path] })
  else if (!path.startsWith(`${root}/`) && useProfiles().findProjectProfile(tab.document.level.profile))
    showToast('The level is now outside the project, but its profile is still in it.', { kind: 'warning' })
  return true
}

export async function saveAllDocuments(): Promise<void> {
  commitAndBlurField()
  if (await interceptOfflineSave()) return
  const documents = useDocuments()
  const { root } = useProject()
  if (root)
    for (const projectProfile of useProfiles().projectProfiles.filter(isUnsaved))
      await saveProfile(projectProfile, root).catch((error: unknown) => reportProfileSaveError(projectProfile, error))
  for (const tab of documents.tabs.filter(({ isDirty }) => isDirty)) {
    if (!tab.path || tab.isImported) documents.activateTab(tab)
    if (!(await saveTab(tab))) return
  }
}

export async function closeTab(tab: Tab): Promise<boolean> {
  commitAndBlurField()
  const documents = useDocuments()
  if (tab.isDirty) {
    documents.activateTab(tab)
    const answer = await promptChoice({
      title: `Save “${tab.title}” before closing it?`,
      choices: [
        { value: 'save', label: 'Save', variant: 'primary' },
        { value: 'discard', label: 'Discard edits' },
      ],
    })
    if (!answer || (answer === 'save' && !(await saveTab(tab)))) return false
  }
  documents.removeTab(tab)
  return true
}
