import { expandRegion } from '@shared/level/geometry'
import { containsPoint, type Point } from '@shared/level/level'
import { clamp } from '@shared/numbers'
import type { PlaytestSession } from '@shared/playtest/session'
import { usePlaytest } from '../playtest-store'
import { withCssPixelUnits } from '@renderer/canvas/draw'
import { fillPath, strokePath } from '@renderer/canvas/sprites/primitives'
import { definePainter, type PaintFrame } from '@renderer/canvas/painter'

/** Length of the trail while the session is running. */
const LIVE_TRAIL_TICKS = 240
/** Number of most recent ticks that are drawn at a higher opacity. */
const HIGHLIGHTED_TICKS = 1200
const TAKE_OFF_PATH = 'M0-9L5-1H-5Z'
const DEATH_PATH = 'M-5-5L5 5M5-5L-5 5'

function drawDots(
  frame: PaintFrame,
  { timeline }: PlaytestSession,
  firstTick: number,
  lastTick: number,
  radius: number,
): void {
  const { context, pixelSize } = frame
  const paddedView = expandRegion(frame.visibleRegion, 1)
  const size = radius * pixelSize
  let previousPoint: Point = { x: Infinity, y: Infinity }
  for (let tick = firstTick; tick <= lastTick; tick++) {
    if (timeline.at(tick).isDisplaced) continue
    const { feet } = timeline.at(tick).player
    if (
      !containsPoint(paddedView, feet.x, feet.y) ||
      Math.abs(feet.x - previousPoint.x) + Math.abs(feet.y - previousPoint.y) < size
    )
      continue
    previousPoint = feet
    // One path per circle: filling a single compound path is much slower.
    context.beginPath()
    context.arc(feet.x, feet.y, size, 0, 2 * Math.PI)
    context.fill()
  }
}

function drawEventMarkers(
  frame: PaintFrame,
  { timeline }: PlaytestSession,
  firstTick: number,
  lastTick: number,
  colour: string,
): void {
  const { context, level, isDark } = frame
  const paddedView = expandRegion(frame.visibleRegion, 1)
  const haloColour = isDark ? '#10131c' : '#fff'
  for (let tick = Math.max(firstTick, timeline.firstIndex + 1); tick <= lastTick; tick++) {
    const { event, player, isDisplaced } = timeline.at(tick)
    if (isDisplaced || (event !== 'takeOff' && event !== 'death')) continue
    const deathPosition = { x: player.feet.x, y: Math.min(player.feet.y - player.height / 2, level.height) }
    const position = event === 'death' ? deathPosition : timeline.at(tick - 1).player.feet
    if (!containsPoint(paddedView, position.x, position.y)) continue
    withCssPixelUnits(frame, position, () => {
      strokePath(context, haloColour, event === 'death' ? 6 : 3, event === 'death' ? DEATH_PATH : TAKE_OFF_PATH)
      if (event === 'death') strokePath(context, '#e5484d', 3, DEATH_PATH)
      else fillPath(context, colour, TAKE_OFF_PATH)
    })
  }
}

const getTrailSession = (): PlaytestSession | null => {
  const { showTrail, session, trailSession } = usePlaytest()
  return showTrail ? (session ?? trailSession) : null
}

export default definePainter({
  layer: 'play',
  order: 10,
  isActive: () => getTrailSession() !== null,
  paint(frame) {
    const session = getTrailSession()
    if (!session) return
    const { context, scale, isDark } = frame
    const { mode, isPaused } = usePlaytest()
    const { index, timeline } = session
    const isRunning = mode !== 'off' && !isPaused && !session.isOver
    const firstTick = Math.max(timeline.firstIndex, isRunning ? index - LIVE_TRAIL_TICKS : 0)
    const firstHighlightedTick = Math.max(firstTick, index - HIGHLIGHTED_TICKS)
    const radius = clamp(scale / 18, 1, 2.5)
    const colour = isDark ? '#ff9ecb' : '#d6247f'
    context.fillStyle = colour

    context.globalAlpha = 0.3
    drawDots(frame, session, firstTick, firstHighlightedTick - 1, radius)
    drawDots(frame, session, index + 1, timeline.lastIndex, radius)
    context.globalAlpha = isRunning ? 0.5 : 0.95
    drawDots(frame, session, firstHighlightedTick, index, radius)
    context.globalAlpha = isRunning ? 0.7 : 1
    drawEventMarkers(frame, session, firstTick, index, colour)
  },
})
