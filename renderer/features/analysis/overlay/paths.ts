import { getWindowGrade, type WindowGrade } from '@shared/analysis/presentation/window-grades'
import type { Miss } from '@shared/analysis/diagnosis/miss'
import { formatMiss } from '@shared/analysis/presentation/miss-format'
import {
  findApex,
  getPointAt,
  getTickCount,
  type FeetPath,
  type ReplayedRoute,
} from '@shared/analysis/diagnosis/feet-paths'
import { convertTicksToMs } from '@shared/analysis/diagnosis/format'
import { expandRegion, getCellRegion } from '@shared/level/geometry'
import { containsPoint, type Point } from '@shared/level/level'
import { capitaliseFirstLetter, formatCount } from '@shared/text-format'
import { drawLabel, drawOutline } from '@renderer/canvas/draw'
import type { PaintFrame } from '@renderer/canvas/painter'
import { drawPlatformPositions } from './shape-previews'
import { getOverlayColours, drawTag, strokeWithHalo } from './style'

/** Line width and dash pattern of a jump arc for each window grade, in CSS pixels. */
export const ARC_STYLES: Record<WindowGrade, { width: number; dash: number[] }> = {
  easy: { width: 1.75, dash: [] },
  tight: { width: 2.25, dash: [8, 5] },
  harsh: { width: 3.5, dash: [0.1, 6] },
}
/** CSS pixels per cell below which arcs are solid and have no labels. */
const MIN_DETAIL_SCALE = 10
const MIN_LABELLED_WAIT_SECONDS = 0.2
/** Puts the label of a wait under the ground. */
const WAIT_LABEL_OFFSET_PIXELS = 36
const LABEL_PIXELS = { width: 104, height: 21 }

/** Appends the visible segments of `path` from `startTick` to `endTick` to the context's current path. */
export function tracePath(
  { context, visibleRegion, pixelSize }: PaintFrame,
  path: FeetPath,
  startTick = 0,
  endTick = getTickCount(path),
): void {
  const { points } = path
  const paddedView = expandRegion(visibleRegion, 2)
  const tickStep = Math.max(1, Math.floor(pixelSize * 12))
  let isDrawing = false
  for (let tick = startTick; tick < endTick + tickStep; tick += tickStep) {
    const pointOffset = 2 * Math.min(tick, endTick, getTickCount(path))
    const isInView = containsPoint(paddedView, points[pointOffset], points[pointOffset + 1])
    if (isDrawing) context.lineTo(points[pointOffset], points[pointOffset + 1])
    else if (isInView) context.moveTo(points[pointOffset], points[pointOffset + 1])
    isDrawing = isInView
  }
}

export function drawDot({ context, pixelSize, isDark }: PaintFrame, { x, y }: Point, colour: string, radius = 3): void {
  context.beginPath()
  context.arc(x, y, radius * pixelSize, 0, 2 * Math.PI)
  context.fillStyle = colour
  context.fill()
  context.lineWidth = pixelSize
  context.strokeStyle = getOverlayColours(isDark).ink
  context.stroke()
}

/** End point of the line that measures the shortfall from `nearest`. */
const getShortfallEnd = ({ nearest, to, shortBy, tooHighBy }: Miss): Point => ({
  x: nearest.x + Math.sign(to.x + 0.5 - nearest.x) * shortBy,
  y: nearest.y - tooHighBy,
})

const getMissPoints = (miss: Miss): Point[] => [
  getShortfallEnd(miss),
  ...Array.from({ length: getTickCount(miss.path) + 1 }, (_, tick) => getPointAt(miss.path, tick)),
]

/**
 * Draws the path of `route`, with each jump styled and labelled by its window. Labels that overlap `miss` are omitted.
 */
