import { getFileKind } from '@shared/file-kinds'
import { join, relative } from 'pathe'
import { addLevel } from '@renderer/features/files/manage-levels'
import { host } from '@renderer/host'
import { useDocuments } from '@renderer/project/document-store'
import { getFileStem, useProject } from '@renderer/project/project-store'
import { withProgress } from '@renderer/workbench/progress'
import { createLinkedLevel } from '@shared/formats/linked-map'
import { getMapPath } from '@renderer/features/files/linked-maps'
import { importTarget } from './target'

export function openImportDialog(): void {
  const tab = useDocuments().activeTab
  const path = getMapPath(tab)
  if (path) importTarget.value = { path, level: tab?.document.level.link?.level }
}

/** Opens the map at `path`. For a map outside the project, creates a linked level file that `check` can read. */
export async function openMap(path: string): Promise<void> {
  const project = useProject()
  const { root } = project
  if (!root || !relative(root, path).startsWith('../')) return void (await useDocuments().openLevel(path))
  const { level, isImported } = await withProgress(() => project.readLevel(path))
  if (!isImported) return void (await useDocuments().openLevel(path))
  await addLevel(getFileStem(path), createLinkedLevel(level, path, join(root, 'new.level.json')))
}

export async function importMap(): Promise<void> {
  const path = await host.pickFile({ kind: 'openable', title: 'Import a map' })
  if (!path) return
  // A text file with a custom legend may fail to parse until the dialog has assigned roles to its characters.
  if (getFileKind(path) === 'text') return void (importTarget.value = { path })
  await openMap(path)
  openImportDialog()
}
