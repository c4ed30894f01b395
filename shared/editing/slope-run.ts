import { Cell, CELL_POLYGONS } from '../level/cells'
import { getBoundsRegion, getCellRegion, getRowSpans, uniteRegions, type RowSpan } from '../level/geometry'
import { containsPoint, type Point, type Region } from '../level/level'
import type { LevelDocument } from './document'
import { getCollisionGrid } from './grid'
import { paintBlock } from './paint-block'

/** The cells of one row of a run, from left to right, for each direction in which the solid gets thicker. */
interface SlopeStyle {
  isCeiling: boolean
  right: number[]
  left: number[]
}

const SLOPE_STYLES: SlopeStyle[] = [
  { isCeiling: false, right: [Cell.slopeRight], left: [Cell.slopeLeft] },
  { isCeiling: false, right: [Cell.slopeRightLow, Cell.slopeRightHigh], left: [Cell.slopeLeftHigh, Cell.slopeLeftLow] },
  { isCeiling: true, right: [Cell.ceilingRight], left: [Cell.ceilingLeft] },
  {
    isCeiling: true,
    right: [Cell.ceilingRightThin, Cell.ceilingRightThick],
    left: [Cell.ceilingLeftThick, Cell.ceilingLeftThin],
  },
]

/** Undefined unless `value` is a slope cell. */
export const getSlopeStyle = (value: number): SlopeStyle | undefined =>
  SLOPE_STYLES.find(({ right, left }) => right.includes(value) || left.includes(value))

export interface SlopeRun {
  cells: (Point & { value: number })[]
  /** The cells that complete the triangle under a floor or above a ceiling. */
  backing: RowSpan[]
  bounds: Region
}

/** The run in the style of the slope cell `value` that starts at `from` and covers the columns and rows up to `to`. */
export function getSlopeRun(value: number, from: Point, to: Point): SlopeRun {
  const style = getSlopeStyle(value)!
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  if (!dx && !dy) return { cells: [{ ...from, value }], backing: [], bounds: getCellRegion(from) }

  const stepWidth = style.right.length
  const stepCount = Math.max(Math.ceil((Math.abs(dx) + 1) / stepWidth), Math.abs(dy) + 1)
  const thickeningY = style.isCeiling ? 1 : -1
  // A drag along one axis keeps the direction of `value`.
  const thickensRight = dx && dy ? dx * dy * thickeningY > 0 : style.right.includes(value)
  const gradient = thickensRight ? thickeningY : -thickeningY
  const directionX = Math.sign(dx) || Math.sign(dy) * gradient
  const directionY = directionX * gradient

  const steps = Array.from({ length: stepCount }, (_, step) => ({
    x: from.x + directionX * step * stepWidth - (directionX < 0 ? stepWidth - 1 : 0),
    y: from.y + directionY * step,
    width: stepWidth,
    height: 1,
  }))
  const bounds = uniteRegions(steps[0], steps.at(-1)!)
  const stepValues = thickensRight ? style.right : style.left
  return {
    cells: steps.flatMap(({ x, y }) => stepValues.map((stepValue, index) => ({ x: x + index, y, value: stepValue }))),
    backing: steps.map(({ x, y }) =>
      thickensRight
        ? { x: x + stepWidth, y, length: bounds.x + bounds.width - x - stepWidth }
        : { x: bounds.x, y, length: x - bounds.x },
    ),
    bounds,
  }
}

/** Paints the cells of `run`, and makes the empty and slope cells of its backing solid. */
export function paintSlopeRun(document: LevelDocument, { cells, backing, bounds }: SlopeRun): void {
  const { level } = document
  const { width, height } = bounds
  const values = new Uint8Array(width * height)
  const getIndex = (x: number, y: number) => (y - bounds.y) * width + x - bounds.x
  for (const { x: left, y, length } of backing)
    for (let x = left; x < left + length; x++) {
      if (!containsPoint(getBoundsRegion(level), x, y)) continue
      const value = level.cells[y * level.width + x]
      if (value === Cell.empty || CELL_POLYGONS[value]) values[getIndex(x, y)] = Cell.solid
    }
  for (const { x, y, value } of cells) values[getIndex(x, y)] = value
  paintBlock(document, getCollisionGrid(level), getRowSpans(bounds), { width, height, values }, bounds, false)
}
