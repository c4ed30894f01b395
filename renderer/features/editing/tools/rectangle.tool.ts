import { Square } from '@lucide/vue'
import { getCellRegion } from '@shared/level/geometry'
import { Brush } from './brush'
import { createSlopeGesture } from './slope-stroke'
import { createRectangleGesture } from './strokes'
import { defineTool } from '@renderer/canvas/tool'

export default defineTool({
  id: 'rectangle',
  label: 'Rectangle',
  icon: Square,
  hint: 'Drag from corner to corner.',
  keys: ['P'],
  order: 220,
  isPaintTool: true,
  showsReach: true,
  onPress(event) {
    const brush = new Brush(event.document)
    return createSlopeGesture(brush, event) ?? createRectangleGesture(brush, event)
  },
  drawPreview(frame, { document, point }) {
    const brush = new Brush(document)
    brush.drawPreview(frame, getCellRegion(brush.getGridPosition(point)))
  },
})
