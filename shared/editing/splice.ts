import type { Point } from '../level/level'
import type { Axis } from './block'

/** Inserts `count` columns (x) or rows (y) before `position`. A negative `count` deletes them from `position` on. */
export interface Splice {
  axis: Axis
  position: number
  count: number
  /** The inserted lines are copies of the lines that follow them, instead of empty. */
  duplicatesLines?: boolean
}

/** Maps a coordinate through a splice. A coordinate in the deleted range maps to `position`. */
export const shiftCoordinate = (value: number, { position, count }: Pick<Splice, 'position' | 'count'>): number =>
  value < position ? value : Math.max(value + count, position)

export const shiftCell = (cell: Point, splices: readonly Splice[]): Point =>
  splices.reduce((point, splice) => ({ ...point, [splice.axis]: shiftCoordinate(point[splice.axis], splice) }), cell)

/** Whether none of `splices` deletes the row or column of `cell`. */
export const isCellPreserved = (cell: Point, splices: readonly Splice[]): boolean =>
  splices.every(({ axis, position, count }, index) => {
    const value = shiftCell(cell, splices.slice(0, index))[axis]
    return value < position || value >= position - count
  })
