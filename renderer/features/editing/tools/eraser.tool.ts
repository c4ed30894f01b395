import { Eraser } from '@lucide/vue'
import { Brush } from './brush'
import { createFreehandGesture } from './strokes'
import { defineTool } from '@renderer/canvas/tool'

export default defineTool({
  id: 'eraser',
  label: 'Eraser',
  icon: Eraser,
  hint: 'Drag to erase. [ and ] change the size.',
  keys: ['E'],
  order: 240,
  isPaintTool: true,
  usesBrushSize: true,
  onPress: (event) => createFreehandGesture(new Brush(event.document, { isErasing: true }), event),
  drawPreview(frame, { document, point }) {
    const brush = new Brush(document, { isErasing: true })
    brush.drawPreview(frame, brush.getFootprint(point))
  },
})
