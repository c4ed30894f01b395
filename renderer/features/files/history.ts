import { getFileKind } from '@shared/file-kinds'
import { parseLevelFile } from '@shared/formats/foothold/level-file'
import { parseProfileFile } from '@shared/formats/foothold/profile-file'
import { decodeText } from '@shared/formats/common/source'
import { parseTextLevel } from '@shared/formats/text/text-level'
import type { Level } from '@shared/level/level'
import type { Profile } from '@shared/physics/profile'
import { host } from '@renderer/host'
import { useDocuments } from '@renderer/project/document-store'
import { useProfiles } from '@renderer/project/profile-store'
import { getFileStem } from '@renderer/project/project-store'

export type SavedVersion = { level: Level } | { profile: Profile }

export async function readSavedVersion(path: string, id: string): Promise<SavedVersion> {
  const text = decodeText(await host.readHistory({ path, id }))
  const kind = getFileKind(path)
  if (kind === 'profile') return { profile: parseProfileFile(text, getFileStem(path)) }
  return { level: kind === 'text' ? parseTextLevel(text) : parseLevelFile(text) }
}

/** Applies `version` as an unsaved, undoable edit. If `path` cannot be opened, the level opens in an untitled tab. */
export async function restoreSavedVersion(path: string, version: SavedVersion): Promise<void> {
  const label = 'Restore earlier save'
  if ('profile' in version) {
    const profiles = useProfiles()
    const projectProfile = profiles.findProjectProfile(version.profile.id)
    if (projectProfile) profiles.tuneEntry(projectProfile, version.profile, label)
    return
  }
  const documents = useDocuments()
  const tab = await documents.openLevel(path).catch(() => null)
  if (tab) tab.document.replaceLevel(version.level, label)
  else documents.activateTab(documents.addUntitledTab(version.level, `${getFileStem(path)} (restored)`, path))
}
