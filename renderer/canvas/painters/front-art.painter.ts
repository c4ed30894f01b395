import { definePainter, hasFrontArt } from '../painter'
import { requestRedraw } from '../redraw'
import { getScene } from '../scene/scene'

export default definePainter({
  layer: 'front',
  isActive: hasFrontArt,
  paint(frame) {
    if (!getScene(frame).paintFront(frame)) requestRedraw()
  },
})
