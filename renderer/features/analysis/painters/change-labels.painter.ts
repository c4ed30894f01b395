import { intersectRegions } from '@shared/level/geometry'
import { useProjectChecks } from '../project-checks-store'
import { drawLabel } from '@renderer/canvas/draw'
import { getOverlayColours } from '../overlay/style'
import { definePainter } from '@renderer/canvas/painter'
import changesPainter from './changes.painter'

/** CSS pixels per cell below which no labels are drawn. */
const MIN_LABEL_SCALE = 8
/** Offsets the label above a verdict badge. */
const LABEL_ANCHOR = { x: 0.5, y: 1.9 }

/** Labels the regions that tuning made unreachable or reachable, unless another label overlaps. */
export default definePainter({
  ...changesPainter,
  order: 40,
  paint(frame) {
    if (frame.scale < MIN_LABEL_SCALE) return
    const { unreachable, reachable, ink } = getOverlayColours(frame.isDark)
    for (const { isLoss, regions } of useProjectChecks().activeLevelChanges) {
      const region = regions.find((candidate) => intersectRegions(candidate, frame.visibleRegion))
      const style = {
        background: isLoss ? unreachable : reachable,
        colour: ink,
        anchor: LABEL_ANCHOR,
        skipsOnOverlap: true,
      }
      if (region)
        drawLabel(frame, isLoss ? '− lost' : '+ gained', { x: region.x + region.width / 2, y: region.y }, style)
    }
  },
})
