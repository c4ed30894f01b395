import { AUTO_TILE_LAYOUT, GODOT_MASKS } from '@shared/editing/auto-tile-layouts'
import {
  getBlobSlot,
  INNER_CORNERS,
  Neighbour,
  NEIGHBOUR_OFFSETS,
  reduceMask,
  CORNER_BITS,
  SLOPE_NEIGHBOUR_SLOTS,
  SLOPE_SLOTS,
} from '@shared/level/auto-tile-slots'
import { CELL_POLYGONS } from '@shared/level/cells'

/** A slot of an auto-tiling rule, as the window shows it. */
export interface SlotDescription {
  index: number
  label: string
  /** An SVG path in the unit square that shows which cells the slot is for. */
  diagram: string
  /** A fainter path: the slope that the slot's cell is next to. */
  neighbourDiagram?: string
}

/** In fractions of a cell: the margin of a diagram on an open side. */
const GAP = 0.25

const formatBox = (x: number, y: number, width: number, height: number) => `M${x} ${y}h${width}v${height}h${-width}Z`

/** The centre of a cell, extended towards each neighbour in `mask`. */
function formatMaskDiagram(mask: number): string {
  const getSpan = (delta: number) => (delta ? [delta < 0 ? 0 : 1 - GAP, GAP] : [GAP, 1 - 2 * GAP])
  const offsets = [{ dx: 0, dy: 0 }, ...NEIGHBOUR_OFFSETS.filter((_, bit) => mask & (1 << bit))]
  const boxes = offsets.map(({ dx, dy }) => {
    const [[x, width], [y, height]] = [getSpan(dx), getSpan(dy)]
    return formatBox(x, y, width, height)
  })
  return boxes.join('')
}

/** The slope cell `value`, scaled by `size`, with its top-left corner at `x`, `y`. */
const formatSlopeDiagram = (value: number, x = 0, y = 0, size = 1) =>
  `M${CELL_POLYGONS[value]!.map(([u, v]) => `${x + u * size} ${y + v * size}`).join('L')}Z`

function describeMask(index: number, mask: number): SlotDescription {
  const names = NEIGHBOUR_OFFSETS.filter((_, bit) => mask & (1 << bit)).map(({ name }) => name)
  const label = names.length === 8 ? 'Joined all round' : names.length ? `Joined ${names.join(', ')}` : 'Standing alone'
  return { index, label, diagram: formatMaskDiagram(mask) }
}

function describeSideSlot(index: number): SlotDescription {
  const corner = INNER_CORNERS.find((candidate) => candidate.index === index)
  if (corner) {
    const mask = 0xff & ~(1 << NEIGHBOUR_OFFSETS.findIndex(({ name }) => name === corner.name))
    return { index, label: `Inner corner, open at the ${corner.name}`, diagram: formatMaskDiagram(mask) }
  }
  const sides = Object.values(Neighbour).reduce<number>(
    (mask, bit, side) => (index & bit ? mask | (1 << (2 * side)) : mask),
    0,
  )
  return { ...describeMask(index, sides), diagram: formatMaskDiagram(reduceMask(sides | CORNER_BITS)) }
}

/** Each list is in reading order. Null is a gap. */
export const SIDE_SLOT_GRID = AUTO_TILE_LAYOUT.slice(0, SLOPE_SLOTS[0].index).map(describeSideSlot)

export const BLOB_SLOT_GRID = GODOT_MASKS.map((mask) => (mask === null ? null : describeMask(getBlobSlot(mask), mask)))

export const SLOPE_SLOT_GRID: SlotDescription[] = [
  ...SLOPE_SLOTS.map(({ index, label, value }) => ({ index, label, diagram: formatSlopeDiagram(value) })),
  ...SLOPE_NEIGHBOUR_SLOTS.map(({ index, label, value, dx, dy }) => {
    const [x, y] = [0.25 - dx / 4, 0.25 - dy / 4]
    const neighbourDiagram = formatSlopeDiagram(value, x + dx / 2, y + dy / 2, 0.5)
    return { index, label, diagram: formatBox(x, y, 0.5, 0.5), neighbourDiagram }
  }),
]
