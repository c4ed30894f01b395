import { roundRegionOutward, type RowSpan } from '../level/geometry'
import type { Level } from '../level/level'
import type { LevelEdit } from './edits'
import { toCellCoordinates, type LayerGrid } from './grid'

/** Writes the grid's row `y` itself, from `startX` up to but excluding `endX`. */
interface RowWriter {
  writeRow(y: number, startX: number, endX: number): void
}

/** A constant value, a function from grid coordinates to a value, or a writer of whole rows. */
export type PaintSource = number | ((x: number, y: number) => number) | RowWriter

type GridValues = LayerGrid['values']

/** Writes `source` to row `y`, from `startX` up to but excluding `endX`. */
function writeRow({ values, width }: LayerGrid, y: number, startX: number, endX: number, source: PaintSource): void {
  const rowOffset = y * width
  if (typeof source === 'number') values.fill(source, rowOffset + startX, rowOffset + endX)
  else if (typeof source === 'object') source.writeRow(y, startX, endX)
  else for (let x = startX; x < endX; x++) values[rowOffset + x] = source(x, y)
}

/**
 * Writes `source` to `spans`, clipped to `grid`. The edit stores only the changed ranges. Returns null if none changed.
 */
export function editGrid(
  level: Level,
  grid: LayerGrid,
  spans: readonly RowSpan[],
  source: PaintSource,
): LevelEdit | null {
  const { values, width, height } = grid
  const isCollisionGrid = values === level.cells
  const capacity = spans.reduce((sum, { length }) => sum + Math.min(length, width), 0)
  const oldValues = isCollisionGrid ? new Uint8Array(capacity) : new Uint32Array(capacity)
  /** Pairs of a start index and an exclusive end index in `values`. */
  const runs: number[] = []
  let changedCount = 0
  let [left, right, top, bottom] = [width, 0, height, 0]
  for (const { x, y, length } of spans) {
    let startX = Math.max(x, 0)
    let endX = Math.min(x + length, width)
    if (y < 0 || y >= height || startX >= endX) continue
    const rowOffset = y * width
    const offset = changedCount - startX
    oldValues.set(values.subarray(rowOffset + startX, rowOffset + endX), changedCount)
    writeRow(grid, y, startX, endX, source)
    while (startX < endX && values[rowOffset + startX] === oldValues[offset + startX]) startX++
    if (startX === endX) continue
    while (values[rowOffset + endX - 1] === oldValues[offset + endX - 1]) endX--
    if (offset + startX > changedCount) oldValues.copyWithin(changedCount, offset + startX, offset + endX)
    changedCount += endX - startX
    runs.push(rowOffset + startX, rowOffset + endX)
    left = Math.min(left, startX)
    right = Math.max(right, endX)
    top = Math.min(top, y)
    bottom = Math.max(bottom, y + 1)
  }
  if (!changedCount) return null
  const changedBounds = { x: left, y: top, width: right - left, height: bottom - top }
  const region = roundRegionOutward(toCellCoordinates(grid, changedBounds))
  // The buffer is trimmed only if that frees more than half of it.
  const savedValues = changedCount < capacity / 2 ? oldValues.slice(0, changedCount) : oldValues
  return {
    change: { region, affectsPhysics: isCollisionGrid, fields: [isCollisionGrid ? 'cells' : 'art'] },
    ...createSwapEdit(values, Uint32Array.from(runs), savedValues, changedCount),
  }
}

/**
 * Undo and redo both swap `runs` of `values` with `savedValues`. Undo iterates in reverse, because runs may overlap.
 */
function createSwapEdit(
  values: GridValues,
  runs: Uint32Array,
  savedValues: GridValues,
  changedCount: number,
): Omit<LevelEdit, 'change'> {
  const getRunLength = (runIndex: number) => runs[runIndex + 1] - runs[runIndex]
  const swapRun = (runIndex: number, savedIndex: number) => {
    const previousValues = savedValues.slice(savedIndex, savedIndex + getRunLength(runIndex))
    savedValues.set(values.subarray(runs[runIndex], runs[runIndex + 1]), savedIndex)
    values.set(previousValues, runs[runIndex])
  }
  return {
    bytes: runs.byteLength + savedValues.byteLength,
    undo() {
      let savedIndex = changedCount
      for (let runIndex = runs.length - 2; runIndex >= 0; runIndex -= 2) {
        savedIndex -= getRunLength(runIndex)
        swapRun(runIndex, savedIndex)
      }
    },
    redo() {
      let savedIndex = 0
      for (let runIndex = 0; runIndex < runs.length; runIndex += 2) {
        swapRun(runIndex, savedIndex)
        savedIndex += getRunLength(runIndex)
      }
    },
  }
}
