import { splitFileName } from '@shared/file-kinds'
import { formatLevelFile } from '@shared/formats/foothold/level-file'
import { Cell } from '@shared/level/cells'
import { createLevel, type Level } from '@shared/level/level'
import { basename, dirname, join } from 'pathe'
import { host } from '@renderer/host'
import { moveRules } from './import-rules'
import { useDocuments } from '@renderer/project/document-store'
import { getFileStem, useProject } from '@renderer/project/project-store'
import { promptConfirmation, promptText } from '@renderer/workbench/notifications'
import { enqueueFileOperation } from '@renderer/project/disk'
import { openCopyInNewTab } from './disk-changes'
import { flushSnapshots } from './recovery'
import { LEVEL_EXTENSION } from './save'

const MAX_STEM_LENGTH = 120

/**
 * Returns an error message if `stem + extension` is invalid or in use in `directory`, else null. `currentPath` is the
 * file being renamed.
 */
export function validateFileName(
  stem: string,
  extension: string,
  directory: string | null,
  currentPath?: string | null,
): string | null {
  if (/^\.|[/\\:*?"<>|]/.test(stem)) return 'A name cannot start with a dot, or hold any of / \\ : * ? " < > |'
  if (stem.length > MAX_STEM_LENGTH) return 'That name is too long.'
  const targetPath = join(directory ?? '', stem + extension).toLowerCase()
  const isTaken = useProject().files.some(({ path }) => path !== currentPath && path.toLowerCase() === targetPath)
  return isTaken ? 'That name is taken.' : null
}

/** Creates a playable level: a floor with a start and a goal on it. */
export function createStarterLevel(width: number, height: number, profile: string): Level {
  const level = createLevel(width, height, { profile })
  const y = height - 3
  level.cells.fill(Cell.solid, (y + 1) * width)
  level.entities = [
    { kind: 'start', x: 2, y },
    { kind: 'goal', x: width - 3, y },
  ]
  return level
}

/** Creates and opens a level file. Without an open project, opens an untitled tab instead. */
export async function addLevel(name: string, level: Level): Promise<void> {
  const { root } = useProject()
  const documents = useDocuments()
  if (!root) return void documents.addTab({ ...level, name })
  const { path } = await host.createFile({
    directory: root,
    name: name + LEVEL_EXTENSION,
    content: formatLevelFile(level),
  })
  await documents.openLevel(path)
}

export async function renameLevel(path: string): Promise<void> {
  const { stem, extension } = splitFileName(basename(path))
  const validate = (text: string) => validateFileName(text, extension, dirname(path), path)
  const name = await promptText({ title: 'Rename level', label: 'Name', value: stem, action: 'Rename', validate })
  if (!name || name === stem) return
  await enqueueFileOperation(async () => {
    const renamedPath = await host.renameFile({ path, name: name + extension })
    const tab = useDocuments().findTab(path)
    if (tab) tab.path = renamedPath
    // A snapshot written during the rename has the old path. The next periodic flush reports any failure.
    flushSnapshots().catch(() => {})
    await moveRules(path, renamedPath)
  })
}

/** The copy includes the unsaved edits of an open tab. */
export async function duplicateLevel(path: string): Promise<void> {
  const documents = useDocuments()
  const original = documents.findTab(path)
  if (original?.diskConflict)
    return documents.activateTab(openCopyInNewTab(original, original.document.level, `${original.title} copy`))
  const copy = await documents.openLevel((await host.copyFile({ path })).path)
  if (original?.isDirty) copy.document.replaceLevel(structuredClone(original.document.level), 'Unsaved edits')
}

export async function trashLevel(path: string): Promise<void> {
  const documents = useDocuments()
  const tab = documents.findTab(path)
  const restoreHint = `You can get it back from ${host.isDesktop ? 'there' : 'File > Trash'}.`
  const message = tab?.isDirty ? 'Its unsaved edits will be lost.' : restoreHint
  const title = `Move “${getFileStem(path)}” to the trash?`
  const isConfirmed = await promptConfirmation({ title, message, action: 'Move to trash', isDestructive: true })
  if (!isConfirmed) return
  await enqueueFileOperation(async () => {
    await host.trashFile({ path })
    if (tab) documents.removeTab(tab)
  })
}
