import { isStaleAt, type MergedReport } from '@shared/analysis/presentation/stale-verdicts'
import { listLedges, type Ledge } from '@shared/analysis/diagnosis/ledges'
import { getVerdictStyle, type VerdictStyle } from '@shared/analysis/presentation/verdict-style'
import { getFootholdAt } from '@shared/analysis/report/report'
import { getSurfaceCentre, listSurfaces } from '@shared/analysis/report/surface-table'
import { getBoundsRegion, intersectRegions } from '@shared/level/geometry'
import type { Point } from '@shared/level/level'
import type { Segment } from '@shared/physics/convex-polygon'
import { createOffscreenContext } from '@renderer/canvas/draw'
import type { PaintFrame } from '@renderer/canvas/painter'
import { createCarriedLedgeTest } from './carried-ledges'
import { addGlyph, type GLYPHS } from './glyphs'
import { subtractLowHazards } from './hazard-gaps'
import { getOverlayColours, STALE_ALPHA } from './style'

/** CSS pixels per cell below which a foothold is drawn as one overview pixel. */
const MIN_BAR_SCALE = 6
/** CSS pixels per cell from which a foothold also has a glyph. */
const MIN_GLYPH_SCALE = 14
/** Dash length and period of a bar, in cells. Other verdict styles have a solid bar. */
const DASH_PATTERNS = { unreachable: { length: 0.6, period: 1 }, unknown: { length: 1 / 6, period: 1 / 3 } }

interface VerdictOverview {
  /** The packed verdicts that `image` shows. */
  footholds: Uint8Array
  isDark: boolean
  image: ImageData
  context: OffscreenCanvasRenderingContext2D
}

let overview: VerdictOverview | undefined

/** Renders one pixel per cell, starting at row −1. Only the range of rows with changed verdicts is uploaded. */
function renderVerdictOverview(report: MergedReport, isDark: boolean): OffscreenCanvas {
  const { width, footholds } = report
  const rowCount = report.height + 1
  if (overview?.isDark !== isDark || overview.image.width !== width || overview.image.height !== rowCount)
    overview = {
      footholds: new Uint8Array(footholds.length),
      isDark,
      image: new ImageData(width, rowCount),
      context: createOffscreenContext(width, rowCount),
    }
  const { footholds: drawnFootholds, image, context } = overview
  if (drawnFootholds === footholds) return context.canvas
  const pixels = new Uint32Array(image.data.buffer)
  const palette = new Uint32Array(256)
  let [top, bottom] = [rowCount, 0]
  for (let row = 0; row < rowCount; row++)
    for (let cellIndex = row * width, end = cellIndex + width; cellIndex < end; cellIndex++) {
      const packedVerdict = footholds[cellIndex]
      if (packedVerdict === drawnFootholds[cellIndex]) continue
      pixels[cellIndex] =
        packedVerdict && (palette[packedVerdict] ||= getVerdictPixel(report, cellIndex % width, row - 1, isDark))
      top = Math.min(top, row)
      bottom = row + 1
    }
  if (top < bottom) context.putImageData(image, 0, 0, 0, top, width, bottom - top)
  overview.footholds = footholds
  return context.canvas
}

function getVerdictPixel(report: MergedReport, x: number, y: number, isDark: boolean): number {
  const verdict = getFootholdAt(report, x, y)
  const colour = verdict ? getOverlayColours(isDark)[getVerdictStyle(verdict)] : '#000000'
  const alpha = isStaleAt(report, x, y) || verdict?.reason === 'pending' ? 255 * STALE_ALPHA : 255
  const bytes = [1, 3, 5].map((offset) => parseInt(colour.slice(offset, offset + 2), 16))
  return new Uint32Array(Uint8Array.of(...bytes, alpha).buffer)[0]
}

function drawVerdictOverview({ context, visibleRegion, isDark, density }: PaintFrame, report: MergedReport): void {
  const clippedRegion = intersectRegions(visibleRegion, {
    ...getBoundsRegion(report),
    y: -1,
    height: report.height + 1,
  })
  if (!clippedRegion) return
  const { x, y, width, height } = clippedRegion
  context.imageSmoothingEnabled = density < 0.5
  context.drawImage(renderVerdictOverview(report, isDark), x, y + 1, width, height, x, y, width, height)
}

/** Shades the cell's height above each of `surfaces`. */
function fillAboveSurfaces({ context }: PaintFrame, surfaces: Segment[]): void {
  for (const { x0, y0, x1, y1 } of surfaces) {
    context.beginPath()
    context.moveTo(x0, y0)
    context.lineTo(x1, y1)
    context.lineTo(x1, y1 - 1)
    context.lineTo(x0, y0 - 1)
    context.fill()
  }
}

