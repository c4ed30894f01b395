import { useCanvas } from '../canvas-store'
import { definePainter } from '../painter'
import { requestRedraw } from '../redraw'
import { getScene } from '../scene/scene'

export default definePainter({
  layer: 'level',
  order: 0,
  paint(frame) {
    const scene = getScene(frame)
    const canvas = useCanvas()
    scene.pinLayers(canvas.pinnedLayers)
    scene.hideCells(canvas.hiddenCells)
    if (!scene.paintBack(frame, { isAnimated: canvas.animatesTiles })) requestRedraw()
  },
})
