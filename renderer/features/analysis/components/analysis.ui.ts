import { ListChecks } from '@lucide/vue'
import { countProblems } from '@shared/analysis/diagnosis/problems'
import { requestWorkerThrottle, startWorker } from '@renderer/analysis-worker/client'
import { useAnalysis } from '../analysis-store'
import { useProjectChecks } from '../project-checks-store'
import { useWorldCheck } from '../world-check-store'
import { useWorlds } from '@renderer/project/world-store'
import { defineUi } from '@renderer/workbench/ui'
import QueryResultCard from './QueryResultCard.vue'
import GoalStatus from './GoalStatus.vue'
import LevelVerdict from './LevelVerdict.vue'
import ProblemsPanel from './ProblemsPanel.vue'

function getBadgeCount(): number {
  if (!useWorlds().activeWorldPath) return useAnalysis().errorCount
  const { activeRoomSummary, errorMessage } = useWorldCheck()
  return errorMessage ? 1 : countProblems(activeRoomSummary?.problems ?? [], 'error')
}

export default defineUi({
  panels: [{ id: 'problems', title: 'Problems', icon: ListChecks, order: 0, component: ProblemsPanel, getBadgeCount }],
  toolbar: [{ component: GoalStatus, order: 500, side: 'left' }],
  strips: [{ component: QueryResultCard, order: 0 }],
  levelBadges: [{ component: LevelVerdict }],
  setup() {
    startWorker()
    for (const type of ['pointerdown', 'keydown']) addEventListener(type, requestWorkerThrottle, { capture: true })
    useProjectChecks()
  },
})
