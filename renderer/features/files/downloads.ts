import { formatLevelFile } from '@shared/formats/foothold/level-file'
import { formatProfileFile } from '@shared/formats/foothold/profile-file'
import { useDocuments } from '@renderer/project/document-store'
import { isUnsaved, useProfiles } from '@renderer/project/profile-store'
import { PROFILE_EXTENSION } from './profile-files'
import { LEVEL_EXTENSION } from './save'

interface UnsavedFile {
  name: string
  formatContent(): string
}

/** Content is formatted on the main thread, because a stopped server cannot serve the worker's script. */
export function listUnsavedFiles(): UnsavedFile[] {
  const dirtyTabs = useDocuments().tabs.filter(({ isDirty }) => isDirty)
  const profiles = useProfiles().projectProfiles.filter(isUnsaved)
  return [
    ...dirtyTabs.map(({ title, document }) => ({
      name: title + LEVEL_EXTENSION,
      formatContent: () => formatLevelFile(document.level),
    })),
    ...profiles.map(({ profile }) => ({
      name: profile.id + PROFILE_EXTENSION,
      formatContent: () => formatProfileFile(profile),
    })),
  ]
}

export function downloadFile({ name, formatContent }: UnsavedFile): void {
  const href = URL.createObjectURL(new Blob([formatContent()], { type: 'application/json' }))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  URL.revokeObjectURL(href)
}
