import { FLIP_X, FLIP_Y, type TileLayer } from '../level/art'
import type { Point, Region } from '../level/level'
import { getBoundsRegion, intersectRegions, type Size } from '../level/geometry'
import { getMirroredCells } from '../level/cells'

export type Axis = 'x' | 'y'

/** A rectangular array of cell or tile values, in row-major order. */
export interface GridBlock extends Size {
  values: Uint8Array | Uint32Array
}

export const createUnitBlock = (value: number): GridBlock => ({ width: 1, height: 1, values: Uint32Array.of(value) })

export const getLayerBlock = ({ columns, rows, tiles }: TileLayer): GridBlock => ({
  width: columns,
  height: rows,
  values: tiles,
})

/** Copies `region` out of `grid`. Positions outside `grid` read as 0. */
export function readBlock(grid: GridBlock, region: Region): GridBlock {
  const { width, height } = region
  const values = new Uint32Array(width * height)
  const overlap = intersectRegions(region, getBoundsRegion(grid))
  for (let row = 0; overlap && row < overlap.height; row++) {
    const sourceIndex = (overlap.y + row) * grid.width + overlap.x
    const targetIndex = (overlap.y - region.y + row) * width + overlap.x - region.x
    values.set(grid.values.subarray(sourceIndex, sourceIndex + overlap.width), targetIndex)
  }
  return { width, height, values }
}

function flipBlock({ width, height, values }: GridBlock, axis: Axis): GridBlock {
  const flipped = values.map((_, index) => {
    const [x, y] = [index % width, Math.floor(index / width)]
    return values[axis === 'x' ? y * width + width - 1 - x : (height - 1 - y) * width + x]
  })
  return { width, height, values: flipped }
}

/** Also mirrors slopes and conveyors. */
export function flipCells(block: GridBlock, axis: Axis): GridBlock {
  const flipped = flipBlock(block, axis)
  const mirroredCells = getMirroredCells(axis)
  return { ...flipped, values: flipped.values.map((value) => mirroredCells[value]) }
}

/** Mirrors the order of the tiles, and toggles each tile's flip bit for `axis`. */
export function flipTiles(block: GridBlock, axis: Axis): GridBlock {
  const flipped = flipBlock(block, axis)
  return { ...flipped, values: flipped.values.map((tile) => tile && tile ^ (axis === 'x' ? FLIP_X : FLIP_Y)) }
}

/** The value at `x`, `y` of the block repeated in every direction, with its origin at `anchor`. */
export function getRepeatedValue({ width, height, values }: GridBlock, anchor: Point, x: number, y: number): number {
  if (values.length === 1) return values[0]
  const wrapOffset = (offset: number, size: number) => ((offset % size) + size) % size
  return values[wrapOffset(y - anchor.y, height) * width + wrapOffset(x - anchor.x, width)]
}
