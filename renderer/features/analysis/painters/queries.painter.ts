import type { Cause } from '@shared/analysis/diagnosis/causes'
import type { Probe } from '@shared/analysis/diagnosis/probe'
import { formatProbe } from '@shared/analysis/presentation/probe-format'
import { getCellRegion } from '@shared/level/geometry'
import { Cell } from '@shared/level/cells'
import { getShapeVertices, type Shape } from '@shared/level/shapes'
import { drawShapeChange, drawTranslucentShape } from '../overlay/shape-previews'
import { drawMiss, drawRoute } from '../overlay/paths'
import { getOverlayColours, drawTag, strokeWithHalo } from '../overlay/style'
import { useAnalysis } from '../analysis-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useProject } from '@renderer/project/project-store'
import { useAnalysisQueries } from '../analysis-queries-store'
import { getAccentColour, drawOutline } from '@renderer/canvas/draw'
import { definePainter, type PaintFrame } from '@renderer/canvas/painter'

function listCauseShapes(cause?: Cause | null): Shape[] {
  if (cause?.kind === 'shape') return [cause.shape]
  return cause?.kind === 'outOfStep' ? cause.shapes : []
}

function drawProbe(frame: PaintFrame, probe: Probe, tickRate: number): void {
  const { context, isDark, pixelSize } = frame
  const { hop, miss, to } = probe
  if (miss) drawMiss(frame, miss)
  if (!hop) return
  drawRoute(frame, hop.route, tickRate, useProject().settings.smallestWindowTicks)
  const { reachable } = getOverlayColours(isDark)
  drawOutline(frame, getCellRegion(to), reachable)
  drawTag(frame, formatProbe(probe, tickRate)[0], { x: to.x + 0.5, y: to.y }, reachable)
  if (!hop.takeOff) return
  const { points } = hop.takeOff
  context.beginPath()
  for (const { x, y } of points) context.lineTo(x, y)
  strokeWithHalo(frame, getAccentColour(isDark), 7)
  const labelY = Math.max(...points.map(({ y }) => y)) + 32 * pixelSize
  drawTag(frame, 'Take off', { x: (points[0].x + points[points.length - 1].x) / 2, y: labelY }, getAccentColour(isDark))
}

/** The gap probe, the nearest miss, and what a fix would change. */
export default definePainter({
  layer: 'overlay',
  order: 30,
  isActive: () =>
    (useAnalysisQueries().explainedTarget ?? useAnalysisQueries().gap) !== null && usePlaytest().mode === 'off',
  paint(frame) {
    const { context, isDark } = frame
    const { explainedTarget, explanation, previewedFix, probe } = useAnalysisQueries()
    const { viewModel } = useAnalysis()
    if (probe && viewModel) drawProbe(frame, probe, viewModel.tickRate)
    const explainedCell = explainedTarget?.kind === 'goal' ? explainedTarget.cell : explainedTarget
    if (explainedCell) drawOutline(frame, getCellRegion(explainedCell))
    if (explanation.unmodelledObstacle)
      drawOutline(frame, explanation.unmodelledObstacle.patch, getOverlayColours(isDark).unknown)
    for (const shape of listCauseShapes(explanation.cause))
      drawTranslucentShape(frame, getShapeVertices(shape), getOverlayColours(isDark).unreachable)
    if (explanation.miss) drawMiss(frame, explanation.miss)
    if (previewedFix?.shapeChange) drawShapeChange(frame, previewedFix.shapeChange)
    for (const cell of previewedFix?.changes ?? []) {
      const colour = getOverlayColours(isDark)[cell.value === Cell.empty ? 'unreachable' : 'reachable']
      context.fillStyle = `${colour}90`
      context.fillRect(cell.x, cell.y, 1, 1)
      drawOutline(frame, getCellRegion(cell), colour)
    }
  },
})
