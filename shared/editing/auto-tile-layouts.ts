import {
  ALL_SLOPE_SLOTS,
  getBlobSlot,
  INNER_CORNERS,
  Neighbour,
  replaceSlots,
  SLOPE_SLOTS,
  type AutoTileSlot,
} from '../level/auto-tile-slots'
import type { GridBlock } from './block'

// The arrangements in which tilesets hold the tiles of an auto-tiling rule.

/** The width of AUTO_TILE_LAYOUT, and the indices of its optional column and rows. */
const LAYOUT_WIDTH = 4
const SINGLE_COLUMN = 3
const SINGLE_ROW = 3
const INNER_CORNER_ROW = 4

/**
 * Auto-tile indices in tileset order: a 3 × 3 block, a single column to its right, a single row below, inner corners,
 * and three rows of slopes.
 */
export const AUTO_TILE_LAYOUT = [Neighbour.down, Neighbour.up | Neighbour.down, Neighbour.up, 0]
  .flatMap((vertical) =>
    [Neighbour.right, Neighbour.left | Neighbour.right, Neighbour.left, 0].map((horizontal) => vertical | horizontal),
  )
  .concat([...INNER_CORNERS, ...SLOPE_SLOTS].map(({ index }) => index))

/**
 * Reads a rule's tiles from a block. A 3 × 3 block reuses its middle column and top row as the single column and row.
 */
export function extractAutoTiles({ width, height, values }: GridBlock): number[] {
  const tiles = new Array<number>(AUTO_TILE_LAYOUT.length)
  const hasSingleColumn = width > SINGLE_COLUMN
  const hasSingleRow = height > SINGLE_ROW
  AUTO_TILE_LAYOUT.forEach((tileIndex, layoutIndex) => {
    const column = layoutIndex % LAYOUT_WIDTH
    const row = Math.floor(layoutIndex / LAYOUT_WIDTH)
    const x = Math.min(column === SINGLE_COLUMN && !hasSingleColumn ? 1 : column, width - 1)
    const y = Math.min(row === SINGLE_ROW && !hasSingleRow ? 0 : row, height - 1)
    const isMissing = row >= INNER_CORNER_ROW && (row >= height || !hasSingleColumn)
    tiles[tileIndex] = isMissing ? 0 : values[y * width + x]
  })
  return tiles
}

/** A position that holds no tile of the set. */
const _ = null

// Neighbour masks in reading order. See `NEIGHBOUR_OFFSETS`.

// prettier-ignore
export const GODOT_MASKS = [
   16,  20,  84,  80, 213,  92, 116,  87,  28, 125, 124, 112,
   17,  21,  85,  81,  29, 127, 253, 113,  31, 119,   _, 245,
    1,   5,  69,  65,  23, 223, 247, 209,  95, 255, 221, 241,
    0,   4,  68,  64, 117,  71, 197,  93,   7, 199, 215, 193,
]
// prettier-ignore
const TILESETTER_MASKS = [
   28, 124, 112,  16,  20, 116,  92,  80,  84, 221,   _,
   31, 255, 241,  17,  23, 247, 223, 209, 215, 119,   _,
    7, 199, 193,   1,  29, 253, 127, 113, 125,  93, 117,
    4,  68,  64,   0,   5, 197,  71,  65,  69,  87, 213,
    _,   _,   _,   _,  21, 245,  95,  81,  85,   _,   _,
]
// prettier-ignore
const WANG_BLOB_MASKS = [
    0,   4,  92, 124, 116,  80,   _,
   16,  20,  87, 223, 241,  21,  64,
   29, 117,  85,  71, 221, 125, 112,
   31, 253, 113,  28, 127, 247, 209,
   23, 199, 213,  95, 255, 245,  81,
    5,  84,  93, 119, 215, 193,  17,
    _,   1,   7, 197,  69,  68,  65,
]
// prettier-ignore
const GAME_MAKER_MASKS = [
  255, 127, 253, 125, 247, 119, 245, 117,
  223,  95, 221,  93, 215,  87, 213,  85,
   31,  29,  23,  21, 124, 116,  92,  84,
  241, 209, 113,  81, 199,  71, 197,  69,
   17,  68,  28,  20, 112,  80, 193,  65,
    7,   5,  16,   4,   1,  64,   0,
]

export interface AutoTileLayout {
  name: string
  fitsBlock(block: GridBlock): boolean
  extractTiles(block: GridBlock): AutoTileSlot[]
}

/** Without `width`, the tiles may be wrapped at any width. */
function defineBlobLayout(name: string, masks: (number | null)[], width?: number): AutoTileLayout {
  return {
    name,
    fitsBlock: (block) =>
      block.width === (width ?? block.width) && block.height === Math.ceil(masks.length / block.width),
    extractTiles: ({ values }) =>
      replaceSlots(
        [],
        masks.flatMap((mask, position) => (mask === null ? [] : [[getBlobSlot(mask), values[position]] as const])),
      ),
  }
}

const SIDES_LAYOUT: AutoTileLayout = {
  name: 'Sides, 3 × 3 to 4 × 8',
  fitsBlock: () => true,
  extractTiles: extractAutoTiles,
}

const AUTO_TILE_LAYOUTS = [
  defineBlobLayout('Godot, 12 × 4', GODOT_MASKS, 12),
  defineBlobLayout('Tilesetter, 11 × 5', TILESETTER_MASKS, 11),
  defineBlobLayout('Wang blob, 7 × 7', WANG_BLOB_MASKS, 7),
  defineBlobLayout('GameMaker, blank tile first', [_, ...GAME_MAKER_MASKS]),
  defineBlobLayout('GameMaker, full tile first', GAME_MAKER_MASKS),
  SIDES_LAYOUT,
]

/** The layouts that `block` may be in, the most likely first. There is at least one. */
export const findLayouts = (block: GridBlock): AutoTileLayout[] =>
  AUTO_TILE_LAYOUTS.filter((layout) => layout.fitsBlock(block))

/** Returns the rule `tiles`, with each slope slot that it leaves empty taken from `previous`. */
export const keepSlopeTiles = (tiles: AutoTileSlot[], previous: readonly AutoTileSlot[] = []): AutoTileSlot[] =>
  replaceSlots(
    tiles,
    ALL_SLOPE_SLOTS.map((index) => [index, tiles[index] || previous[index] || 0]),
  )

/** Returns the rule `tiles`, with its slope slots filled from `block` in reading order. */
export const setSlopeTiles = (tiles: readonly AutoTileSlot[], { values }: GridBlock): AutoTileSlot[] =>
  replaceSlots(
    tiles,
    ALL_SLOPE_SLOTS.slice(0, values.length).map((index, position) => [index, values[position]]),
  )
