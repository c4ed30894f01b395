import { Spline } from '@lucide/vue'
import { findNearestFoothold } from '@shared/analysis/diagnosis/verdict-lookup'
import { getCellRegion, isSamePoint } from '@shared/level/geometry'
import { useAnalysis } from '../analysis-store'
import { useAnalysisQueries } from '../analysis-queries-store'
import { drawOutline } from '@renderer/canvas/draw'
import { defineTool, type ToolEvent } from '@renderer/canvas/tool'

function findFootholdAtPointer({ point }: ToolEvent) {
  const { viewModel } = useAnalysis()
  return viewModel && findNearestFoothold(viewModel.report, point)
}

export default defineTool({
  id: 'probe',
  label: 'Gap probe',
  icon: Spline,
  hint: 'Drag from one ledge to another to learn whether the jump can be made.',
  keys: ['J'],
  order: 110,
  onPress(pressEvent) {
    const queries = useAnalysisQueries()
    const from = findFootholdAtPointer(pressEvent)
    queries.closeQueries()
    if (!from) return
    let to = from
    return {
      onMove(event) {
        const next = findFootholdAtPointer(event)
        if (!next || isSamePoint(next, to)) return
        to = next
        queries.gap = isSamePoint(from, to) ? null : { from, to }
      },
      onCancel: queries.closeQueries,
      paint: (frame) => [from, to].forEach((cell) => drawOutline(frame, getCellRegion(cell))),
    }
  },
  drawPreview(frame, event) {
    const cell = findFootholdAtPointer(event)
    if (cell) drawOutline(frame, getCellRegion(cell))
  },
})
