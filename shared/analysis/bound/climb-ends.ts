import { SOLID } from '../../level/cells'
import { clipSegment, type Segment } from '../../physics/convex-polygon'
import { createRowRange, type CellFlagIndex } from '../../state-space/cell-flag-index'
import type { PositionBounds } from '../../state-space/position-bounds'
import type { PositionObstacle } from '../../state-space/position-obstacle'

/** Visits the tops within `window` that a climb can end on. `obstacle` is null for those of cells. */
export function forEachClimbEnd(
  cells: CellFlagIndex,
  obstacles: readonly PositionObstacle[],
  { x0, x1, y0, y1 }: PositionBounds,
  visit: (top: Segment, obstacle: PositionObstacle | null) => void,
): void {
  for (const obstacle of obstacles) {
    const { polygon, flags } = obstacle
    if (polygon.minX > x1 || polygon.maxX < x0 || !(flags & SOLID || polygon.isSloped)) continue
    for (const edge of polygon.topSegments) {
      const part = clipSegment(edge, x0, x1, y0, y1)
      if (part) visit(part, obstacle)
    }
  }
  for (let row = Math.max(-1, Math.ceil(y0)); row < y1; row++) {
    const onCells = cells.selectOverlapping([x0, x1], createRowRange(row), SOLID)
    for (let index = 0; index < onCells.length; index += 2)
      visit({ x0: onCells[index], x1: onCells[index + 1], y0: row, y1: row }, null)
  }
}
