import { getSlopeStyle } from '@shared/editing/slope-run'
import { Cell, CELL_KINDS, CELL_POLYGONS, type CellId } from '@shared/level/cells'

interface CellBrush {
  id: CellId
  label: string
  value: number
  /** Whether the brush is shown as selected while the grid value `value` is being painted. */
  isSelectedBy(value: number): boolean
}

const createSlopeBrush = (id: CellId, label: string): CellBrush => ({
  id,
  label,
  value: Cell[id],
  isSelectedBy: (value) => getSlopeStyle(value) === getSlopeStyle(Cell[id]),
})

/** One brush for each cell kind, except that one slope brush covers both directions and every part of a run. */
export const CELL_BRUSHES: CellBrush[] = [
  ...CELL_KINDS.filter((_, value) => value !== Cell.empty && !CELL_POLYGONS[value]).map(({ id, label }) => ({
    id,
    label,
    value: Cell[id],
    isSelectedBy: (value: number) => value === Cell[id],
  })),
  createSlopeBrush('slopeRight', 'Slope'),
  createSlopeBrush('slopeRightLow', 'Gentle slope'),
  createSlopeBrush('ceilingRight', 'Sloped ceiling'),
  createSlopeBrush('ceilingRightThin', 'Gently sloped ceiling'),
]
