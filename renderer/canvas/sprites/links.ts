import { getItemColor, type Entity } from '@shared/level/entities'
import { getCellRegion } from '@shared/level/geometry'
import type { Point, Region } from '@shared/level/level'
import { clamp } from '@shared/numbers'
import { getItemStyle } from '../item-styles'
import type { PaintFrame } from '../painter'
import type { EntityAppearance } from './entities'
import { getAbilityStyle, TELEPORTER_COLOUR } from './items'

/** The height of a link's arch as a fraction of its length, and at most `maxCells`. */
const ARCH = { fraction: 0.22, maxCells: 3 }
const ARROW_PIXELS = 8
const INACTIVE_ALPHA = 0.85

export const getRegionCentre = ({ x, y, width, height }: Region): Point => ({ x: x + width / 2, y: y + height / 2 })

/** The main colour of the sprite of a key, a switch, an ability or a teleporter. */
export function getItemFill(item: EntityAppearance): string {
  if (item.kind === 'teleporter') return TELEPORTER_COLOUR
  if (item.kind === 'ability') return getAbilityStyle(item).fill
  return getItemStyle(getItemColor(item)).fill
}

/** The point at which the ray from the centre of `region` to `point` leaves `region`. */
function getExitPoint(region: Region, point: Point): Point {
  const centre = getRegionCentre(region)
  const [dx, dy] = [point.x - centre.x, point.y - centre.y]
  const fraction = clamp(Math.min(region.width / 2 / Math.abs(dx), region.height / 2 / Math.abs(dy)) || 0, 0, 1)
  return { x: centre.x + dx * fraction, y: centre.y + dy * fraction }
}

/** Draws an arched arrow from the item `source` to `target`. */
export function drawLink(
  frame: Pick<PaintFrame, 'context' | 'pixelSize' | 'isDark'>,
  source: Entity,
  target: Region,
  isActive: boolean,
): void {
  const { context, pixelSize, isDark } = frame
  const [from, to] = [getRegionCentre(getCellRegion(source)), getRegionCentre(target)]
  const length = Math.hypot(to.x - from.x, to.y - from.y)
  if (!length) return
  // The arch bulges upward, except that the return link of a pair of teleporters takes the other side.
  const side = source.kind === 'teleporter' || to.x >= from.x ? 1 : -1
  const bulge = (side * 2 * Math.min(length * ARCH.fraction, ARCH.maxCells)) / length
  const control = { x: (from.x + to.x) / 2 + (to.y - from.y) * bulge, y: (from.y + to.y) / 2 - (to.x - from.x) * bulge }
  const [start, end] = [getExitPoint(getCellRegion(source), control), getExitPoint(target, control)]
  const curve = new Path2D()
  curve.moveTo(start.x, start.y)
  curve.quadraticCurveTo(control.x, control.y, end.x, end.y)
  const arrowhead = new Path2D()
  const angle = Math.atan2(to.y - control.y, to.x - control.x)
  for (const turn of [-0.45, 0.45]) {
    arrowhead.moveTo(end.x, end.y)
    const size = ARROW_PIXELS * pixelSize
    arrowhead.lineTo(end.x - size * Math.cos(angle + turn), end.y - size * Math.sin(angle + turn))
  }
  context.save()
  context.globalAlpha = isActive ? 1 : INACTIVE_ALPHA
  context.lineCap = 'round'
  const width = isActive ? 2.4 : 2
  for (const [colour, pixels] of [
    [isDark ? '#10131c90' : '#1b203070', width + 1.2],
    [getItemFill(source), width],
  ] as const) {
    Object.assign(context, { strokeStyle: colour, lineWidth: pixels * pixelSize })
    context.setLineDash(isActive ? [] : [pixelSize, 6 * pixelSize])
    context.stroke(curve)
    context.setLineDash([])
    context.stroke(arrowhead)
  }
  context.restore()
}
