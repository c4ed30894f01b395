import { Scaling } from '@lucide/vue'
import { getBoundsRegion } from '@shared/level/geometry'
import { resizeLevel } from '@shared/editing/resize'
import type { Region } from '@shared/level/level'
import { LIMITS } from '@shared/limits'
import { clamp } from '@shared/numbers'
import { useSelection } from '../selection-store'
import { useViewport } from '@renderer/canvas/viewport-store'
import { getAccentColour, drawOutline } from '@renderer/canvas/draw'
import { drawSizeLabel } from './previews'
import { fillBox } from '@renderer/canvas/sprites/primitives'
import type { PaintFrame } from '@renderer/canvas/painter'
import { defineTool, type ToolEvent } from '@renderer/canvas/tool'

/** Within this many CSS pixels of two edges, a drag moves both. */
const CORNER_THRESHOLD_PIXELS = 20

/** -1 for the left or top edge, 1 for the right or bottom, and 0 for neither. */
interface ResizeHandle {
  x: number
  y: number
}

function getResizeHandle({ point, document: { level } }: ToolEvent): ResizeHandle {
  const getEdgeSign = (position: number, size: number) => (position < size / 2 ? -1 : 1)
  const getEdgeDistance = (position: number, size: number) => Math.min(position, size - position) * useViewport().scale
  const distanceX = getEdgeDistance(point.x, level.width)
  const distanceY = getEdgeDistance(point.y, level.height)
  const isCorner = distanceX < CORNER_THRESHOLD_PIXELS && distanceY < CORNER_THRESHOLD_PIXELS
  return {
    x: isCorner || distanceX < distanceY ? getEdgeSign(point.x, level.width) : 0,
    y: isCorner || distanceX >= distanceY ? getEdgeSign(point.y, level.height) : 0,
  }
}

/** Returns `[start, length]` along one axis after dragging the edge `handle` by `delta` cells. */
function resizeAxis(handle: number, size: number, delta: number): [number, number] {
  const length = clamp(size + handle * Math.round(delta), 1, LIMITS.levelSide)
  return [handle < 0 ? size - length : 0, length]
}

function drawBounds(frame: PaintFrame, bounds: Region, handle: ResizeHandle): void {
  const { x, y, width, height } = bounds
  const barThickness = 5 * frame.pixelSize
  const colour = getAccentColour(frame.isDark)
  drawOutline(frame, bounds)
  if (handle.x)
    fillBox(
      frame.context,
      colour,
      [(handle.x < 0 ? x : x + width) - barThickness / 2, y, barThickness, height],
      barThickness / 2,
    )
  if (handle.y)
    fillBox(
      frame.context,
      colour,
      [x, (handle.y < 0 ? y : y + height) - barThickness / 2, width, barThickness],
      barThickness / 2,
    )
}

export default defineTool({
  id: 'resize',
  label: 'Resize level',
  icon: Scaling,
  hint: 'Drag an edge or a corner of the level.',
  order: 320,
  cursor(event) {
    const { x, y } = getResizeHandle(event)
    if (x && y) return x === y ? 'nwse-resize' : 'nesw-resize'
    return x ? 'ew-resize' : 'ns-resize'
  },
  onPress(pressEvent) {
    const { document } = pressEvent
    const handle = getResizeHandle(pressEvent)
    let bounds = getBoundsRegion(document.level)
    let pointer = pressEvent.point
    return {
      onMove({ point }) {
        const [x, width] = resizeAxis(handle.x, document.level.width, point.x - pressEvent.point.x)
        const [y, height] = resizeAxis(handle.y, document.level.height, point.y - pressEvent.point.y)
        bounds = { x, y, width, height }
        pointer = point
      },
      onRelease() {
        resizeLevel(document, bounds)
        useSelection().setSelection(null)
      },
      paint(frame) {
        drawBounds(frame, bounds, handle)
        drawSizeLabel(frame, { ...pointer, width: 0, height: 16 * frame.pixelSize }, bounds)
      },
    }
  },
  drawPreview: (frame, event) => drawBounds(frame, getBoundsRegion(frame.level), getResizeHandle(event)),
})
