import { expandRegion, getCellRegion } from '@shared/level/geometry'
import { useSelection } from '../selection-store'
import { getAccentColour, drawOutline } from '@renderer/canvas/draw'
import { drawSizeLabel } from '../tools/previews'
import { definePainter } from '@renderer/canvas/painter'

export default definePainter({
  layer: 'tools',
  order: 40,
  isActive: () => !useSelection().isEmpty,
  paint(frame) {
    const { context, pixelSize, isDark } = frame
    const { region, entity } = useSelection()
    if (entity) drawOutline(frame, expandRegion(getCellRegion(entity), 2 * pixelSize))
    if (!region) return
    context.fillStyle = `${getAccentColour(isDark)}24`
    context.fillRect(region.x, region.y, region.width, region.height)
    context.setLineDash([6 * pixelSize, 4 * pixelSize])
    drawOutline(frame, region)
    drawSizeLabel(frame, region)
  },
})
