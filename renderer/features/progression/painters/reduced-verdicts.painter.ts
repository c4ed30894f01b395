import { mergeStaleVerdicts } from '@shared/analysis/presentation/stale-verdicts'
import { containsPoint } from '@shared/level/level'
import { definePainter } from '@renderer/canvas/painter'
import { drawBadge } from '@renderer/features/analysis/overlay/badges'
import { drawFootholds } from '@renderer/features/analysis/overlay/footholds'
import { getOverlayColours, strokeWithHalo } from '@renderer/features/analysis/overlay/style'
import { useProgression } from '../progression-store'

const BADGE_PIXELS = 16
const MAX_BADGE_COUNT = 600

/** The verdict overlay of the level without the items that are switched off, which are struck through. */
export default definePainter({
  layer: 'overlay',
  order: 10,
  isActive: () => useProgression().isShown && useProgression().reducedReport !== null,
  paint(frame) {
    const { context, visibleRegion, isDark } = frame
    const { reducedReport, itemGroups, excludedIds } = useProgression()
    const report = mergeStaleVerdicts(null, reducedReport!)
    drawFootholds(frame, report)
    const goals = report.goals.filter(({ exitSide }) => !exitSide).map(({ cell, status }) => ({ ...cell, status }))
    const unprovedPickups = [...report.items, ...report.coins].filter(({ status }) => status !== 'reachable')
    const badges = [...goals, ...unprovedPickups].filter(({ x, y }) => containsPoint(visibleRegion, x, y))
    for (const badge of badges.slice(0, MAX_BADGE_COUNT)) drawBadge(frame, badge.status, badge, BADGE_PIXELS)
    context.beginPath()
    for (const { x, y } of itemGroups.flatMap(({ id, entities }) => (excludedIds.includes(id) ? entities : []))) {
      context.moveTo(x, y + 1)
      context.lineTo(x + 1, y)
    }
    strokeWithHalo(frame, getOverlayColours(isDark).path, 2.5)
  },
})
