import type { ImportRules } from '@shared/formats/map/rules'
import type { UndoableAction } from '@shared/editing/document'
import { useProject } from '@renderer/project/project-store'
import { reportError } from '@renderer/workbench/notifications'

/** Null if `before` equals `after`. It restores only the entries that differ, so other maps keep their later rules. */
export function createRulesAction(before: ImportRules, after: ImportRules): UndoableAction | null {
  const project = useProject()
  const changedKeys = Object.keys({ ...before, ...after }).filter(
    (key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]),
  )
  if (!changedKeys.length) return null
  function restoreRules(source: ImportRules): void {
    const imports = { ...project.settings.imports }
    for (const key of changedKeys) {
      if (source[key]) imports[key] = source[key]
      else delete imports[key]
    }
    project.updateSettings({ imports }).catch(reportError)
  }
  return { undo: () => restoreRules(before), redo: () => restoreRules(after) }
}
