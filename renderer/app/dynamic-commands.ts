import { basename, dirname } from 'pathe'
import { nextTick } from 'vue'
import type { Command } from '@renderer/workbench/command'
import { createPlacementCommands } from '@renderer/features/entity-types/placement-commands'
import { openPaths } from '@renderer/features/files/session'
import { useDocuments } from '@renderer/project/document-store'
import { useProfiles } from '@renderer/project/profile-store'
import { useProject } from '@renderer/project/project-store'
import { useSettings } from '@renderer/workbench/settings-store'
import { getUiItems } from '@renderer/workbench/ui-registry'

/** A command for each recent project, profile, panel and entity type. */
export function createDynamicCommands(): Command[] {
  const profiles = useProfiles()
  const projectCommands = useProject().recentRoots.map((project): Command => ({
    id: `file.recent.${project}`,
    label: `${basename(project)} — ${dirname(project)}`,
    menu: 'File/Open recent',
    order: 140,
    run: () => openPaths({ project, files: [] }),
  }))
  const profileCommands = profiles.selectOptions.map(({ value, label }): Command => ({
    id: `level.profile.${value}`,
    label,
    menu: 'Level/Profile',
    order: 0,
    isEnabled: () => useDocuments().activeDocument !== null,
    isChecked: () => profiles.selectedId === value,
    run: () => profiles.assignProfile(value),
  }))
  const panelCommands = getUiItems('panels').map(({ id, title, icon }, index): Command => ({
    id: `view.panel.${id}`,
    label: title,
    keys: [`Mod+Digit${index + 1}`],
    menu: 'View/Show panel',
    order: 730,
    icon,
    async run() {
      useSettings().showPanel(id)
      await nextTick()
      document.querySelector<HTMLElement>('.dock [role=tab][aria-selected=true]')?.focus()
    },
  }))
  return [...projectCommands, ...profileCommands, ...panelCommands, ...createPlacementCommands()]
}
