import type { Edges, Region } from '../level/level'
import { EDGE_FLAGS } from '../level/region-flags'
import { clamp } from '../numbers'
import type { Obstacle } from './obstacle-index'

/** The flags of every cell in and around a level. */
export class FlagGrid {
  /** It has a border of one cell that represents everything beyond each edge. */
  protected readonly grid: Int32Array
  protected readonly stride: number

  constructor(
    readonly width: number,
    readonly height: number,
    edges: Edges,
  ) {
    const stride = width + 2
    const grid = new Int32Array(stride * (height + 2))
    this.stride = stride
    this.grid = grid
    grid.fill(EDGE_FLAGS[edges.top], 0, stride)
    grid.fill(EDGE_FLAGS[edges.bottom], stride * (height + 1))
    for (let y = 0; y < height + 2; y++) {
      grid[y * stride] = EDGE_FLAGS[edges.left]
      grid[y * stride + width + 1] = EDGE_FLAGS[edges.right]
    }
  }

  /** Adds `flags` to the cells within `margin` of an obstacle's bounding box, the border included. */
  protected addFlagsAround({ minX, maxX, minY, maxY }: Obstacle, flags: number, margin: number): void {
    const { grid, stride, width, height } = this
    const getIndex = (position: number, size: number) => Math.max(-1, Math.min(Math.floor(position), size)) + 1
    const [left, right] = [getIndex(minX - margin, width), getIndex(maxX + margin, width)]
    const [top, bottom] = [getIndex(minY - margin, height), getIndex(maxY + margin, height)]
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++) grid[row * stride + column] |= flags
  }

  protected addFlags(x: number, y: number, flags: number): void {
    if (this.containsCell(x, y)) this.grid[(y + 1) * this.stride + x + 1] |= flags
  }

  containsCell(x: number, y: number): boolean {
    return x >= 0 && x < this.width && y >= 0 && y < this.height
  }

  getFlags(x: number, y: number): number {
    const column = x < 0 ? 0 : x > this.width ? this.width + 1 : x + 1
    const row = y < 0 ? 0 : y > this.height ? this.height + 1 : y + 1
    return this.grid[row * this.stride + column]
  }

  /** The union of the flags in a rectangle of cells. The last column and row are inclusive. */
  getFlagsInRect(firstColumn: number, lastColumn: number, firstRow: number, lastRow: number): number {
    let flags = 0
    if (firstColumn >= -1 && lastColumn <= this.width && firstRow >= -1 && lastRow <= this.height) {
      const { grid, stride } = this
      const extraColumnCount = lastColumn - firstColumn
      const extraRowCount = lastRow - firstRow
      // Most boxes cover at most 2 × 3 cells. Reading some of them twice is quicker than a loop's mispredicted branches.
      if (extraColumnCount >>> 0 <= 1 && extraRowCount >>> 0 <= 2) {
        const top = (firstRow + 1) * stride + 1 + firstColumn
        const middle = top + (extraRowCount >> 1) * stride
        const bottom = top + extraRowCount * stride
        const leftFlags = grid[top] | grid[middle] | grid[bottom]
        return (
          leftFlags | grid[top + extraColumnCount] | grid[middle + extraColumnCount] | grid[bottom + extraColumnCount]
        )
      }
      for (let row = (firstRow + 1) * stride + 1, end = (lastRow + 1) * stride + 1; row <= end; row += stride)
        for (let x = firstColumn; x <= lastColumn; x++) flags |= grid[row + x]
    } else {
      // All cells beyond the border equal it, so a rectangle of any size costs no more than the level.
      const [left, right] = [clamp(firstColumn, -1, this.width), clamp(lastColumn, -1, this.width)]
      const [top, bottom] = [clamp(firstRow, -1, this.height), clamp(lastRow, -1, this.height)]
      if (firstColumn <= lastColumn && firstRow <= lastRow) return this.getFlagsInRect(left, right, top, bottom)
    }
    return flags
  }

  /** The bounding box of the cells whose flags differ in a grid of the same size, or null if there are none. */
  findChangedCells(other: FlagGrid): Region | null {
    const { grid, stride, width, height } = this
    let [left, right, top, bottom] = [width, -1, height, -1]
    for (let y = 0; y < height; y++)
      for (let x = 0, index = (y + 1) * stride + 1; x < width; x++, index++) {
        if (grid[index] === other.grid[index]) continue
        left = Math.min(left, x)
        right = Math.max(right, x)
        top = Math.min(top, y)
        bottom = y
      }
    return right < 0 ? null : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 }
  }
}
