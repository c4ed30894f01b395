import { intersectRegions } from '@shared/level/geometry'
import { SIDES, type EdgeKind, type Region, type Side } from '@shared/level/level'
import { definePainter } from '../painter'

/** An open edge has no bar. */
const EDGE_COLOURS: Partial<Record<EdgeKind, string>> = { wall: '#7d879c', deadly: '#e5484d', exit: '#30c884' }
/** In CSS pixels. */
const BAR_PIXELS = 4

/** Draws a bar outside each level edge, coloured by its `EdgeKind`. */
export default definePainter({
  layer: 'level',
  order: 15,
  paint({ context, level: { width, height, edges }, visibleRegion, pixelSize }) {
    const barThickness = BAR_PIXELS * pixelSize
    const bars: Record<Side, Region> = {
      left: { x: -barThickness, y: 0, width: barThickness, height },
      right: { x: width, y: 0, width: barThickness, height },
      top: { x: 0, y: -barThickness, width, height: barThickness },
      bottom: { x: 0, y: height, width, height: barThickness },
    }
    for (const side of SIDES) {
      const colour = EDGE_COLOURS[edges[side]]
      const visibleBar = intersectRegions(bars[side], visibleRegion)
      if (!colour || !visibleBar) continue
      context.fillStyle = colour
      context.fillRect(visibleBar.x, visibleBar.y, visibleBar.width, visibleBar.height)
    }
  },
})
