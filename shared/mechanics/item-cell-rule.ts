import type { BoundContext, BoundRule } from '../state-space/bound-rule'
import { createRowRange, type CellFlagIndex, type Intervals, type RowRange } from '../state-space/cell-flag-index'
import { getDistanceBetween } from '../state-space/position-bounds'
import { getCellKey } from './item-index'

/** The positions at which the body overlaps no cell that has one of `flags` and for which `isSelected` holds. */
export function selectClearOfCells(
  cells: CellFlagIndex,
  intervals: Intervals,
  rows: RowRange,
  flags: number,
  isSelected: (x: number, y: number) => boolean,
): Intervals {
  let clear = intervals
  cells.forEachCell(intervals, rows, flags, (x, y) => {
    if (!isSelected(x, y)) return
    const [lastLeftX, firstRightX] = [x - cells.bodyWidth, x + 1]
    const parts: Intervals = []
    for (let index = 0; index < clear.length; index += 2) {
      const [from, to] = [clear[index], clear[index + 1]]
      if (cells.getLastColumn(from) < x) parts.push(Math.min(from, lastLeftX), Math.min(to, lastLeftX))
      if (cells.getFirstColumn(to) > x) parts.push(Math.max(from, firstRightX), Math.max(to, firstRightX))
    }
    clear = parts
  })
  return clear
}

/**
 * The bound rule for cells with `flags` that change the item state. It calls `addEdge` for each that a box overlaps,
 * and removes the positions in those of `BoundAssumptions.stoppingCells`.
 */
export function createItemCellRule(
  { cells, nodes, recorder, assumptions }: BoundContext,
  flags: number,
  addEdge = (x: number, y: number) => recorder.addEdge(nodes.getTarget('item', x, y)),
): BoundRule {
  const stoppingCells = assumptions?.stoppingCells
  const isStopping = (x: number, y: number) => stoppingCells!.has(getCellKey({ x, y }))
  // A player who begins in a switch has to leave it before it acts again.
  const isEntered = (x: number, y: number) => {
    const { source } = recorder
    return (
      isStopping(x, y) && getDistanceBetween(source, nodes.getContactBounds(x, createRowRange(y), source.stateId)) > 0
    )
  }
  return {
    onContact(contact) {
      contact.forEachCell(flags, addEdge)
      if (stoppingCells?.size)
        contact.intervals = selectClearOfCells(cells, contact.intervals, contact.box, flags, isEntered)
    },
    restrictSpan: (intervals, box) =>
      stoppingCells?.size ? selectClearOfCells(cells, intervals, box, flags, isStopping) : intervals,
  }
}
