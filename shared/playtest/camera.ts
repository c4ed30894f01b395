import type { Size } from '../level/geometry'
import type { Point, Region } from '../level/level'
import { clamp } from '../numbers'

/** The distance from the centre, as a fraction of the view size, within which the player does not move the camera. */
const DEAD_ZONE = { x: 0.08, y: 0.16 }
/** The maximum distance of the player from the centre, as a fraction of the view size. */
const MAX_OFFSET_FRACTION = 0.4
/** How far the view may extend beyond each edge of the level. */
const EDGE_MARGIN_CELLS = 1.5
/** The time constant of the camera's exponential smoothing. */
const TIME_CONSTANT_SECONDS = 0.14
/** The camera stops within this many cells of its destination. */
const MIN_MOVE_CELLS = 0.01

/** Limits a view's `centre` along one axis to the level and its margin. A level that fits in the view is centred. */
function clampToLevel(centre: number, viewSize: number, levelSize: number): number {
  if (levelSize + 2 * EDGE_MARGIN_CELLS < viewSize) return levelSize / 2
  const halfView = viewSize / 2
  return clamp(centre, halfView - EDGE_MARGIN_CELLS, levelSize + EDGE_MARGIN_CELLS - halfView)
}

function followAxis(
  centre: number,
  target: number,
  viewSize: number,
  levelSize: number,
  deadZone: number,
  smoothing: number,
): number {
  const halfView = viewSize / 2
  const isLevelVisible = centre - halfView <= 0 && centre + halfView >= levelSize
  const deadZoneCentre = clamp(centre, target - deadZone * viewSize, target + deadZone * viewSize)
  const destination = isLevelVisible ? centre : clampToLevel(deadZoneCentre, viewSize, levelSize)
  const distance = destination - centre
  const nextCentre = Math.abs(distance) < MIN_MOVE_CELLS ? centre : centre + distance * smoothing
  const isTargetVisible = isLevelVisible && target >= 0 && target <= levelSize
  if (isTargetVisible) return nextCentre
  const maxOffset = MAX_OFFSET_FRACTION * viewSize
  return clamp(nextCentre, target - maxOffset, target + maxOffset)
}

/** Returns the view's centre after `seconds`. It does not move along an axis on which the whole level is visible. */
export function followPlayer(centre: Point, target: Point, view: Size, level: Size, seconds: number): Point {
  const smoothing = 1 - Math.exp(-seconds / TIME_CONSTANT_SECONDS)
  return {
    x: followAxis(centre.x, target.x, view.width, level.width, DEAD_ZONE.x, smoothing),
    y: followAxis(centre.y, Math.min(target.y, level.height), view.height, level.height, DEAD_ZONE.y, smoothing),
  }
}

/** Returns the region that a game camera shows when centred on `target` and clamped to the level. */
export function getCameraFrame(target: Point, { width, height }: Size, level: Size): Region {
  const getFrameStart = (centre: number, size: number, levelSize: number) =>
    size >= levelSize ? (levelSize - size) / 2 : clamp(centre - size / 2, 0, levelSize - size)
  return {
    x: getFrameStart(target.x, width, level.width),
    y: getFrameStart(target.y, height, level.height),
    width,
    height,
  }
}