/** `isThin` is for the path of a moving shape, which has a bar in every row and would otherwise hide the shape. */
function drawBars(frame: PaintFrame, surfaces: Segment[], style: VerdictStyle, isThin: boolean): void {
  const { context, level, pixelSize, scale, isDark } = frame
  const bars = level.shapes.length ? surfaces.flatMap((surface) => subtractLowHazards(surface, level.shapes)) : surfaces
  const colours = getOverlayColours(isDark)
  const fullThickness = scale < MIN_GLYPH_SCALE ? 2 : 3
  const thickness = (isThin ? 1 : fullThickness) * pixelSize
  const dashPattern =
    style === 'unreachable' || style === 'unknown'
      ? DASH_PATTERNS[scale < MIN_GLYPH_SCALE ? 'unreachable' : style]
      : null
  const strokeBars = (colour: string, margin: number) => {
    const inset = (dashPattern ? (dashPattern.period - dashPattern.length) / 2 : pixelSize) - margin
    context.strokeStyle = colour
    context.lineWidth = thickness + 2 * margin
    let dashScale = 0
    // One stroke per surface: a single line segment renders much faster than a compound path.
    for (const { x0, y0, x1, y1 } of bars) {
      const slope = (y1 - y0) / (x1 - x0)
      const lengthPerCell = Math.sqrt(1 + slope * slope)
      if (dashPattern && lengthPerCell !== dashScale) {
        dashScale = lengthPerCell
        context.setLineDash([(dashPattern.period - 2 * inset) * dashScale, Math.max(0, 2 * inset) * dashScale])
      }
      // A slope has one surface in each row, which join without a gap.
      const endInset = dashPattern || slope === 0 ? Math.min(inset, (x1 - x0) / 4) : 0
      const lift = (thickness / 2 + 2 * pixelSize) * lengthPerCell
      context.beginPath()
      context.moveTo(x0 + endInset, y0 + slope * endInset - lift)
      context.lineTo(x1 - endInset, y1 - slope * endInset - lift)
      context.stroke()
    }
    context.setLineDash([])
  }
  context.lineCap = 'butt'
  if (scale >= MIN_GLYPH_SCALE && !isThin) strokeBars(`${colours.ink}b0`, pixelSize)
  strokeBars(colours[style], 0)
  context.fillStyle = `${colours[style]}38`
  if (style === 'trap') fillAboveSurfaces(frame, surfaces)
}

function drawGlyphs(
  { context, pixelSize, scale, isDark }: PaintFrame,
  name: keyof typeof GLYPHS,
  positions: Point[],
): void {
  if (!positions.length) return
  const size = Math.min(0.42 * scale + 2, 13) * pixelSize
  const path = new Path2D()
  for (const { x, y } of positions) addGlyph(path, name, x, y - 7 * pixelSize - size / 2, size)
  context.lineCap = context.lineJoin = 'round'
  context.lineWidth = 1.6 * pixelSize
  context.strokeStyle = getOverlayColours(isDark)[name]
  context.stroke(path)
}

/** The point over which the glyph of the foothold `x`, `y` is drawn. On a slope it is raised to clear the bar. */
function getGlyphAnchor(report: MergedReport, x: number, y: number): Point {
  const surfaces = listSurfaces(report, { x, y })
  const centre = getSurfaceCentre(surfaces)
  return { x: centre.x, y: centre.y - Math.abs(surfaces[0].y1 - surfaces[0].y0) / 4 }
}

const listGlyphAnchors = (report: MergedReport, { x, y, width }: Ledge): Point[] =>
  Array.from({ length: width }, (_, index) => getGlyphAnchor(report, x + index, y))

/** Draws a bar along the ground of each visible foothold. Its dash pattern and colour encode the verdict. */
export function drawFootholds(frame: PaintFrame, report: MergedReport): void {
  const { context, scale, visibleRegion } = frame
  if (scale < MIN_BAR_SCALE) return drawVerdictOverview(frame, report)
  const groups = new Map<string, { style: VerdictStyle; isDimmed: boolean; isCarried: boolean; ledges: Ledge[] }>()
  const isCarriedLedge = createCarriedLedgeTest(frame.level, visibleRegion)
  for (const ledge of listLedges(report, visibleRegion)) {
    const style = getVerdictStyle(ledge)
    const isDimmed = isStaleAt(report, ledge.x, ledge.y) || ledge.reason === 'pending'
    const isCarried = isCarriedLedge(ledge)
    const key = style + isDimmed + isCarried
    const group = groups.get(key)
    if (group) group.ledges.push(ledge)
    else groups.set(key, { style, isDimmed, isCarried, ledges: [ledge] })
  }
  const { globalAlpha } = context
  for (const { style, isDimmed, isCarried, ledges } of groups.values()) {
    context.globalAlpha = globalAlpha * (isDimmed ? STALE_ALPHA : 1)
    drawBars(
      frame,
      ledges.flatMap((ledge) => listSurfaces(report, ledge)),
      style,
      isCarried,
    )
    if (scale < MIN_GLYPH_SCALE) continue
    if (style !== 'reachable')
      drawGlyphs(
        frame,
        style,
        ledges.filter(({ reason }) => reason !== 'pending').flatMap((ledge) => listGlyphAnchors(report, ledge)),
      )
    else
      drawGlyphs(
        frame,
        'oneWay',
        ledges.filter(({ noWayBack }) => noWayBack).map(({ x, y }) => getGlyphAnchor(report, x, y)),
      )
  }
  context.globalAlpha = globalAlpha
}
