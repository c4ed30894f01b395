import { SquareDashed } from '@lucide/vue'
import { COLLISION_LOCKED_MESSAGE, isEditable } from '@shared/editing/art'
import { canEditCells } from '@shared/editing/clip'
import { findEntityAt } from '@shared/editing/entities'
import { getCellRegion, getRegionBetween, isSamePoint, translateShape } from '@shared/level/geometry'
import { containsPoint, type Region } from '@shared/level/level'
import { useSelection } from '../selection-store'
import { showToast } from '@renderer/workbench/notifications'
import { drawOutline } from '@renderer/canvas/draw'
import { createEntityDragGesture } from './entity-drag'
import { defineTool, type Gesture, type ToolEvent } from '@renderer/canvas/tool'
import {
  createHandleGesture,
  createShapeMoveGesture,
  findEditableShape,
  findHandleAtPointer,
  getShapeCursor,
} from './shape-drag'
import { drawShapeOutline } from './shape-outline'

function findSelectionAtPointer({ cell }: ToolEvent): Region | null {
  const { region } = useSelection()
  return region && containsPoint(region, cell.x, cell.y) ? region : null
}

const findEntityAtPointer = ({ document: { level }, cell, shiftKey }: ToolEvent) =>
  !shiftKey && isEditable(level.views.entities) ? findEntityAt(level, cell) : undefined

function createMarqueeGesture(pressEvent: ToolEvent): Gesture {
  const selection = useSelection()
  const previousSelection = selection.region ?? selection.entity ?? selection.shape
  // A click clears an existing selection. If there is none, it selects the clicked cell.
  selection.setSelection(previousSelection ? null : getCellRegion(pressEvent.cell))
  let isDragging = false
  return {
    onMove({ cell }) {
      isDragging ||= !isSamePoint(cell, pressEvent.cell)
      if (isDragging) selection.setSelection(getRegionBetween(pressEvent.cell, cell))
    },
    onCancel: () => selection.setSelection(previousSelection),
  }
}

function createRegionDragGesture(pressEvent: ToolEvent, initialRegion: Region): Gesture {
  const selection = useSelection()
  if (!canEditCells(pressEvent.document.level)) showToast(`${COLLISION_LOCKED_MESSAGE} Its cells stay where they are.`)
  const gesture: Gesture = {
    label: 'Move selection',
    region: initialRegion,
    onMove({ cell }) {
      selection.moveTo(translateShape(initialRegion, cell.x - pressEvent.cell.x, cell.y - pressEvent.cell.y))
      gesture.region = selection.region ?? initialRegion
    },
  }
  return gesture
}

export default defineTool({
  id: 'select',
  label: 'Select',
  icon: SquareDashed,
  hint: 'Drag to select a region, then drag it to move it. Click an entity or a shape to inspect it.',
  keys: ['R'],
  order: 190,
  showsReach: true,
  cursor: (event) =>
    findSelectionAtPointer(event) || findEntityAtPointer(event) ? 'move' : (getShapeCursor(event) ?? 'crosshair'),
  onPress(event) {
    const region = findSelectionAtPointer(event)
    const entity = findEntityAtPointer(event)
    if (region) return createRegionDragGesture(event, region)
    const handleGesture = createHandleGesture(event)
    if (handleGesture) return handleGesture
    return entity ? createEntityDragGesture(entity) : (createShapeMoveGesture(event) ?? createMarqueeGesture(event))
  },
  drawPreview(frame, event) {
    if (findSelectionAtPointer(event) || findHandleAtPointer(event)) return
    const shape = !findEntityAtPointer(event) && findEditableShape(event)
    if (shape) drawShapeOutline(frame, shape)
    else drawOutline(frame, getCellRegion(event.cell))
  },
})
