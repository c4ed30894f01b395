import { FilePlus2, FileText, FolderOpen, History, LifeBuoy, Save, Sparkles, Trash } from '@lucide/vue'
import { duplicateLevel, renameLevel, trashLevel } from './manage-levels'
import { closeTab, saveTab, saveAllDocuments, saveTabAs } from './save'
import { openPaths } from './session'
import { host } from '@renderer/host'
import { useDocuments, type Tab } from '@renderer/project/document-store'
import { activeDialog } from '@renderer/workbench/dialogs'
import type { Command } from '@renderer/workbench/command'

type CommandHandlers = Pick<Command, 'isEnabled' | 'run'>

const createTabHandlers = (
  run: (tab: Tab) => unknown,
  isApplicable: (tab: Tab) => boolean = () => true,
): CommandHandlers => ({
  isEnabled() {
    const tab = useDocuments().activeTab
    return tab !== null && isApplicable(tab)
  },
  run() {
    const tab = useDocuments().activeTab
    return tab && run(tab)
  },
})

const createFileHandlers = (
  run: (path: string) => unknown,
  isApplicable: (tab: Tab) => boolean = (tab) => !tab.isImported,
): CommandHandlers =>
  createTabHandlers(
    ({ path }) => path && run(path),
    (tab) => tab.path !== null && isApplicable(tab),
  )

/** Browser only: the desktop app uses the system trash. */
const trashCommand: Command = {
  id: 'file.showTrash',
  label: 'Trash…',
  order: 840,
  icon: Trash,
  run: () => (activeDialog.value = { name: 'trash' }),
}

const commands: Command[] = [
  {
    id: 'file.new',
    label: 'New level…',
    keys: ['Mod+N'],
    order: 110,
    icon: FilePlus2,
    run: () => (activeDialog.value = { name: 'newLevel' }),
  },
  {
    id: 'file.open',
    label: 'Open…',
    keys: ['Mod+O'],
    order: 120,
    icon: FileText,
    run: async () => openPaths(await host.pickDocuments()),
  },
  {
    id: 'file.openProject',
    label: 'Open project directory…',
    keys: ['Mod+Shift+O'],
    order: 130,
    icon: FolderOpen,
    run: async () => openPaths(await host.pickProject()),
  },
  {
    id: 'file.samples',
    label: 'Open the sample project',
    menu: 'Help',
    order: 200,
    icon: Sparkles,
    run: async () => openPaths(await host.copySamples()),
  },
  { id: 'file.save', label: 'Save', keys: ['Mod+S'], order: 210, icon: Save, ...createTabHandlers(saveTab) },
  { id: 'file.saveAs', label: 'Save as…', keys: ['Mod+Shift+S'], order: 220, ...createTabHandlers(saveTabAs) },
  { id: 'file.saveAll', label: 'Save all', keys: ['Mod+Alt+S'], order: 230, run: saveAllDocuments },
  { id: 'file.rename', label: 'Rename level…', keys: ['F2'], order: 710, ...createFileHandlers(renameLevel) },
  { id: 'file.duplicate', label: 'Duplicate level', order: 720, ...createFileHandlers(duplicateLevel) },
  { id: 'file.trash', label: 'Move level to trash…', order: 730, ...createFileHandlers(trashLevel) },
  {
    id: 'file.reveal',
    label: 'Show in file manager',
    order: 740,
    ...createFileHandlers(
      (path) => host.revealFile({ path }),
      () => host.isDesktop,
    ),
  },
  {
    id: 'file.history',
    label: 'Earlier saves…',
    order: 810,
    icon: History,
    ...createFileHandlers((path) => (activeDialog.value = { name: 'history', path })),
  },
  {
    id: 'file.revert',
    label: 'Revert to saved',
    order: 820,
    ...createTabHandlers(
      (tab) => useDocuments().reloadTab(tab),
      (tab) => tab.path !== null && tab.isDirty,
    ),
  },
  {
    id: 'file.recover',
    label: 'Recover unsaved work…',
    order: 830,
    icon: LifeBuoy,
    run: () => (activeDialog.value = { name: 'recover' }),
  },
  ...(host.isDesktop ? [] : [trashCommand]),
  { id: 'file.close', label: 'Close tab', keys: ['Mod+W'], order: 910, ...createTabHandlers(closeTab) },
]

export const fileCommands = commands.map((command): Command => ({ menu: 'File', ...command }))
