import { hasLevel } from '@renderer/canvas/canvas-store'
import { getTools } from '@renderer/canvas/tool-registry'
import { defineCommand, type Command } from '@renderer/workbench/command'
import { useToolbox } from './toolbox-store'

/** One command for each registered tool. */
export function createToolCommands(): Command[] {
  return getTools().map(({ id, label, icon, keys, order }) =>
    defineCommand({
      id: `tool.${id}`,
      label,
      icon,
      keys,
      order,
      menu: 'Tools',
      isEnabled: hasLevel,
      isChecked: () => useToolbox().tool.id === id,
      run: () => useToolbox().selectTool(id),
    }),
  )
}
