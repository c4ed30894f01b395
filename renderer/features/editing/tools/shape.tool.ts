import { Pentagon } from '@lucide/vue'
import { addShapes } from '@shared/editing/shape-edits'
import { roundCoordinate, snapPoint } from '@shared/editing/shape-geometry'
import { isSamePoint, roundRegionOutward } from '@shared/level/geometry'
import type { Point } from '@shared/level/level'
import type { Vertex } from '@shared/level/polygon'
import { getShapeBounds, type Shape } from '@shared/level/shapes'
import { defineTool, type Gesture, type ToolEvent } from '@renderer/canvas/tool'
import { useSelection } from '../selection-store'
import { useShapeTool } from '../shape-tool-store'
import { drawShapePreview, drawSizeLabel } from './previews'
import {
  createHandleGesture,
  createShapeMoveGesture,
  getPixelDistance,
  getShapeCursor,
  POINTER_PIXELS,
  prepareShapeEdit,
} from './shape-drag'
import { drawHandle, drawShapeOutline } from './shape-outline'

const getSnappedPoint = ({ point }: ToolEvent) => snapPoint(point, useShapeTool().snapStep)
const toPoint = ([x, y]: Vertex): Point => ({ x, y })

/** A drag along one axis gives a line. */
function createRectangle(from: Point, to: Point): Shape {
  const { role } = useShapeTool()
  const points = [from, to].map(({ x, y }): Vertex => [x, y])
  const { x, y, width, height } = getShapeBounds({ points })
  if (!width || !height) return { role, points }
  return { role, x, y, width: roundCoordinate(width), height: roundCoordinate(height) }
}

/** A drag draws a rectangle. A click clears the selection or, if there is none, starts a polygon. */
function createDrawGesture(pressEvent: ToolEvent): Gesture {
  const { document } = pressEvent
  const selection = useSelection()
  const wasSelectionEmpty = selection.isEmpty
  selection.setSelection(null)
  const from = getSnappedPoint(pressEvent)
  let to = from
  let isDragging = false
  let rectangle: Shape | null = null
  const gesture: Gesture = {
    label: 'Draw rectangle',
    onMove(event) {
      isDragging ||= getPixelDistance(event.point, pressEvent.point) >= POINTER_PIXELS.dragThreshold
      if (!isDragging || isSamePoint(getSnappedPoint(event), to)) return
      to = getSnappedPoint(event)
      rectangle = isSamePoint(from, to) ? null : createRectangle(from, to)
      document.reviseGesture(() => {
        prepareShapeEdit(event)
        if (rectangle) addShapes(document, [rectangle])
      })
      gesture.region = rectangle ? roundRegionOutward(getShapeBounds(rectangle)) : undefined
    },
    onRelease() {
      if (rectangle) selection.inspectShape(rectangle)
      else if (wasSelectionEmpty) useShapeTool().draftVertices = [[from.x, from.y]]
    },
    paint(frame) {
      if (!rectangle) return
      drawShapeOutline(frame, rectangle)
      drawSizeLabel(frame, getShapeBounds(rectangle))
    },
  }
  return gesture
}

/** Whether the pointer is on the first or the last vertex of the unfinished polygon. */
function isAtDraftEnd(event: ToolEvent): boolean {
  const { draftVertices } = useShapeTool()
  return [draftVertices[0], draftVertices.at(-1)!]
    .map(toPoint)
    .some(
      (end) =>
        isSamePoint(end, getSnappedPoint(event)) ||
        getPixelDistance(end, event.point) <= POINTER_PIXELS.minHandleRadius,
    )
}

function extendPolygon(event: ToolEvent): Gesture {
  const shapeTool = useShapeTool()
  const { x, y } = getSnappedPoint(event)
  if (isAtDraftEnd(event)) shapeTool.finishPolygon()
  else shapeTool.draftVertices = [...shapeTool.draftVertices, [x, y]]
  return { label: 'Draw polygon' }
}

export default defineTool({
  id: 'shape',
  label: 'Shape',
  icon: Pentagon,
  hint: 'Drag a rectangle, or click each vertex of a polygon and press Enter. Shift starts on top of a shape.',
  keys: ['S'],
  order: 260,
  isAdvanced: true,
  showsReach: true,
  cursor: (event) => (!useShapeTool().draftVertices.length && getShapeCursor(event)) || 'crosshair',
  onPress(event) {
    prepareShapeEdit(event)
    if (useShapeTool().draftVertices.length) return extendPolygon(event)
    return createHandleGesture(event) ?? createShapeMoveGesture(event) ?? createDrawGesture(event)
  },
  drawPreview(frame, event) {
    const { draftVertices, role } = useShapeTool()
    const point = getSnappedPoint(event)
    if (!draftVertices.length) return getShapeCursor(event) ? undefined : drawHandle(frame, point, 'newVertex')
    const points: Vertex[] = isAtDraftEnd(event) ? draftVertices : [...draftVertices, [point.x, point.y]]
    if (points.length > 1) drawShapePreview(frame, { role, points })
    drawShapeOutline(frame, { points })
    for (const vertex of points) drawHandle(frame, toPoint(vertex), 'vertex')
  },
})
