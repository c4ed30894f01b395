import type { RoundedCorners } from '../physics/rounded-corners'
import type { Simulation } from '../physics/simulation'
import { MIN_PENETRATION } from '../physics/tolerances'
import { createRowRange, OVERLAP_TOLERANCE, type CellFlagIndex, type Intervals } from './cell-flag-index'
import type { StateBox } from './state-box'

/**
 * The hurtbox in cells. Positions are removed only where its intersection with the body is hit, and a hit is possible
 * wherever their union overlaps a cell, so both directions are conservative.
 */
export class HurtboxBounds {
  /** The insets of the intersection. */
  readonly insetX: number
  readonly insetTop: number
  /** How far the hurtbox extends beyond the body. */
  readonly outsetX: number
  readonly outsetTop: number
  private readonly corners: RoundedCorners | null

  constructor(
    { traits, tile, hurtbox }: Pick<Simulation, 'traits' | 'tile' | 'hurtbox'>,
    private readonly cells: CellFlagIndex,
  ) {
    const { insetX = 0, insetTop = 0 } = traits.hurtbox ?? {}
    this.corners = hurtbox.corners
    this.insetX = Math.max(0, insetX / tile)
    this.insetTop = Math.max(0, insetTop / tile)
    this.outsetX = Math.max(0, -insetX / tile)
    this.outsetTop = Math.max(0, -insetTop / tile)
  }

  get exceedsBody(): boolean {
    return this.outsetX > 0 || this.outsetTop > 0
  }

  /** The highest row that the intersection overlaps when the feet are at `feetY`. */
  getTopRow(feetY: number, bodyHeight: number): number {
    return Math.floor(feetY - bodyHeight + this.insetTop + OVERLAP_TOLERANCE)
  }

  /** The `y` within `box` below which the intersection leaves a row, or null if it overlaps the same rows throughout. */
  findRowBoundary({ y0, y1, mode }: StateBox): number | null {
    if (this.insetTop === 0) return null
    const boundary = this.getTopRow(y0, mode.bodyHeight) + 1 + mode.bodyHeight - this.insetTop
    return boundary < y1 - OVERLAP_TOLERANCE ? boundary : null
  }

  /** The flags that the union overlaps somewhere in `box`. */
  getOuterFlags({ x0, x1, y0, top, bottom, mode }: StateBox): number {
    const outerTop = Math.min(top, Math.floor(y0 - mode.bodyHeight - this.outsetTop))
    return this.cells.getOverlappedFlags(x0 - this.outsetX, x1 + this.outsetX, outerTop, bottom)
  }

  /**
   * How far the hurtbox of every position of `bounds` comes to within the body's sides in `row`, which the hurtbox's
   * box overlaps.
   */
  getRowInset(row: number, { y0, y1 }: Pick<StateBox, 'y0' | 'y1'>, bodyHeight: number): number {
    if (!this.corners) return this.insetX
    const lowestTop = y1 - bodyHeight + this.insetTop - this.outsetTop
    const cornerInset = this.corners.getInset(lowestTop, y0, row, row + 1)
    const roundingMargin = cornerInset > 0 ? MIN_PENETRATION / 2 : 0
    return Math.max(0, this.insetX - this.outsetX + cornerInset + roundingMargin)
  }

  /** The `intervals` of `box` that may miss every cell with one of `mask`. */
  selectUnhit(intervals: Intervals, box: StateBox, mask: number): Intervals {
    const { cells } = this
    const { bodyHeight } = box.mode
    if (this.insetTop === 0 && !this.corners) return cells.selectClear(intervals, box, mask, this.insetX)
    const lowestFeetY = this.findRowBoundary(box) === null ? box.y0 : box.y1
    const top = this.insetTop === 0 ? box.top : Math.max(box.top, this.getTopRow(lowestFeetY, bodyHeight))
    for (let row = top; row <= box.bottom; row++)
      intervals = cells.selectClear(intervals, createRowRange(row), mask, this.getRowInset(row, box, bodyHeight))
    return intervals
  }

  /** The `intervals` of `box` that may be hit by a cell with one of `mask`, given that `getOuterFlags` has one. */
  selectHit(intervals: Intervals, box: StateBox, mask: number): Intervals {
    return this.exceedsBody ? intervals : this.cells.selectOverlapping(intervals, box, mask)
  }
}
