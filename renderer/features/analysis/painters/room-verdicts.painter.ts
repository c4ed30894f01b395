import { getVerdictStyle } from '@shared/analysis/presentation/verdict-style'
import { intersectRegions, translateShape } from '@shared/level/geometry'
import { containsPoint } from '@shared/level/level'
import { definePainter } from '@renderer/canvas/painter'
import { usePlaytest } from '@renderer/features/playtest/playtest-store'
import { useWorlds } from '@renderer/project/world-store'
import { useAnalysis } from '../analysis-store'
import { drawBadge } from '../overlay/badges'
import { drawFootholds } from '../overlay/footholds'
import { STALE_ALPHA } from '../overlay/style'
import { useWorldCheck } from '../world-check-store'

const BADGE_PIXELS = 16
const MAX_BADGE_COUNT = 600

/** The overlay of a room that has no start of its own: its part of the world's verdicts. */
export default definePainter({
  layer: 'overlay',
  order: 10,
  isActive: () => useWorlds().isStartlessRoom && useAnalysis().showOverlay && usePlaytest().mode === 'off',
  paint(frame) {
    const { result, activeRoomSummary, isStale } = useWorldCheck()
    const roomRegion = activeRoomSummary?.room.region
    if (!result?.check || !roomRegion) return
    const visibleRegion = intersectRegions(translateShape(frame.visibleRegion, roomRegion.x, roomRegion.y), roomRegion)
    if (!visibleRegion) return
    const { report } = result.check
    frame.context.translate(-roomRegion.x, -roomRegion.y)
    frame.context.globalAlpha = isStale ? STALE_ALPHA : 1
    drawFootholds({ ...frame, level: result.world.level, visibleRegion }, report)
    const goals = report.goals.filter(({ exitSide }) => !exitSide).map(({ cell, status }) => ({ ...cell, status }))
    const targets = [...goals, ...report.items, ...report.coins].filter(({ x, y }) =>
      containsPoint(visibleRegion, x, y),
    )
    for (const target of targets.slice(0, MAX_BADGE_COUNT))
      drawBadge(frame, getVerdictStyle(target), target, BADGE_PIXELS)
  },
})
