import { dequal } from 'dequal'
import { COLLISION_LOCKED_MESSAGE, showCollision } from '@shared/editing/art'
import { canEditCells } from '@shared/editing/clip'
import { replaceShape } from '@shared/editing/shape-edits'
import { isPointOnShape, offsetShape, snapPoint } from '@shared/editing/shape-geometry'
import { listShapeHandles, type ShapeHandle } from '@shared/editing/shape-handles'
import { InputError } from '@shared/errors'
import { expandRegion, roundRegionOutward, translateShape } from '@shared/level/geometry'
import type { Point } from '@shared/level/level'
import { getShapeBounds, isStaticShape, type Shape } from '@shared/level/shapes'
import type { Gesture, ToolEvent } from '@renderer/canvas/tool'
import { useViewport } from '@renderer/canvas/viewport-store'
import { useSelection } from '../selection-store'
import { useShapeTool } from '../shape-tool-store'
import { useTimePreview } from '../time-preview-store'
import { drawSizeLabel } from './previews'
import { findShapesInRegion } from '@shared/level/shape-index'

/** In CSS pixels. */
export const POINTER_PIXELS = { handleRadius: 7, minHandleRadius: 4, outlineTolerance: 2, dragThreshold: 4 }

/** The size of a CSS pixel in cells. */
export const getPixelSize = (): number => 1 / useViewport().scale

export const getPixelDistance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y) / getPixelSize()

/** Throws if the collision layer is locked, and shows it if it is hidden. */
export function prepareShapeEdit({ document }: ToolEvent): void {
  if (document.level.views.collision.locked) throw new InputError(COLLISION_LOCKED_MESSAGE)
  showCollision(document)
}

/** The smallest drawn shape under the pointer, at its own position or where the time scrubber shows it. */
export function findShapeAtPointer({ document: { level }, point }: ToolEvent): Shape | undefined {
  const tolerance = POINTER_PIXELS.outlineTolerance * getPixelSize()
  const { dynamicShapes, getOffset } = useTimePreview()
  const isUnderPointer = (shape: Shape) => {
    if (!level.views.collision.visible && isStaticShape(shape)) return false
    const offset = shape.path && getOffset(shape)
    return (
      isPointOnShape(shape, point, tolerance) ||
      (offset && isPointOnShape(shape, translateShape(point, -offset.x, -offset.y), tolerance))
    )
  }
  const getArea = (shape: Shape) => getShapeBounds(shape).width * getShapeBounds(shape).height
  const nearbyShapes = findShapesInRegion(level.shapes, expandRegion({ ...point, width: 0, height: 0 }, tolerance))
  return [...nearbyShapes, ...dynamicShapes.filter(({ path }) => path)]
    .filter(isUnderPointer)
    .sort((a, b) => getArea(b) - getArea(a))
    .at(-1)
}

export function findHandleAtPointer({ point, shiftKey }: ToolEvent): ShapeHandle | undefined {
  const { shape } = useSelection()
  if (!shape || shiftKey) return undefined
  // Inside the shape the radius is smaller, so that a small shape can still be moved.
  const radius = isPointOnShape(shape, point, 0) ? POINTER_PIXELS.minHandleRadius : POINTER_PIXELS.handleRadius
  const getDistance = ({ position }: ShapeHandle) => getPixelDistance(position, point)
  return listShapeHandles(shape, getPixelSize())
    .filter((handle) => getDistance(handle) <= radius)
    .sort((a, b) => getDistance(a) - getDistance(b))[0]
}

/** Shift ignores existing shapes, so that a new shape or a region can start on top of one. */
export const findEditableShape = (event: ToolEvent): Shape | undefined =>
  !event.shiftKey && canEditCells(event.document.level) ? findShapeAtPointer(event) : undefined

/** Replaces `initialShape` with the result of `getShape` for the distance that the pointer has moved. */
export function createShapeDragGesture(
  pressEvent: ToolEvent,
  initialShape: Shape,
  label: string,
  getShape: (delta: Point, step: number) => Shape,
): Gesture {
  const { document } = pressEvent
  const selection = useSelection()
  selection.setSelection(initialShape)
  let isDragging = false
  let shape = initialShape
  const gesture: Gesture = {
    label,
    onMove({ point }) {
      isDragging ||= getPixelDistance(point, pressEvent.point) >= POINTER_PIXELS.dragThreshold
      if (!isDragging) return
      const delta = translateShape(point, -pressEvent.point.x, -pressEvent.point.y)
      const nextShape = getShape(delta, useShapeTool().snapStep)
      if (dequal(nextShape, shape)) return
      shape = nextShape
      document.reviseGesture(() => replaceShape(document, initialShape, shape, label))
      gesture.region = roundRegionOutward(getShapeBounds(shape))
    },
    onRelease: () => isDragging || selection.inspectShape(initialShape),
  }
  return gesture
}

const HANDLE_LABELS: Record<ShapeHandle['kind'], string> = {
  resize: 'Resize shape',
  vertex: 'Move vertex',
  newVertex: 'Add vertex',
  waypoint: 'Move waypoint',
  newWaypoint: 'Add waypoint',
}

/** Drags the handle of the selected shape under the pointer. With the command key, removes its vertex or waypoint. */
export function createHandleGesture(event: ToolEvent): Gesture | undefined {
  const handle = findHandleAtPointer(event)
  const { shape } = useSelection()
  if (!handle || !shape) return undefined
  if (event.commandKey && handle.remove) {
    replaceShape(event.document, shape, handle.remove())
    return { label: `Remove ${handle.kind}` }
  }
  const gesture = createShapeDragGesture(event, shape, HANDLE_LABELS[handle.kind], handle.drag)
  if (handle.kind === 'resize')
    gesture.paint = (frame) => drawSizeLabel(frame, getShapeBounds(useSelection().shape ?? shape))
  return gesture
}

export function createShapeMoveGesture(event: ToolEvent): Gesture | undefined {
  const shape = findEditableShape(event)
  if (!shape) return undefined
  return createShapeDragGesture(event, shape, 'Move shape', (delta, step) => {
    const { x, y } = snapPoint(delta, step)
    return offsetShape(shape, x, y)
  })
}

/** The CSS cursor over a handle or a shape. */
export function getShapeCursor(event: ToolEvent): string | undefined {
  const handle = findHandleAtPointer(event)
  if (!handle) return findEditableShape(event) && 'move'
  if (!handle.direction) return handle.kind.startsWith('new') ? 'copy' : 'pointer'
  const { x, y } = handle.direction
  if (x && y) return x === y ? 'nwse-resize' : 'nesw-resize'
  return x ? 'ew-resize' : 'ns-resize'
}
