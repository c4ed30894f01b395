import { getBoundsRegion, intersectRegions } from '@shared/level/geometry'
import { useCanvas } from '../canvas-store'
import { toDevicePixels, setDevicePixelUnits } from '../device-pixels'
import { getPalette } from '../sprites/palette'
import { definePainter, getLayerAboveArt } from '../painter'

/** Cell size in CSS pixels below which only major lines are drawn. */
const MIN_SPACING_PIXELS = 10
const MAJOR_LINE_INTERVAL = 10

export default definePainter({
  layer: getLayerAboveArt,
  order: 10,
  isActive: () => useCanvas().showGrid,
  paint(frame) {
    const { context, level, scale, density, isDark } = frame
    const clippedRegion = intersectRegions(frame.visibleRegion, getBoundsRegion(level))
    if (!clippedRegion || scale * MAJOR_LINE_INTERVAL < MIN_SPACING_PIXELS * 3) return
    const { grid, gridMajor } = getPalette(isDark)
    const [left, top, width, height] = toDevicePixels(clippedRegion, density)
    const step = scale < MIN_SPACING_PIXELS ? MAJOR_LINE_INTERVAL : 1
    const drawLines = (from: number, count: number, draw: (position: number) => void) => {
      for (let line = Math.ceil(from / step) * step; line < from + count; line += step) {
        context.fillStyle = line % MAJOR_LINE_INTERVAL ? grid : gridMajor
        draw(Math.round(line * density))
      }
    }
    setDevicePixelUnits(frame)
    drawLines(clippedRegion.x, clippedRegion.width, (x) => context.fillRect(x, top, 1, height))
    drawLines(clippedRegion.y, clippedRegion.height, (y) => context.fillRect(left, y, width, 1))
  },
})
