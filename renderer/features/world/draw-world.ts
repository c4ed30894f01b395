import { listLedges } from '@shared/analysis/diagnosis/ledges'
import { getVerdictStyle } from '@shared/analysis/presentation/verdict-style'
import type { Report } from '@shared/analysis/report/report'
import { listSurfaces } from '@shared/analysis/report/surface-table'
import { getLocalDestination } from '@shared/editing/teleporters'
import { ENTITY_KINDS } from '@shared/level/entities'
import { getCellRegion } from '@shared/level/geometry'
import { containsPoint, type Level, type Region } from '@shared/level/level'
import { getEntitySprite } from '@renderer/canvas/sprites/entities'
import { drawLink } from '@renderer/canvas/sprites/links'
import { getOverlayColours } from '@renderer/features/analysis/overlay/style'
import type { AreaFrame } from '@renderer/features/progression/draw-areas'

/** In CSS pixels: the least size of the start, a goal or an item at any zoom, and the thickness of a verdict. */
const MIN_LANDMARK_PIXELS = 17
const VERDICT_PIXELS = 2.5
const SPRITE_PIXELS = 48

/** Draws the entities that affect play, and where each teleporter leads. */
export function drawWorldEntities(frame: AreaFrame, { entities }: Level): void {
  const { context, visibleRegion, pixelSize, isDark } = frame
  for (const entity of entities) {
    const destination = getLocalDestination(entity)
    if (destination) drawLink(frame, entity, getCellRegion(destination), false)
    const { kind, cellRole, x, y } = entity
    if (!(ENTITY_KINDS[kind].isAnalysed || cellRole) || !containsPoint(visibleRegion, x, y)) continue
    const size = kind === 'coin' || kind === 'checkpoint' || cellRole ? 1 : Math.max(MIN_LANDMARK_PIXELS * pixelSize, 1)
    context.drawImage(getEntitySprite(entity, SPRITE_PIXELS, isDark), x + 0.5 - size / 2, y + 1 - size, size, size)
  }
}

/** Draws the verdict of each foothold in `region` along its ground. Any but `reachable` is dashed. */
export function drawRoomFootholds({ context, pixelSize, isDark }: AreaFrame, report: Report, region: Region): void {
  context.save()
  context.lineWidth = VERDICT_PIXELS * pixelSize
  for (const ledge of listLedges(report, region)) {
    const style = getVerdictStyle(ledge)
    context.beginPath()
    for (const { x0, y0, x1, y1 } of listSurfaces(report, ledge)) {
      context.moveTo(x0, y0)
      context.lineTo(x1, y1)
    }
    context.setLineDash(style === 'reachable' ? [] : [4 * pixelSize, 2 * pixelSize])
    context.strokeStyle = getOverlayColours(isDark)[style]
    context.stroke()
  }
  context.restore()
}
