import { importTuning } from './import-tuning'
import { useDocuments } from '@renderer/project/document-store'
import { useExport } from './export-store'
import { defineCommand } from '@renderer/workbench/command'

const hasActiveDocument = () => useDocuments().activeDocument !== null

export const exportCommands = [
  defineCommand({
    id: 'export.tuning',
    label: 'Import Godot tuning…',
    menu: 'File',
    order: 390,
    isEnabled: hasActiveDocument,
    run: importTuning,
  }),
  defineCommand({
    id: 'export.level',
    label: 'Export level…',
    keys: ['Mod+E'],
    menu: 'File',
    order: 410,
    isEnabled: hasActiveDocument,
    run: () => useExport().openDialog('level'),
  }),
  defineCommand({
    id: 'export.controller',
    label: 'Export controller…',
    keys: ['Mod+Shift+E'],
    menu: 'File',
    order: 420,
    isEnabled: hasActiveDocument,
    run: () => useExport().openDialog('controller'),
  }),
]
