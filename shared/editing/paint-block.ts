import { isSolidOrSlopeCell } from '../level/cells'
import type { RowSpan } from '../level/geometry'
import type { Point } from '../level/level'
import { getRepeatedValue, type GridBlock } from './block'
import type { LevelDocument } from './document'
import type { LayerGrid } from './grid'
import { excludePoint } from './shapes'

/**
 * Fills `spans` with `block`, repeated from `anchor`. Zeros are written only if `isOpaque`, and the start's cell is
 * never made solid.
 */
export function paintBlock(
  document: LevelDocument,
  grid: LayerGrid,
  spans: RowSpan[],
  block: GridBlock,
  anchor: Point,
  isOpaque: boolean,
): void {
  const { cells, entities } = document.level
  const start = grid.values === cells ? entities.find(({ kind }) => kind === 'start') : undefined
  const getValue = (x: number, y: number) => {
    const value = getRepeatedValue(block, anchor, x, y)
    const isPreserved = value === 0 ? !isOpaque : x === start?.x && y === start.y && isSolidOrSlopeCell(value)
    return isPreserved ? grid.values[y * grid.width + x] : value
  }
  const [firstValue] = block.values
  const isUniformFill = block.values.length === 1 && (firstValue !== 0 || isOpaque)
  if (!isUniformFill) return document.paintGrid(grid, spans, getValue, 'Paint')
  const filledSpans = start && isSolidOrSlopeCell(firstValue) ? excludePoint(spans, start) : spans
  document.paintGrid(grid, filledSpans, firstValue, 'Paint')
}
