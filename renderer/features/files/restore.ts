import { applyLevelPatch } from '@shared/editing/level-patch'
import { formatLevelFile, parseLevelFile } from '@shared/formats/foothold/level-file'
import { formatProfileFile, parseProfileFile } from '@shared/formats/foothold/profile-file'
import type { RecoverySnapshot } from '@shared/ipc'
import { syncRestoredTabWithMap } from './linked-maps'
import { useDocuments, type Tab } from '@renderer/project/document-store'
import { isUnsaved, useProfiles } from '@renderer/project/profile-store'
import { syncTabWithDisk } from './disk-changes'
import { syncProfileWithDisk, addProfileCopy } from './profile-files'

export async function restoreLevel(snapshot: RecoverySnapshot): Promise<Tab> {
  const { path, baseHash, mapDigest, unedited, name, content, amendment } = snapshot
  const documents = useDocuments()
  const level = parseLevelFile(content)
  if (amendment) applyLevelPatch(level, amendment)
  const hasSnapshotContent = ({ document }: Tab) => formatLevelFile(document.level) === formatLevelFile(level)
  const existingTab = path !== null && documents.findTab(path)
  if (existingTab && existingTab.isDirty && hasSnapshotContent(existingTab)) return existingTab
  if (!path || (existingTab && existingTab.isDirty)) return documents.addUntitledTab(level, name, path)
  const tab = await documents.openLevel(path, { shouldActivate: false }).catch(() => null)
  if (tab && hasSnapshotContent(tab)) return tab
  tab?.document.replaceLevel(level, 'Unsaved edits')
  const restoredTab = tab ?? documents.addTab(level, { path }, { shouldActivate: false })
  if (unedited) restoredTab.document.markSaved()
  else if (!tab) restoredTab.document.markSaved(null)
  restoredTab.hash = baseHash
  await syncTabWithDisk(restoredTab)
  if (mapDigest !== undefined) await syncRestoredTabWithMap(restoredTab, mapDigest)
  return restoredTab
}

export async function restoreProfile({ name, path, baseHash, content }: RecoverySnapshot): Promise<void> {
  const profiles = useProfiles()
  const profile = parseProfileFile(content, name)
  const projectProfile = profiles.findProjectProfile(name)
  if (!projectProfile) return void profiles.insertEntry({ profile, savedProfile: null, path: null, hash: baseHash })
  if (formatProfileFile(projectProfile.profile) === content) return
  if (isUnsaved(projectProfile)) return addProfileCopy(profile, 'recovered')
  Object.assign(projectProfile, { profile, hash: baseHash })
  await syncProfileWithDisk(projectProfile.path ?? path ?? '')
}
