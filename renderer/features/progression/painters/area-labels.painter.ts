import { definePainter } from '@renderer/canvas/painter'
import { getAreaEmphasis } from '../area-emphasis'
import { drawAreaLabels } from '../draw-areas'
import { useProgression } from '../progression-store'

export default definePainter({
  layer: 'overlay',
  order: 20,
  isActive: () => useProgression().isShown && !useProgression().isStale,
  paint(frame) {
    const map = useProgression().map!
    drawAreaLabels(
      frame,
      map,
      map.areas.filter((area) => getAreaEmphasis(area) === 'normal'),
    )
  },
})
