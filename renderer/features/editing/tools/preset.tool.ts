import { Route } from '@lucide/vue'
import { convertPathToStops, updateShapeStops, updateStop } from '@shared/editing/path-stops'
import { addShapes } from '@shared/editing/shape-edits'
import { fitShapeToBounds, offsetShape, scaleShape } from '@shared/editing/shape-geometry'
import { rasteriseLine } from '@shared/editing/shapes'
import { isSamePoint, roundRegionOutward, uniteRegions } from '@shared/level/geometry'
import type { Point } from '@shared/level/level'
import { getShapeBounds, isStaticShape, type Shape } from '@shared/level/shapes'
import { defineTool, type ToolEvent } from '@renderer/canvas/tool'
import { useSelection } from '../selection-store'
import { useShapeTool } from '../shape-tool-store'
import { drawShapePreview } from './previews'
import {
  createHandleGesture,
  createShapeMoveGesture,
  findEditableShape,
  findHandleAtPointer,
  getShapeCursor,
  prepareShapeEdit,
} from './shape-drag'
import { drawPaths } from './shape-outline'

function createShapeAtPointer({ document: { level }, cell }: ToolEvent): Shape {
  return offsetShape(scaleShape(useShapeTool().preset.createShape(), level.cellsPerTile ?? 1), cell.x, cell.y)
}

/** The shapes for a drag by `delta` cells. It sets the end of a path, lays a line of crumbling or breakable blocks, or sets the size. */
function listDraggedShapes(shape: Shape, delta: Point): Shape[] {
  if (!delta.x && !delta.y) return [shape]
  if (shape.path) {
    const stops = convertPathToStops(shape.path)
    const end = { x: stops[0].x + delta.x, y: stops[0].y + delta.y }
    return [stops.length === 2 ? updateShapeStops(shape, () => updateStop(stops, 1, end)) : shape]
  }
  const bounds = getShapeBounds(shape)
  if (!shape.crumble && !shape.breakable)
    return [fitShapeToBounds(shape, uniteRegions(bounds, getShapeBounds(offsetShape(shape, delta.x, delta.y))))]
  const [width, height] = [bounds.width, bounds.height].map((length) => Math.max(length, 1))
  const end = { x: Math.round(delta.x / width), y: Math.round(delta.y / height) }
  return rasteriseLine({ x: 0, y: 0 }, end).map(({ x, y }) => offsetShape(shape, x * width, y * height))
}

/** A press on a static shape places a new one over it. */
function isOverExistingShape(event: ToolEvent): boolean {
  const shape = findEditableShape(event)
  return Boolean(findHandleAtPointer(event) ?? (shape && !isStaticShape(shape)))
}

export default defineTool({
  id: 'preset',
  label: 'Place ready-made shapes',
  icon: Route,
  hint: 'Click to place one. Drag to set the end of its path, or its extent.',
  order: 305,
  isAdvanced: true,
  showsReach: true,
  cursor: (event) => (isOverExistingShape(event) && getShapeCursor(event)) || 'crosshair',
  onPress(pressEvent) {
    prepareShapeEdit(pressEvent)
    if (isOverExistingShape(pressEvent)) return createHandleGesture(pressEvent) ?? createShapeMoveGesture(pressEvent)
    const { document } = pressEvent
    const initialShape = createShapeAtPointer(pressEvent)
    let shapes = [initialShape]
    let lastCell = pressEvent.cell
    useSelection().setSelection(null)
    addShapes(document, shapes)
    return {
      label: `Place ${useShapeTool().preset.label.toLowerCase()}`,
      region: roundRegionOutward(getShapeBounds(initialShape)),
      onMove(event) {
        if (isSamePoint(event.cell, lastCell)) return
        lastCell = event.cell
        shapes = listDraggedShapes(initialShape, {
          x: lastCell.x - pressEvent.cell.x,
          y: lastCell.y - pressEvent.cell.y,
        })
        document.reviseGesture(() => {
          prepareShapeEdit(event)
          addShapes(document, shapes)
        })
      },
      onRelease: () => shapes.length === 1 && useSelection().inspectShape(shapes[0]),
    }
  },
  drawPreview(frame, event) {
    if (isOverExistingShape(event)) return
    const shape = createShapeAtPointer(event)
    if (shape.path) drawPaths(frame, [shape])
    drawShapePreview(frame, shape)
  },
})
