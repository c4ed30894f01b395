import { isCellPreserved } from '@shared/editing/splice'
import type { Level } from '@shared/level/level'
import { watch } from 'vue'
import { useDocuments } from '@renderer/project/document-store'
import { showToast } from '@renderer/workbench/notifications'

const listGoals = ({ entities }: Level) => entities.filter(({ kind }) => kind === 'goal')

/** Reports each deletion of rows or columns that moved the level's last goal, whichever command or tool made it. */
export function reportMovedGoals(): void {
  const documents = useDocuments()
  watch(
    () => documents.activeDocument,
    (document, _, onCleanup) => {
      if (!document) return
      let goals = listGoals(document.level)
      const unsubscribe = document.onChange(({ fields, splices = [] }) => {
        if (!fields.includes('entities')) return
        const wereAllDeleted = goals.length > 0 && !goals.some((goal) => isCellPreserved(goal, splices))
        goals = listGoals(document.level)
        if (wereAllDeleted && goals.length)
          showToast(`The only goal was in the deleted part. It is now at ${goals[0].x}, ${goals[0].y}.`, {
            kind: 'warning',
          })
      })
      onCleanup(unsubscribe)
    },
    { immediate: true, flush: 'sync' },
  )
}
