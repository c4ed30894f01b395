import { Slash } from '@lucide/vue'
import { Brush } from './brush'
import { createLineGesture } from './strokes'
import { defineTool } from '@renderer/canvas/tool'
import brushTool from './brush.tool'
import { createSlopeGesture } from './slope-stroke'

export default defineTool({
  id: 'line',
  label: 'Line',
  icon: Slash,
  hint: 'Drag from one end to the other.',
  keys: ['L'],
  order: 210,
  isPaintTool: true,
  showsReach: true,
  usesBrushSize: true,
  onPress(event) {
    const brush = new Brush(event.document)
    return createSlopeGesture(brush, event) ?? createLineGesture(brush, event)
  },
  drawPreview: (frame, event) => brushTool.drawPreview?.(frame, event),
})
