import type { Point } from '../level/level'
import { getLegLength, type PathTimeline } from '../level/path'
import { uniteBounds, type PositionBounds } from '../state-space/position-bounds'

/** In cells. A piece of a diagonal or curved path is at most this wide or this high. */
const MIN_PIECE_SIZE = 1 / 8
/** A long path has larger pieces, so that there are about this many. */
const MAX_PIECE_COUNT = 128

export const convertPointToBounds = ({ x, y }: Point): PositionBounds => ({ x0: x, x1: x, y0: y, y1: y })

/** Where a path can put its shape, as rectangles of offsets in cells. */
export interface SweptPath {
  /** The offsets of every two consecutive ticks are within one of them. */
  readonly pieces: readonly PositionBounds[]
  /** The longest move of one tick along each axis. */
  readonly maxStep: Point
}

export const NO_TRAVEL: SweptPath = { pieces: [convertPointToBounds({ x: 0, y: 0 })], maxStep: { x: 0, y: 0 } }

const containsBounds = (outer: PositionBounds, inner: PositionBounds): boolean =>
  outer.x0 <= inner.x0 && outer.x1 >= inner.x1 && outer.y0 <= inner.y0 && outer.y1 >= inner.y1

export function sweepPath(timeline: PathTimeline): SweptPath {
  const { path, periodTicks } = timeline
  const length = path.reduce((sum, from, index) => sum + getLegLength(from, path[(index + 1) % path.length]), 0)
  const pieceSize = Math.max(MIN_PIECE_SIZE, length / MAX_PIECE_COUNT)
  const maxStep = { x: 0, y: 0 }
  let previous = convertPointToBounds(timeline.getOffset(0))
  const pieces = [previous]
  for (let tick = 1; tick <= periodTicks; tick++) {
    const next = convertPointToBounds(timeline.getOffset(tick))
    const move = uniteBounds(previous, next)
    previous = next
    maxStep.x = Math.max(maxStep.x, move.x1 - move.x0)
    maxStep.y = Math.max(maxStep.y, move.y1 - move.y0)
    const last = pieces[pieces.length - 1]
    const extended = uniteBounds(last, move)
    // A level or vertical piece stays exact, and does not take in the start of a leg that turns off it.
    const [thickness, lastThickness] = [extended, last].map(({ x0, x1, y0, y1 }) => Math.min(x1 - x0, y1 - y0))
    if (thickness === 0 || (lastThickness > 0 && thickness <= pieceSize)) pieces[pieces.length - 1] = extended
    else if (!containsBounds(last, move)) pieces.push(move)
  }
  return { pieces, maxStep }
}
