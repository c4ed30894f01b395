import type { VerdictStyle } from '@shared/analysis/presentation/verdict-style'
import type { Point } from '@shared/level/level'
import { createOffscreenContext } from '@renderer/canvas/draw'
import type { PaintFrame } from '@renderer/canvas/painter'
import { addGlyph } from './glyphs'
import { getOverlayColours } from './style'

const SPRITE_PIXELS = 40
const sprites = new Map<string, OffscreenCanvas>()

/** The outline encodes `style` at small sizes: a circle, a square, a diamond for unknown and a triangle for a trap. */
function traceBadgeOutline(context: OffscreenCanvasRenderingContext2D, style: VerdictStyle): void {
  if (style === 'trap') {
    context.moveTo(-9.4, -7.6)
    context.lineTo(9.4, -7.6)
    context.lineTo(0, 9.4)
    return context.closePath()
  }
  context.save()
  if (style === 'unknown') context.rotate(Math.PI / 4)
  const halfSize = { reachable: 8.6, withinMargin: 8.6, unreachable: 8, unknown: 7.2 }[style]
  context.roundRect(
    -halfSize,
    -halfSize,
    2 * halfSize,
    2 * halfSize,
    style === 'reachable' || style === 'withinMargin' ? halfSize : 2.5,
  )
  context.restore()
}

function getBadgeSprite(style: VerdictStyle, isDark: boolean): OffscreenCanvas {
  const cachedSprite = sprites.get(style + isDark)
  if (cachedSprite) return cachedSprite
  const colours = getOverlayColours(isDark)
  const context = createOffscreenContext(SPRITE_PIXELS, SPRITE_PIXELS)
  context.setTransform(SPRITE_PIXELS / 20, 0, 0, SPRITE_PIXELS / 20, SPRITE_PIXELS / 2, SPRITE_PIXELS / 2)
  traceBadgeOutline(context, style)
  Object.assign(context, { fillStyle: colours[style], strokeStyle: colours.ink, lineCap: 'round', lineJoin: 'round' })
  context.fill()
  context.stroke()
  const glyph = new Path2D()
  if (style === 'trap') addGlyph(glyph, style, 0, -1.8, 6)
  else addGlyph(glyph, style, 0, 0, 10)
  context.lineWidth = 2
  context.stroke(glyph)
  sprites.set(style + isDark, context.canvas)
  return context.canvas
}

/** Draws the badge for `style` at the top right of a cell. `sizePixels` is its width in CSS pixels. */
export function drawBadge(
  { context, pixelSize, isDark }: PaintFrame,
  style: VerdictStyle,
  { x, y }: Point,
  sizePixels: number,
): void {
  const size = sizePixels * pixelSize
  context.drawImage(getBadgeSprite(style, isDark), x + 0.75, y + 0.25 - size, size, size)
}
