import { CELL_KINDS, CELL_POLYGONS } from './cells'

// An auto-tiling rule is a list of slots. Their indices are saved in level files, so new slots go at the end.

export interface TileVariant {
  tile: number
  /** Relative to the other variants of the slot. */
  weight: number
}

/** One tile, 0 for none, or at least one variant. */
export type AutoTileSlot = number | TileVariant[]

export const listVariants = (slot: AutoTileSlot = 0): TileVariant[] =>
  typeof slot === 'number' ? (slot ? [{ tile: slot, weight: 1 }] : []) : slot

export const createSlot = (variants: TileVariant[]): AutoTileSlot =>
  variants.length > 1 ? variants : (variants[0]?.tile ?? 0)

/** Maps each tile of `slots`. A variant that maps to 0 is removed. */
export const mapSlotTiles = (slots: readonly AutoTileSlot[], mapTile: (tile: number) => number): AutoTileSlot[] =>
  slots.map((slot) =>
    createSlot(
      listVariants(slot)
        .map((variant) => ({ ...variant, tile: mapTile(variant.tile) }))
        .filter(({ tile }) => tile),
    ),
  )

/** The bits of the first 16 slots' indices. Each is set if the neighbour on that side is joined. */
export const Neighbour = { up: 1, right: 2, down: 4, left: 8 } as const

/** Slots for a cell that is joined on all four sides, but not to its diagonal neighbour at `dx`, `dy`. */
export const INNER_CORNERS = [
  { index: 16, name: 'top left', dx: -1, dy: -1 },
  { index: 17, name: 'top right', dx: 1, dy: -1 },
  { index: 18, name: 'bottom left', dx: -1, dy: 1 },
  { index: 19, name: 'bottom right', dx: 1, dy: 1 },
] as const

const FIRST_SLOPE_SLOT = 20

/** Slots for the slope cells, in a layer that follows solid cells. */
export const SLOPE_SLOTS = CELL_KINDS.flatMap(({ label }, value) =>
  CELL_POLYGONS[value] ? [{ label, value }] : [],
).map((slot, offset) => ({ ...slot, index: FIRST_SLOPE_SLOT + offset }))

/** Clockwise from the top, as in Tiled. Bit `n` of a neighbour mask is set if the neighbour at index `n` is joined. */
export const NEIGHBOUR_OFFSETS = [
  { name: 'top', dx: 0, dy: -1 },
  { name: 'top right', dx: 1, dy: -1 },
  { name: 'right', dx: 1, dy: 0 },
  { name: 'bottom right', dx: 1, dy: 1 },
  { name: 'bottom', dx: 0, dy: 1 },
  { name: 'bottom left', dx: -1, dy: 1 },
  { name: 'left', dx: -1, dy: 0 },
  { name: 'top left', dx: -1, dy: -1 },
] as const

export const SIDE_BITS = 0b01010101
export const CORNER_BITS = 0b10101010

/** Rotates `mask` clockwise by `stepCount` steps of 45°, from 0 to 8. */
export const rotateMask = (mask: number, stepCount: number): number =>
  ((mask << stepCount) | (mask >> (8 - stepCount))) & 0xff

/** Clears each corner of `mask` that is next to an open side, since a tile cannot show it. */
export const reduceMask = (mask: number): number =>
  mask & (SIDE_BITS | (rotateMask(mask, 1) & rotateMask(mask, 7) & CORNER_BITS))

/** The index among the first 16 slots for the sides of `mask`. */
export const getSideSlot = (mask: number): number =>
  Object.values(Neighbour).reduce((index, bit, side) => (mask & (1 << (2 * side)) ? index | bit : index), 0)

export const FIRST_BLOB_SLOT = FIRST_SLOPE_SLOT + SLOPE_SLOTS.length

/** The 47 reduced masks, ascending. Their slots take precedence over the first 20. */
export const BLOB_MASKS = Array.from({ length: 256 }, (_, mask) => mask).filter((mask) => reduceMask(mask) === mask)

export const getBlobSlot = (mask: number): number => FIRST_BLOB_SLOT + BLOB_MASKS.indexOf(reduceMask(mask))

/** A slot for a solid cell whose neighbour at `dx`, `dy` is the slope cell `value`. */
export interface SlopeNeighbourSlot {
  index: number
  label: string
  value: number
  dx: number
  dy: number
  /** The direction in which the slope's surface faces: -1 for a floor, and 1 for a ceiling. */
  surfaceDy: number
}

const hasVertex = (value: number, x: number, y: number) =>
  CELL_POLYGONS[value]!.some((vertex) => vertex[0] === x && vertex[1] === y)

const SLOPES = SLOPE_SLOTS.map(({ label, value }) => ({
  name: label.toLowerCase(),
  value,
  surfaceDy: hasVertex(value, 0, 1) && hasVertex(value, 1, 1) ? -1 : 1,
}))

/** The cell under each floor slope or over each ceiling, and then the cell beside each slope's full-height side. */
export const SLOPE_NEIGHBOUR_SLOTS: SlopeNeighbourSlot[] = [
  ...SLOPES.map(({ name, value, surfaceDy }) => {
    return { label: `${surfaceDy < 0 ? 'Under' : 'Over'} ${name}`, value, dx: 0, dy: surfaceDy, surfaceDy }
  }),
  ...SLOPES.flatMap(({ name, value, surfaceDy }) =>
    [0, 1]
      .filter((x) => hasVertex(value, x, 0) && hasVertex(value, x, 1))
      .map((x) => ({ label: `Beside ${name}`, value, dx: x ? -1 : 1, dy: 0, surfaceDy })),
  ),
].map((slot, offset) => ({ ...slot, index: FIRST_BLOB_SLOT + BLOB_MASKS.length + offset }))

/** The slots of the slope cells, and then those of their solid neighbours. */
export const ALL_SLOPE_SLOTS = [...SLOPE_SLOTS, ...SLOPE_NEIGHBOUR_SLOTS].map(({ index }) => index)

/** Returns `slots` with the entries of `changes`, by index, and without trailing empty slots. */
export function replaceSlots(
  slots: readonly AutoTileSlot[],
  changes: Iterable<readonly [number, AutoTileSlot]>,
): AutoTileSlot[] {
  const result = [...slots]
  for (const [index, slot] of changes) result[index] = slot
  return Array.from(result.slice(0, result.findLastIndex(Boolean) + 1), (slot) => slot ?? 0)
}

export const hasBlobTiles = (slots: readonly AutoTileSlot[]): boolean =>
  slots.slice(FIRST_BLOB_SLOT, FIRST_BLOB_SLOT + BLOB_MASKS.length).some(Boolean)
