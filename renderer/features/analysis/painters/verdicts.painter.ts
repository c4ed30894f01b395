import { getSiteStyle, getVerdictStyle, listBadgedSites } from '@shared/analysis/presentation/verdict-style'
import { expandRegion } from '@shared/level/geometry'
import { containsPoint } from '@shared/level/level'
import { drawBadge } from '../overlay/badges'
import { drawFootholds } from '../overlay/footholds'
import { drawRoute } from '../overlay/paths'
import { STALE_ALPHA } from '../overlay/style'
import { useAnalysis } from '../analysis-store'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useProject } from '@renderer/project/project-store'
import { useAnalysisQueries } from '../analysis-queries-store'
import { definePainter } from '@renderer/canvas/painter'

/** CSS pixels per cell below which reachable coins have no badge. */
const MIN_ALL_BADGES_SCALE = 14
/** Limit on coin badges per frame. The Problems panel lists the rest. */
const MAX_BADGE_COUNT = 600
const PLAYING_ALPHA = 0.55
const BADGE_PIXELS = { goal: 18, largeSite: 20, smallSite: 13, largeCoin: 17, smallCoin: 11 }

export default definePainter({
  layer: 'overlay',
  order: 10,
  isActive: () => useAnalysis().showOverlay && !useAnalysis().isOverlayReplaced && useAnalysis().viewModel !== null,
  paint(frame) {
    const { viewModel, showRoute } = useAnalysis()
    if (!viewModel) return
    const { context, scale } = frame
    const { report, route, tickRate } = viewModel
    const isPlaying = usePlaytest().mode !== 'off'
    const setAlpha = (isStale = false) =>
      (context.globalAlpha = (isPlaying ? PLAYING_ALPHA : 1) * (isStale ? STALE_ALPHA : 1))
    setAlpha()
    drawFootholds(frame, report)
    if (isPlaying) return

    setAlpha(viewModel.isRouteStale)
    const { gap, explanation } = useAnalysisQueries()
    if (route && showRoute && !gap)
      drawRoute(frame, route, tickRate, useProject().settings.smallestWindowTicks, explanation.miss)
    const paddedView = expandRegion(frame.visibleRegion, 1)
    for (const goal of report.goals) {
      const { cell, exitSide, reason, stale } = goal
      if (exitSide || reason === 'pending' || !containsPoint(paddedView, cell.x, cell.y)) continue
      setAlpha(stale)
      drawBadge(frame, getVerdictStyle(goal), cell, BADGE_PIXELS.goal)
    }
    for (const site of listBadgedSites(report.trapSites)) {
      if (!containsPoint(paddedView, site.x, site.y)) continue
      setAlpha(site.stale)
      drawBadge(
        frame,
        getSiteStyle(site),
        site,
        scale < MIN_ALL_BADGES_SCALE ? BADGE_PIXELS.smallSite : BADGE_PIXELS.largeSite,
      )
    }

    setAlpha()
    for (const item of report.items)
      if (
        getVerdictStyle(item) !== 'reachable' &&
        item.reason !== 'pending' &&
        containsPoint(paddedView, item.x, item.y)
      )
        drawBadge(frame, getVerdictStyle(item), item, BADGE_PIXELS.largeCoin)

    let remainingBadgeCount = MAX_BADGE_COUNT
    for (const coin of report.coins) {
      const style = getVerdictStyle(coin)
      const isSuppressed = coin.reason === 'pending' || (style === 'reachable' && scale < MIN_ALL_BADGES_SCALE)
      if (isSuppressed || !containsPoint(paddedView, coin.x, coin.y)) continue
      if (!remainingBadgeCount--) break
      setAlpha(coin.stale)
      const isSmall = style === 'reachable' || scale < MIN_ALL_BADGES_SCALE
      drawBadge(frame, style, coin, isSmall ? BADGE_PIXELS.smallCoin : BADGE_PIXELS.largeCoin)
    }
  },
})
