import { UNMODELLED, SOLID } from '../level/cells'
import { EPSILON } from '../physics/tolerances'
import type { World } from '../physics/world'
import type { BoundRule } from './bound-rule'

/** An overlap smaller than this, in cells, is only rounding. */
export const OVERLAP_TOLERANCE = EPSILON / 2

/** All rows from this one upward are identical, so the bound treats them as one. */
export const SKY_ROW = -2

/** Sorted, closed intervals of a box's left edge, in cells, as `[from, to, from, to, …]`. */
export type Intervals = number[]

export interface RowRange {
  top: number
  bottom: number
}

/** What is a wall or a ceiling, or might be. */
export const MAY_BLOCK = SOLID | UNMODELLED

/** In cells. The bound follows a player no further beyond an open side, even to a shape. */
export const MAX_OUTSIDE_DISTANCE = 24

/** Each row is a sparse table: it stores the OR of every run of 1, 2, 4 and 8 cells. */
const LEVEL_COUNT = 4
const MAX_RUN_LENGTH = 1 << (LEVEL_COUNT - 1)

/** Range queries on rows of cell flags, for a box that slides horizontally. Rows are indexed on first use. */
export class CellFlagIndex {
  /** From row −1 and column −1. Beyond the ring of cells around the level, the flags repeat. */
  private rows: (Int32Array | null)[] = []
  /** All positions beyond these are alike, so a sweep is clamped to them. */
  minX = 0.5
  maxX = 0.5
  private maskingRules: readonly BoundRule[] = []

  constructor(
    public world: World,
    /** In cells. */
    readonly bodyWidth: number,
  ) {
    this.reset(world, [])
  }

  /** Discards the indexed rows. From now on cells are read from `world`, through the `maskFlags` of `rules`. */
  reset(world: World, rules: readonly BoundRule[]): void {
    this.world = world
    let [left, right] = [0, world.width]
    for (const { minX, maxX } of world.obstacles.all) [left, right] = [Math.min(left, minX), Math.max(right, maxX)]
    this.minX = Math.max(left, -MAX_OUTSIDE_DISTANCE) - this.bodyWidth - 1
    this.maxX = Math.min(right, world.width + MAX_OUTSIDE_DISTANCE) + 1
    this.maskingRules = rules.filter((rule) => rule.maskFlags)
    this.rows = Array<Int32Array | null>(world.height + 2).fill(null)
  }

  private readCell(x: number, y: number): number {
    let flags = this.world.getFlags(x, y)
    if (flags === 0) return 0
    for (const rule of this.maskingRules) flags = rule.maskFlags!(flags, x, y)
    return flags
  }

  private indexRow(y: number): Int32Array {
    const length = this.world.width + 2
    const row = new Int32Array(length * LEVEL_COUNT)
    for (let index = length - 1; index >= 0; index--) {
      row[index * LEVEL_COUNT] = this.readCell(index - 1, y)
      for (let level = 0; level < LEVEL_COUNT - 1; level++) {
        const secondHalf = Math.min(index + (1 << level), length - 1)
        row[index * LEVEL_COUNT + level + 1] = row[index * LEVEL_COUNT + level] | row[secondHalf * LEVEL_COUNT + level]
      }
    }
    this.rows[y + 1] = row
    return row
  }

  private getRow(y: number): Int32Array {
    const clampedY = y < 0 ? -1 : y > this.world.height ? this.world.height : y
    return this.rows[clampedY + 1] ?? this.indexRow(clampedY)
  }

  private getColumnIndex(x: number): number {
    return x < 0 ? 0 : x > this.world.width ? this.world.width + 1 : x + 1
  }

  getFlags(x: number, y: number): number {
    return this.getRow(y)[this.getColumnIndex(x) * LEVEL_COUNT]
  }

  /** The OR of the flags in a rectangle of cells, its last column and row included. */
  getFlagsInRect(firstColumn: number, lastColumn: number, top: number, bottom: number): number {
    if (firstColumn > lastColumn) return 0
    const first = this.getColumnIndex(firstColumn)
    const end = this.getColumnIndex(lastColumn) + 1
    const level = Math.min(31 - Math.clz32(end - first), LEVEL_COUNT - 1)
    const last = end - (1 << level)
    let flags = 0
    for (let y = top; y <= bottom; y++) {
      const row = this.getRow(y)
      for (let index = first; index < last; index += MAX_RUN_LENGTH) flags |= row[index * LEVEL_COUNT + level]
      flags |= row[last * LEVEL_COUNT + level]
    }
    return flags
  }

  /** The first column that the body overlaps with its left edge at `x`. */
  getFirstColumn(x: number): number {
    return Math.floor(x + OVERLAP_TOLERANCE) | 0
  }

  getLastColumn(x: number): number {
    return (Math.ceil(x + this.bodyWidth - OVERLAP_TOLERANCE) | 0) - 1
  }

