import { getCellRegion } from '@shared/level/geometry'
import { sweepBox } from '@shared/editing/shapes'
import { useSettings } from '@renderer/workbench/settings-store'
import { useToolbox } from '../toolbox-store'
import { Brush } from '../tools/brush'
import { drawSpanPreview } from '../tools/previews'
import { createFillOrRectangleGesture, createFreehandGesture } from '../tools/strokes'
import type { Tool, ToolEvent } from '@renderer/canvas/tool'
import { getToolById } from '@renderer/canvas/tool-registry'
import { entityEraser } from '../tools/entity.tool'
import { removeShapes } from '@shared/editing/shape-edits'
import { findShapeAtPointer } from '../tools/shape-drag'

type ToolOverride = Pick<Tool, 'onPress' | 'drawPreview'>

const createLineOverride = (isErasing: boolean): ToolOverride => ({
  onPress: (event) =>
    createFreehandGesture(new Brush(event.document, { isErasing }), event, useToolbox().lastStrokeEnd),
  drawPreview(frame, { document, point }) {
    const brush = new Brush(document, { isErasing })
    const endRegion = brush.getFootprint(point)
    drawSpanPreview(
      frame,
      brush.grid,
      sweepBox(brush.getFootprint(useToolbox().lastStrokeEnd ?? point), endRegion, endRegion),
    )
    brush.drawPreview(frame, endRegion)
  },
})

const createFillOverride = (isErasing: boolean): ToolOverride => ({
  onPress: (event) => createFillOrRectangleGesture(new Brush(event.document, { isErasing }), event),
  drawPreview(frame, { document, point }) {
    const brush = new Brush(document, { isErasing })
    brush.drawPreview(frame, getCellRegion(brush.getGridPosition(point)))
  },
})

const shapeEraser: ToolOverride = {
  onPress(event) {
    const shape = findShapeAtPointer(event)
    if (shape) removeShapes(event.document, [shape])
    return { label: 'Erase' }
  },
}

/** Returns the tool that handles a press of `button`, given the active `tool`, the modifiers and the keymap. */
export function resolveTool(tool: Tool, { shiftKey, altKey }: ToolEvent, button: 'left' | 'right'): Tool | null {
  const isRightButton = button === 'right'
  const isErasing = tool.id === 'eraser'
  if (useSettings().keymap === 'tiled') {
    if (isRightButton) return getToolById('picker')
    return shiftKey && (tool.id === 'brush' || isErasing) ? { ...tool, ...createLineOverride(isErasing) } : tool
  }
  if (altKey && !isRightButton) return getToolById('picker')
  if (tool.id === 'entity' && isRightButton) return { ...tool, ...entityEraser }
  if (['shape', 'preset'].includes(tool.id) && isRightButton) return { ...tool, ...shapeEraser }
  if (!tool.isPaintTool) return isRightButton ? null : tool
  if (shiftKey) return { ...tool, ...createFillOverride(isErasing || isRightButton) }
  return isRightButton ? getToolById('eraser') : tool
}
