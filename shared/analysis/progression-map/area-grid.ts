import { Cell, isSolidCell } from '../../level/cells'
import type { Level, Point } from '../../level/level'
import type { Task } from '../diagnosis/tasks'

/** Values of an area grid. Any other is 1 + the index of an area. */
export const NO_AREA = 0
export const UNREACHED_AREA = 0xffff

const CELLS_PER_YIELD = 50_000

type Terrain = Pick<Level, 'width' | 'height' | 'cells'>

/**
 * Extends `grid`, which has a value at each foothold, over the open cells. A cell takes the value of the foothold
 * below it, or else of the nearest cell that has one.
 */
export function* fillOpenCells(grid: Uint16Array, { width, cells }: Terrain): Task<void> {
  const isUnfilled = (index: number) => grid[index] === NO_AREA && !isSolidCell(cells[index])
  const queue = new Uint32Array(grid.length)
  let queueLength = 0
  for (let index = grid.length - 1; index >= 0; index--) {
    if (index + width < grid.length && isUnfilled(index)) grid[index] = grid[index + width]
    if (grid[index] !== NO_AREA) queue[queueLength++] = index
    if (index % CELLS_PER_YIELD === 0) yield
  }
  for (let head = 0; head < queueLength; head++) {
    const index = queue[head]
    const x = index % width
    for (const neighbour of [x > 0 ? index - 1 : -1, x < width - 1 ? index + 1 : -1, index - width, index + width]) {
      if (neighbour < 0 || neighbour >= grid.length || !isUnfilled(neighbour)) continue
      grid[neighbour] = grid[index]
      queue[queueLength++] = neighbour
    }
    if (head % CELLS_PER_YIELD === 0) yield
  }
}

/** In cells. A run of this length has room for a label. */
const LABEL_RUN_LENGTH = 8

/**
 * For each value of `grid`, where its label hides least: the centre of the longest row of its cells that are empty and
 * hold no entity. Among rows that are long enough, it is the highest that is not against the area's top.
 */
export function* findLabelPositions(
  grid: Uint16Array,
  level: Terrain & Pick<Level, 'entities'>,
): Task<Map<number, Point>> {
  const { width, height, cells, entities } = level
  const occupiedIndices = new Set(entities.map(({ x, y }) => y * width + x))
  const getFreeValue = (index: number) =>
    cells[index] === Cell.empty && !occupiedIndices.has(index) ? grid[index] : NO_AREA
  const positions = new Map<number, Point>()
  const scores = new Map<number, number>()
  for (let y = 0; y < height; y++) {
    for (let start = 0, end = 1; start < width; start = end++) {
      const value = getFreeValue(y * width + start)
      if (value === NO_AREA) continue
      while (end < width && getFreeValue(y * width + end) === value) end++
      const x = (start + end) / 2
      const hasHeadroom = grid[(y - 1) * width + Math.floor(x)] === value
      const score = Math.min(end - start, LABEL_RUN_LENGTH) + (hasHeadroom ? 0.5 : 0)
      if (score <= (scores.get(value) ?? 0)) continue
      scores.set(value, score)
      positions.set(value, { x, y: y + 0.5 })
    }
    yield
  }
  return positions
}
