import { MousePointerClick } from '@lucide/vue'
import { findVerdictAt, type TargetVerdict } from '@shared/analysis/diagnosis/verdict-lookup'
import { formatTrapName } from '@shared/analysis/presentation/trap-format'
import { getVerdictStyle } from '@shared/analysis/presentation/verdict-style'
import { formatVerdict } from '@shared/analysis/diagnosis/format'
import { capitaliseFirstLetter } from '@shared/text-format'
import { getOverlayColours, drawTag } from '../overlay/style'
import { useAnalysis } from '../analysis-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useAnalysisQueries } from '../analysis-queries-store'
import { useViewport } from '@renderer/canvas/viewport-store'
import { reportError } from '@renderer/workbench/notifications'
import { drawOutline } from '@renderer/canvas/draw'
import { defineTool, type ToolEvent } from '@renderer/canvas/tool'

/** Pointer movement up to this distance counts as a click. */
const DRAG_THRESHOLD_PIXELS = 4

function findVerdictAtPointer({ document, cell }: ToolEvent): TargetVerdict | null {
  const { viewModel } = useAnalysis()
  return viewModel && usePlaytest().mode !== 'play' ? findVerdictAt(document.level, viewModel.report, cell) : null
}

function formatHoverLabel({ verdict }: TargetVerdict): string {
  if (verdict.trap) return `${formatTrapName(verdict)} · click to see why`
  if (verdict.status !== 'reachable') return `${capitaliseFirstLetter(formatVerdict(verdict))} · click to see why`
  if (verdict.withinMargin) return `${capitaliseFirstLetter(formatVerdict(verdict))} · click to watch`
  return `${verdict.noWayBack ? 'No way back' : 'Reachable'} · click to watch`
}

export default defineTool({
  id: 'inspect',
  label: 'Inspect',
  icon: MousePointerClick,
  hint: 'Click a foothold, coin or goal to watch it being reached, or to see why not. Drag to pan.',
  keys: ['V'],
  order: 100,
  cursor: (event) => (findVerdictAtPointer(event) ? 'pointer' : 'default'),
  onPress(pressEvent) {
    const viewport = useViewport()
    const targetVerdict = findVerdictAtPointer(pressEvent)
    const pressScreenPoint = viewport.toScreen(pressEvent.point)
    let isPanning = false
    return {
      onMove({ point }) {
        const { x, y } = viewport.toScreen(point)
        isPanning ||=
          usePlaytest().mode === 'off' &&
          Math.hypot(x - pressScreenPoint.x, y - pressScreenPoint.y) > DRAG_THRESHOLD_PIXELS
        const anchorScreenPoint = viewport.toScreen(pressEvent.point)
        if (isPanning && Math.hypot(anchorScreenPoint.x - x, anchorScreenPoint.y - y) > 0.5)
          viewport.panBy(anchorScreenPoint.x - x, anchorScreenPoint.y - y)
      },
      onRelease() {
        if (isPanning) return
        if (targetVerdict) useAnalysisQueries().inspectTarget(targetVerdict.target).catch(reportError)
        else useAnalysisQueries().closeQueries()
      },
    }
  },
  drawPreview(frame, event) {
    const targetVerdict = usePlaytest().mode === 'off' && findVerdictAtPointer(event)
    if (!targetVerdict) return
    const { x, y } = targetVerdict.cell
    const colour = getOverlayColours(frame.isDark)[getVerdictStyle(targetVerdict.verdict)]
    drawOutline(frame, { x, y, width: 1, height: 1 }, colour)
    drawTag(frame, formatHoverLabel(targetVerdict), { x: x + 0.5, y: y + 1 + 44 * frame.pixelSize }, colour)
  },
})