export function drawRoute(
  frame: PaintFrame,
  route: ReplayedRoute,
  tickRate: number,
  smallestWindowTicks: number,
  miss?: Miss | null,
): void {
  const { context, scale, isDark, visibleRegion, pixelSize } = frame
  const colours = getOverlayColours(isDark)
  const isDetailed = scale >= MIN_DETAIL_SCALE
  if (isDetailed) drawPlatformPositions(frame, route.platforms)
  context.beginPath()
  tracePath(frame, route)
  context.lineWidth = pixelSize
  context.strokeStyle = `${colours.path}99`
  context.stroke()

  const missPoints = miss ? getMissPoints(miss) : []
  const jumps = route.jumps.map((jump) => ({
    ...jump,
    grade: getWindowGrade(jump.windowTicks, tickRate, smallestWindowTicks),
  }))
  for (const grade of ['easy', 'tight', 'harsh'] as const) {
    context.beginPath()
    for (const jump of jumps) if (jump.grade === grade) tracePath(frame, route, jump.pressTick, jump.endTick)
    strokeWithHalo(frame, colours[grade], ARC_STYLES[grade].width, isDetailed ? ARC_STYLES[grade].dash : [])
  }
  if (!isDetailed) return
  const paddedView = expandRegion(visibleRegion, 16)
  const visibleJumps = jumps.filter(({ pressTick }) =>
    containsPoint(paddedView, route.points[2 * pressTick], route.points[2 * pressTick + 1]),
  )
  // Draw the smallest windows first, so that their labels take precedence on overlap.
  for (const jump of visibleJumps.sort((a, b) => (a.windowTicks ?? 1e9) - (b.windowTicks ?? 1e9))) {
    const { windowTicks, grade } = jump
    drawDot(frame, getPointAt(route, jump.pressTick), colours[grade])
    const apex = findApex(route, jump)
    const overlapsLabel = ({ x, y }: Point) =>
      Math.abs(x - apex.x) < LABEL_PIXELS.width * pixelSize && Math.abs(y - apex.y) < LABEL_PIXELS.height * pixelSize
    if (windowTicks === null || missPoints.some(overlapsLabel)) continue
    const text = `≥ ${formatCount(windowTicks, 'tick')} · ${convertTicksToMs(windowTicks, tickRate)} ms`
    const background = grade === 'easy' ? `${colours.ink}b8` : colours[grade]
    const colour = grade === 'easy' ? colours.easy : colours.ink
    drawLabel(frame, text, apex, { background, colour, skipsOnOverlap: true })
  }
  drawWaits(frame, route, tickRate, smallestWindowTicks)
}

/** Labels each wait, at the point of departure, with its length and, unless a jump follows within a second, its window. */
function drawWaits(frame: PaintFrame, route: ReplayedRoute, tickRate: number, smallestWindowTicks: number): void {
  const colours = getOverlayColours(frame.isDark)
  const paddedView = expandRegion(frame.visibleRegion, 8)
  for (const wait of route.waits) {
    const { startTick, endTick } = wait
    const leadsToJump = route.jumps.some(({ pressTick }) => pressTick >= endTick && pressTick < endTick + tickRate)
    const windowTicks = leadsToJump ? null : wait.windowTicks
    const seconds = (endTick - startTick) / tickRate
    const { x, y } = getPointAt(route, endTick)
    if ((seconds < MIN_LABELLED_WAIT_SECONDS && windowTicks === null) || !containsPoint(paddedView, x, y)) continue
    const grade = getWindowGrade(windowTicks, tickRate, smallestWindowTicks)
    const text = `Wait ${seconds.toFixed(1)} s${windowTicks === null ? '' : ` · go within ${formatCount(windowTicks, 'tick')}`}`
    const background = grade === 'easy' ? `${colours.ink}b8` : colours[grade]
    const colour = grade === 'easy' ? colours.path : colours.ink
    drawDot(frame, { x, y }, colours.path, 4)
    drawLabel(
      frame,
      text,
      { x, y: y + WAIT_LABEL_OFFSET_PIXELS * frame.pixelSize },
      { background, colour, skipsOnOverlap: true },
    )
  }
}

/** Draws the path of `miss` and a dimension line for its shortfall. */
export function drawMiss(frame: PaintFrame, miss: Miss): void {
  const { context, isDark, pixelSize } = frame
  const { unreachable, path } = getOverlayColours(isDark)
  const { nearest, to, shortBy, tooHighBy } = miss
  context.beginPath()
  tracePath(frame, miss.path)
  strokeWithHalo(frame, path, 2, [6, 5])
  drawDot(frame, getPointAt(miss.path, 0), path)
  drawOutline(frame, getCellRegion(to), unreachable)

  const end = getShortfallEnd(miss)
  const capLength = 5 * pixelSize
  context.beginPath()
  context.moveTo(nearest.x, nearest.y)
  context.lineTo(end.x, end.y)
  for (const { x, y } of [nearest, end]) {
    const [dx, dy] = tooHighBy > shortBy ? [capLength, 0] : [0, capLength]
    context.moveTo(x - dx, y - dy)
    context.lineTo(x + dx, y + dy)
  }
  strokeWithHalo(frame, unreachable, 2.5)
  const labelY = Math.min(end.y, to.y) - 6 * pixelSize
  drawTag(frame, capitaliseFirstLetter(formatMiss(miss)), { x: (nearest.x + end.x) / 2, y: labelY }, unreachable)
}
