import type { ProofFailure } from '@shared/engine/confirm/confirmation'
import { expandRegion } from '@shared/level/geometry'
import { containsPoint, type Point } from '@shared/level/level'
import { drawLabel } from '@renderer/canvas/draw'
import { definePainter, type PaintFrame } from '@renderer/canvas/painter'
import { useAnalysis } from '@renderer/features/analysis/analysis-store'
import { drawDot } from '@renderer/features/analysis/overlay/paths'
import { getOverlayColours, STALE_ALPHA, strokeWithHalo } from '@renderer/features/analysis/overlay/style'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useConfirmStore } from '../confirm-store'
import { getLabelPoints } from '../failure-layout'

/** CSS pixels per cell below which a confirmed jump has only a dot. */
const MIN_LABEL_SCALE = 10
/** Puts a label under its point, where the route's own labels are not. */
const BELOW = { x: 0.5, y: -0.4 }

function drawPath(frame: PaintFrame, points: readonly Point[], colour: string, dash: number[]): void {
  frame.context.beginPath()
  for (const { x, y } of points) frame.context.lineTo(x, y)
  strokeWithHalo(frame, colour, 2.5, dash)
}

function drawFailure(frame: PaintFrame, failure: ProofFailure): void {
  const { expectedPath, actualPath, divergence } = failure
  const labelPoints = getLabelPoints(failure)
  const { oneWay, unreachable, ink } = getOverlayColours(frame.isDark)
  drawPath(frame, expectedPath, oneWay, [6, 6])
  drawPath(frame, actualPath, unreachable, [])
  drawDot(frame, divergence, unreachable, 5)
  const style = { colour: ink, anchor: BELOW, skipsOnOverlap: true }
  drawLabel(frame, 'Godot', labelPoints.actual, { ...style, background: unreachable })
  drawLabel(frame, 'Foothold', labelPoints.expected, { ...style, background: oneWay })
}

/** Marks each jump and coin with its result in Godot, and draws both paths where they diverge. */
export default definePainter({
  layer: 'overlay',
  order: 13,
  isActive: () => useConfirmStore().result !== null && useAnalysis().showOverlay && usePlaytest().mode === 'off',
  paint(frame) {
    const { result, isStale } = useConfirmStore()
    if (!result) return
    const { route, coins } = result.confirmation
    const { reachable, unreachable, ink } = getOverlayColours(frame.isDark)
    const paddedView = expandRegion(frame.visibleRegion, 4)
    const drawMark = (point: Point, isConfirmed: boolean, text: string) => {
      if (!containsPoint(paddedView, point.x, point.y)) return
      const background = isConfirmed ? reachable : unreachable
      drawDot(frame, point, background, 4)
      if (frame.scale >= MIN_LABEL_SCALE || !isConfirmed)
        drawLabel(frame, text, point, { background, colour: ink, anchor: BELOW, skipsOnOverlap: true })
    }
    frame.context.globalAlpha = isStale ? STALE_ALPHA : 1
    for (const failure of [route?.failure, ...coins.map((coin) => coin.failure)])
      if (failure) drawFailure(frame, failure)
    for (const [index, { takeOff, status }] of route?.jumps.entries() ?? [])
      if (status === 'confirmed' || status === 'failed')
        drawMark(takeOff, status === 'confirmed', status === 'confirmed' ? '✓ Godot' : `Jump ${index + 1} fails`)
    for (const { x, y, isConfirmed } of coins)
      if (!isConfirmed) drawMark({ x: x + 0.5, y: y + 1 }, false, 'Not confirmed')
  },
})
