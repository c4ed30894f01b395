import { FileInput, ListChecks } from '@lucide/vue'
import { getMapPath } from '@renderer/features/files/linked-maps'
import { importMap, openImportDialog } from './open-import'
import { useDocuments } from '@renderer/project/document-store'
import { defineCommand } from '@renderer/workbench/command'

export default [
  defineCommand({
    id: 'import.map',
    label: 'Import a map…',
    keys: ['Mod+I'],
    menu: 'File',
    order: 410,
    icon: FileInput,
    run: importMap,
  }),
  defineCommand({
    id: 'import.settings',
    label: 'Import settings…',
    menu: 'File',
    order: 420,
    icon: ListChecks,
    isEnabled: () => getMapPath(useDocuments().activeTab) !== null,
    run: openImportDialog,
  }),
]
