import { Paintbrush } from '@lucide/vue'
import { Brush } from './brush'
import { createFreehandGesture } from './strokes'
import { defineTool } from '@renderer/canvas/tool'
import { createSlopeGesture } from './slope-stroke'

export default defineTool({
  id: 'brush',
  label: 'Brush',
  icon: Paintbrush,
  hint: 'Drag to paint. [ and ] change the size.',
  keys: ['B'],
  order: 200,
  isPaintTool: true,
  showsReach: true,
  usesBrushSize: true,
  onPress(event) {
    const brush = new Brush(event.document)
    return createSlopeGesture(brush, event) ?? createFreehandGesture(brush, event)
  },
  drawPreview(frame, { document, point }) {
    const brush = new Brush(document)
    brush.drawPreview(frame, brush.getFootprint(point))
  },
})
