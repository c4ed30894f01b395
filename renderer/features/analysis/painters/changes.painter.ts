import { intersectRegions } from '@shared/level/geometry'
import { getOverlayColours } from '../overlay/style'
import { useAnalysis } from '../analysis-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useProjectChecks } from '../project-checks-store'
import { definePainter } from '@renderer/canvas/painter'

/** Shades the regions of the active level that tuning made unreachable or reachable. */
export default definePainter({
  layer: 'overlay',
  order: 6,
  isActive: () =>
    useProjectChecks().activeLevelChanges.length > 0 && useAnalysis().showOverlay && usePlaytest().mode === 'off',
  paint(frame) {
    const { context, visibleRegion, isDark, pixelSize } = frame
    const colours = getOverlayColours(isDark)
    for (const { isLoss, regions, bounds } of useProjectChecks().activeLevelChanges) {
      if (!bounds || !intersectRegions(bounds, visibleRegion)) continue
      const colour = isLoss ? colours.unreachable : colours.reachable
      const visibleRegions = regions.filter((region) => intersectRegions(region, visibleRegion))
      context.fillStyle = `${colour}40`
      context.strokeStyle = colour
      context.lineWidth = pixelSize
      for (const { x, y, width, height } of visibleRegions) {
        context.fillRect(x, y, width, height)
        context.strokeRect(x, y, width, height)
      }
    }
  },
})
