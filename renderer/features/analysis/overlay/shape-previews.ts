import type { ShapeChange } from '@shared/analysis/fixes/fix-trial'
import type { PlatformPosition } from '@shared/analysis/diagnosis/platform-positions'
import { expandRegion, intersectRegions } from '@shared/level/geometry'
import { getPolygonBounds, type Vertex } from '@shared/level/polygon'
import { getShapeVertices } from '@shared/level/shapes'
import { useCanvas } from '@renderer/canvas/canvas-store'
import type { PaintFrame } from '@renderer/canvas/painter'
import { drawPaths } from '@renderer/features/editing/tools/shape-outline'
import { getOverlayColours, strokeWithHalo } from './style'

function traceOutline({ context }: PaintFrame, outline: readonly Vertex[]): void {
  context.beginPath()
  for (const [x, y] of outline) context.lineTo(x, y)
  context.closePath()
}

export function drawTranslucentShape(frame: PaintFrame, outline: readonly Vertex[], colour: string): void {
  traceOutline(frame, outline)
  frame.context.fillStyle = `${colour}60`
  frame.context.fill()
  strokeWithHalo(frame, colour, 1.5)
}

/** Previews a fix: the edited shape with its path, or the shape that it removes. */
export function drawShapeChange(frame: PaintFrame, { index, shape }: ShapeChange): void {
  const { reachable, unreachable } = getOverlayColours(frame.isDark)
  const shown = shape ?? useCanvas().level?.shapes.at(index)
  if (shape?.path) drawPaths(frame, [shape])
  if (shown) drawTranslucentShape(frame, getShapeVertices(shown), shape ? reachable : unreachable)
}

/** Draws where the route's platforms are: filled under the feet, and dashed at the take-off of a jump to one. */
export function drawPlatformPositions(frame: PaintFrame, positions: readonly PlatformPosition[]): void {
  const { path } = getOverlayColours(frame.isDark)
  for (const { outline, moment } of positions) {
    if (!intersectRegions(expandRegion(getPolygonBounds(outline), 1), frame.visibleRegion)) continue
    if (moment !== 'approaching') drawTranslucentShape(frame, outline, path)
    else {
      traceOutline(frame, outline)
      strokeWithHalo(frame, path, 1, [3, 4])
    }
  }
}
