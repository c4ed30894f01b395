import { DARK_COLOURS, LIGHT_COLOURS, type OverlayColours } from '@shared/analysis/presentation/colours'
import type { Point } from '@shared/level/level'
import { drawLabel } from '@renderer/canvas/draw'
import type { PaintFrame } from '@renderer/canvas/painter'

export const getOverlayColours = (isDark: boolean): OverlayColours => (isDark ? DARK_COLOURS : LIGHT_COLOURS)

/** Opacity of a verdict that was computed before the last edit. */
export const STALE_ALPHA = 0.4

/** Strokes the current path over a wider contrasting stroke. `width` and `dash` are in CSS pixels. */
export function strokeWithHalo(
  { context, pixelSize, isDark }: PaintFrame,
  colour: string,
  width: number,
  dash: number[] = [],
): void {
  context.lineJoin = 'round'
  context.lineCap = 'round'
  context.setLineDash(dash.map((length) => length * pixelSize))
  context.strokeStyle = `${getOverlayColours(isDark).ink}a0`
  context.lineWidth = (width + 2) * pixelSize
  context.stroke()
  context.strokeStyle = colour
  context.lineWidth = width * pixelSize
  context.stroke()
  context.setLineDash([])
}

/** Draws a label on `background`, with the overlay's contrast colour as the default text colour. */
export function drawTag(
  frame: PaintFrame,
  text: string,
  position: Point,
  background: string,
  colour = getOverlayColours(frame.isDark).ink,
): void {
  drawLabel(frame, text, position, { background, colour })
}