  /** The first column from `first` to `last` that has one of `mask` in `rows`, or else `last + 1`. */
  findColumn(first: number, last: number, rows: RowRange, mask: number): number {
    for (let y = rows.top; y <= rows.bottom; y++) last = this.findColumnInRow(first, last, y, mask) - 1
    return last + 1
  }

  findColumnInRow(first: number, last: number, y: number, mask: number): number {
    const row = this.getRow(y)
    for (let column = first; column <= last; column++) {
      const offset = this.getColumnIndex(column) * LEVEL_COUNT
      if (row[offset] & mask) return column
      if (!(row[offset + LEVEL_COUNT - 1] & mask)) column += MAX_RUN_LENGTH - 1
    }
    return last + 1
  }

  /** The flags that the body overlaps with its left edge anywhere from `x0` to `x1`. */
  getOverlappedFlags(x0: number, x1: number, top: number, bottom: number): number {
    return this.getFlagsInRect(this.getFirstColumn(x0), this.getLastColumn(x1), top, bottom)
  }

  /** Visits each cell with one of `mask` that the body overlaps somewhere in `intervals`. */
  forEachCell(intervals: Intervals, rows: RowRange, mask: number, visit: (x: number, y: number) => void): void {
    for (let index = 0; index < intervals.length; index += 2) {
      const first = this.getFirstColumn(intervals[index])
      const last = this.getLastColumn(intervals[index + 1])
      for (let y = rows.top; y <= rows.bottom; y++)
        for (let x = first; (x = this.findColumnInRow(x, last, y, mask)) <= last; x++) visit(x, y)
    }
  }

  sweepLeft(x: number, distance: number, rows: RowRange): number {
    const targetX = Math.max(x - distance, this.minX)
    const nearest = this.getFirstColumn(x) - 1
    if (!(this.getFlagsInRect(Math.floor(targetX) | 0, nearest, rows.top, rows.bottom) & SOLID)) return targetX
    let column = nearest
    while (!(this.getFlagsInRect(column, column, rows.top, rows.bottom) & SOLID)) column--
    return column + 1
  }

  sweepRight(x: number, distance: number, rows: RowRange): number {
    const { bodyWidth } = this
    const targetX = Math.min(x + distance, this.maxX)
    const last = (Math.ceil(targetX + bodyWidth) | 0) - 1
    const column = this.findColumn(this.getLastColumn(x) + 1, last, rows, SOLID)
    return column <= last && column - bodyWidth < targetX ? column - bodyWidth : targetX
  }

  /** The positions at which the body overlaps no cell with one of `mask`, ignoring `inset` at each side of a cell. */
  selectClear(intervals: Intervals, rows: RowRange, mask: number, inset = 0): Intervals {
    if (!(this.world.presentFlags & mask)) return intervals
    const clear: Intervals = []
    for (let index = 0; index < intervals.length; index += 2) {
      let from = intervals[index]
      const to = intervals[index + 1]
      const last = this.getLastColumn(to)
      for (let x = this.getFirstColumn(from); (x = this.findColumn(x, last, rows, mask)) <= last; x++) {
        const lastClearX = inset ? Math.min(to, x + inset - this.bodyWidth) : x - this.bodyWidth
        if (lastClearX >= from - OVERLAP_TOLERANCE) clear.push(Math.min(from, lastClearX), lastClearX)
        from = Math.max(from, x + 1 - inset)
      }
      if (from <= to + OVERLAP_TOLERANCE) clear.push(from, Math.max(from, to))
    }
    return clear
  }

  /** The positions at which the body overlaps a cell with one of `mask`. */
  selectOverlapping(intervals: Intervals, rows: RowRange, mask: number): Intervals {
    const overlapping: Intervals = []
    for (let index = 0; index < intervals.length; index += 2) {
      const last = this.getLastColumn(intervals[index + 1])
      for (let x = this.getFirstColumn(intervals[index]); (x = this.findColumn(x, last, rows, mask)) <= last; x++) {
        const from = Math.max(intervals[index], x - this.bodyWidth + EPSILON)
        const to = Math.min(intervals[index + 1], x + 1 - EPSILON)
        if (from > to) continue
        const lastIndex = overlapping.length - 1
        if (lastIndex > 0 && from <= overlapping[lastIndex]) overlapping[lastIndex] = to
        else overlapping.push(from, to)
      }
    }
    return overlapping
  }
}

export const createRowRange = (top: number, bottom = top): RowRange => ({ top, bottom })

/** Cuts `intervals` at each of the sorted `cuts` that lies inside one. The parts share their end points. */
export function divideIntervals(intervals: Intervals, cuts: readonly number[]): Intervals {
  const parts: Intervals = []
  for (let index = 0; index < intervals.length; index += 2) {
    let from = intervals[index]
    const to = intervals[index + 1]
    for (const cut of cuts) {
      if (cut <= from + EPSILON || cut >= to - EPSILON) continue
      parts.push(from, cut)
      from = cut
    }
    parts.push(from, to)
  }
  return parts
}
