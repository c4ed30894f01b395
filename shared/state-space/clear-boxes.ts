import { SOLID } from '../level/cells'
import { cutSegment, type Segment } from '../physics/convex-polygon'
import { OVERLAP_TOLERANCE, type CellFlagIndex } from './cell-flag-index'
import type { PositionBounds } from './position-bounds'
import { StateBox, type BoxMode } from './state-box'

/** Splits `bounds` into boxes that each overlap fixed rows, and visits those that are clear of solid cells. */
export function forEachClearBox(
  cells: CellFlagIndex,
  { x0, x1, y0, y1 }: PositionBounds,
  mode: BoxMode,
  visit: (box: StateBox) => void,
): void {
  const box = new StateBox()
  box.mode = mode
  box.top = Math.floor(y0 - mode.bodyHeight + OVERLAP_TOLERANCE)
  box.bottom = Math.ceil(y0 - OVERLAP_TOLERANCE) - 1
  box.y0 = y0
  for (;;) {
    const leavesTopRowY = box.top + 1 + mode.bodyHeight
    const nextBoundaryY = Math.min(leavesTopRowY, box.bottom + 1)
    box.y1 = Math.max(box.y0, Math.min(y1, nextBoundaryY))
    const clear = cells.selectClear([x0, x1], box, SOLID)
    for (let index = 0; index < clear.length; index += 2) {
      box.x0 = clear[index]
      box.x1 = clear[index + 1]
      visit(box)
    }
    if (y1 <= nextBoundaryY + OVERLAP_TOLERANCE) return
    box.y0 = nextBoundaryY
    if (leavesTopRowY <= box.bottom + 1) box.top++
    else box.bottom++
  }
}

export function getSegmentBounds({ x0, y0, x1, y1 }: Segment): PositionBounds {
  return { x0, x1, y0: Math.min(y0, y1), y1: Math.max(y0, y1) }
}

/** Covers `segment` with bounds that are each at most `maxHeight` high. */
export function forEachSlice(segment: Segment, maxHeight: number, visit: (bounds: PositionBounds) => void): void {
  const { x0, y0, x1, y1 } = segment
  const count = Math.max(1, Math.ceil(Math.abs(y1 - y0) / maxHeight - 1e-3))
  if (count === 1) return visit(getSegmentBounds(segment))
  const getX = (index: number) => (index === count ? x1 : x0 + ((x1 - x0) * index) / count)
  for (let index = 0; index < count; index++) visit(getSegmentBounds(cutSegment(segment, getX(index), getX(index + 1))))
}
