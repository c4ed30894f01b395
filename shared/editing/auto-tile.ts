import type { TileLayer } from '../level/art'
import {
  getBlobSlot,
  getSideSlot,
  INNER_CORNERS,
  NEIGHBOUR_OFFSETS,
  SIDE_BITS,
  SLOPE_NEIGHBOUR_SLOTS,
  SLOPE_SLOTS,
  type AutoTileSlot,
} from '../level/auto-tile-slots'
import { Cell, CELL_KINDS, CELL_POLYGONS, isSolidCell, type CellId } from '../level/cells'
import type { Level, Region } from '../level/level'
import { clamp, sampleNoise } from '../numbers'
import { editGrid } from './edit-grid'
import type { LevelEdit } from './edits'
import { getBoundsRegion, expandRegion, getRowSpans } from '../level/geometry'
import { getTileGrid, toGridCoordinates } from './grid'
import { isPointInGroundShape, isPointInPolygon } from '../level/shape-index'

/** In cells: the distance of a sample point from a cell's boundary. */
const SAMPLE_INSET = 0.01

/** Whether a slope cell or a ground shape covers the side or corner of a cell that faces `dx`, `dy`. */
function isSideCovered({ cells, width, shapes }: Level, x: number, y: number, dx: number, dy: number): boolean {
  const polygon = CELL_POLYGONS[cells[y * width + x]]
  if (!polygon && !shapes.length) return false
  // Two samples, so that a side that is half covered counts as open.
  return [0.25, 0.75].every((fraction) => {
    const [u, v] = [dx, dy].map((delta) => (delta ? 0.5 + delta * (0.5 - SAMPLE_INSET) : fraction))
    return (
      (polygon && isPointInPolygon(polygon, { x: u, y: v })) || isPointInGroundShape(shapes, { x: x + u, y: y + v })
    )
  })
}

const getNeighbourBit = (dx: number, dy: number) =>
  1 << NEIGHBOUR_OFFSETS.findIndex((offset) => offset.dx === dx && offset.dy === dy)

const ALL_NEIGHBOURS_MASK = 0xff

/** For each neighbour mask, the indices of the slots that apply, the most specific first. */
const MASK_SLOTS = Array.from({ length: 256 }, (_, mask) => {
  const isSurrounded = (mask & SIDE_BITS) === SIDE_BITS
  const corners = INNER_CORNERS.filter(({ dx, dy }) => isSurrounded && !(mask & getNeighbourBit(dx, dy)))
  return [getBlobSlot(mask), ...corners.map(({ index }) => index), getSideSlot(mask)]
})

/**
 * Chooses among the variants of `slot` by the position `x`, `y`. It keeps `currentTile` if that is one of them, so that
 * a variant moves with its cell when rows or columns are inserted.
 */
function selectVariant(slot: Exclude<AutoTileSlot, number>, x: number, y: number, currentTile: number): number {
  let totalWeight = 0
  for (const { tile, weight } of slot) {
    if (tile === currentTile && weight > 0) return tile
    totalWeight += weight
  }
  let remainder = sampleNoise(x, y) * totalWeight
  for (const { tile, weight } of slot) {
    remainder -= weight
    if (remainder < 0) return tile
  }
  return slot[0].tile
}

function retileLayer(level: Level, layer: TileLayer, region: Region): LevelEdit | null {
  // A rule whose tiles are all 0 would erase the layer.
  if (!layer.auto?.tiles.some(Boolean)) return null
  const { cells, width, height } = level
  const { tiles } = layer.auto
  const targetCell = Cell[layer.auto.cell as CellId]
  // A layer that follows solid cells also covers conveyors and ice.
  const isTarget = Uint8Array.from(CELL_KINDS, (_, value) =>
    Number(targetCell === Cell.solid ? isSolidCell(value) : value === targetCell),
  )
  const grid = getTileGrid(level, layer)
  const { tileBounds } = grid
  const slotsByMask = MASK_SLOTS.map((indices) => indices.map((index) => tiles[index]).find(Boolean) ?? 0)
  // The cell index under the centre of each tile column or row, plus one at each end. Indices are clamped to the level,
  // so that no border is drawn at its edges.
  const sampleCellIndices = (count: number, origin: number, size: number, limit: number) =>
    new Int32Array(count + 2).map((_, line) => clamp(Math.floor(origin + (line - 0.5) * size), 0, limit - 1))
  const cellColumns = sampleCellIndices(grid.width, tileBounds.x, tileBounds.width, width)
  const cellRows = sampleCellIndices(grid.height, tileBounds.y, tileBounds.height, height)
  const affectedSpans = getRowSpans(expandRegion(toGridCoordinates(grid, region), 1))
  const followsSolid = targetCell === Cell.solid
  const slopeTiles = new Map(followsSolid ? SLOPE_SLOTS.map(({ value, index }) => [value, tiles[index]]) : [])
  const slopeNeighbours = SLOPE_NEIGHBOUR_SLOTS.filter(({ index }) => followsSolid && tiles[index])
  const getCell = (x: number, y: number) => cells[cellRows[y + 1] * width + cellColumns[x + 1]]
  function isJoined(x: number, y: number, dx: number, dy: number): boolean {
    const column = cellColumns[x + 1 + dx]
    const row = cellRows[y + 1 + dy]
    return isTarget[cells[row * width + column]] === 1 || (followsSolid && isSideCovered(level, column, row, -dx, -dy))
  }
  function findSlot(x: number, y: number): AutoTileSlot {
    const value = getCell(x, y)
    if (!isTarget[value]) return (value && slopeTiles.get(value)) || 0
    // A tile beside a slope continues its surface, so it does not apply where the slope meets a wall.
    for (const { index, value: slope, dx, dy, surfaceDy } of slopeNeighbours)
      if (getCell(x + dx, y + dy) === slope && (dy || !isJoined(x, y, 0, surfaceDy))) return tiles[index]
    let mask = 0
    for (let bit = 0; bit < NEIGHBOUR_OFFSETS.length; bit++)
      if (isJoined(x, y, NEIGHBOUR_OFFSETS[bit].dx, NEIGHBOUR_OFFSETS[bit].dy)) mask |= 1 << bit
    return slotsByMask[mask]
  }
  /** Most tiles of a large fill are surrounded. Those follow three filled columns, and need no neighbour tests. */
  function writeRow(y: number, startX: number, endX: number): void {
    const { values } = grid
    const rowOffset = y * grid.width
    const [above, middle, below] = [0, 1, 2].map((offset) => cellRows[y + offset] * width)
    const surroundedSlot = slotsByMask[ALL_NEIGHBOURS_MASK]
    let filledColumnCount = 0
    for (let x = startX - 2; x < endX; x++) {
      const nextColumn = cellColumns[x + 2]
      const isFilled =
        isTarget[cells[above + nextColumn]] & isTarget[cells[middle + nextColumn]] & isTarget[cells[below + nextColumn]]
      filledColumnCount = isFilled ? filledColumnCount + 1 : 0
      if (x < startX) continue
      const slot = filledColumnCount >= 3 ? surroundedSlot : findSlot(x, y)
      values[rowOffset + x] = typeof slot === 'number' ? slot : selectVariant(slot, x, y, values[rowOffset + x])
    }
  }
  return editGrid(level, grid, affectedSpans, { writeRow })
}

/** Updates every auto-tiled layer from the collision cells in `region`, and returns the applied edits. */
export function computeAutoTileEdits(level: Level, region: Region = getBoundsRegion(level)): LevelEdit[] {
  return level.art.layers.flatMap((layer) => (layer.kind === 'tiles' && retileLayer(level, layer, region)) || [])
}
