import { useCanvas } from '@renderer/canvas/canvas-store'
import { useToolbox } from '../toolbox-store'
import { resolveTool } from '../input/mouse-bindings'
import { definePainter } from '@renderer/canvas/painter'

export default definePainter({
  layer: 'tools',
  order: 50,
  isActive: () => useCanvas().pointer !== null,
  paint(frame) {
    const { gesture, pointer } = useCanvas()
    if (gesture) gesture.paint?.(frame)
    else if (pointer) resolveTool(useToolbox().tool, pointer, 'left')?.drawPreview?.(frame, pointer)
  },
})
