import { Shapes } from '@lucide/vue'
import { useProject } from '@renderer/project/project-store'
import { defineCommand } from '@renderer/workbench/command'
import { activeDialog } from '@renderer/workbench/dialogs'

export const editEntityTypesCommand = defineCommand({
  id: 'project.entityTypes',
  label: 'Entity types…',
  menu: 'Tools',
  order: 600,
  icon: Shapes,
  isEnabled: () => useProject().root !== null,
  run: () => (activeDialog.value = { name: 'entityTypes' }),
})
