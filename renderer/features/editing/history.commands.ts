import { Redo2, Undo2 } from '@lucide/vue'
import { useDocuments } from '@renderer/project/document-store'
import { defineCommand } from '@renderer/workbench/command'

function getActiveDocument() {
  const documents = useDocuments()
  void documents.revision
  return documents.activeDocument
}

export const undoCommand = defineCommand({
  id: 'edit.undo',
  label: 'Undo',
  keys: ['Mod+Z'],
  menu: 'Edit',
  order: 10,
  icon: Undo2,
  repeat: true,
  isEnabled: () => !!(getActiveDocument()?.undoLabel ?? getActiveDocument()?.hasOpenGesture),
  run: () => getActiveDocument()?.undo(),
})

export const redoCommand = defineCommand({
  id: 'edit.redo',
  label: 'Redo',
  keys: ['Mod+Shift+Z', 'Mod+Y'],
  menu: 'Edit',
  order: 20,
  icon: Redo2,
  repeat: true,
  isEnabled: () => !!getActiveDocument()?.redoLabel,
  run: () => getActiveDocument()?.redo(),
})
