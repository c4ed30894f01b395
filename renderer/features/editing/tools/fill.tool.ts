import { PaintBucket } from '@lucide/vue'
import { getCellRegion } from '@shared/level/geometry'
import { Brush } from './brush'
import { drawSpanPreview } from './previews'
import { createFillGesture } from './strokes'
import { defineTool } from '@renderer/canvas/tool'

export default defineTool({
  id: 'fill',
  label: 'Fill',
  icon: PaintBucket,
  hint: 'Click to fill the shaded area.',
  keys: ['F'],
  order: 230,
  isPaintTool: true,
  showsReach: true,
  onPress: (event) => createFillGesture(new Brush(event.document), event),
  drawPreview(frame, { document, point }) {
    const brush = new Brush(document)
    const gridPosition = brush.getGridPosition(point)
    drawSpanPreview(frame, brush.grid, brush.getFillSpans(gridPosition))
    brush.drawPreview(frame, getCellRegion(gridPosition))
  },
})
