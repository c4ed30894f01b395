import { ONE_WAY, SOLID } from '../../level/cells'
import { listActiveMechanics } from '../../mechanics'
import type { Region } from '../../level/level'
import type { Simulation } from '../../physics/simulation'
import type { PositionBounds } from '../../state-space/position-bounds'

/** The distance of a passable cell that the breadth-first search has not reached. */
const UNVISITED = 0x3fff
const BLOCKED = 0x7fff
/** In tiles. Keeps a body whose height is a whole number of tiles from requiring one more row. */
const HEIGHT_EPSILON = 1e-6
/** Insets of a target's bounds, in tiles, tried in order until one covers a passable cell. */
const TARGET_INSETS = [0.51, 0]
/** The weight of the vertical offset within a cell where the path continues horizontally. */
const VERTICAL_OFFSET_WEIGHT = 0.25

// Cells by which a search window may extend beyond the level.
export const MAX_ROWS_ABOVE_LEVEL = 4
export const MAX_ROWS_BELOW_LEVEL = 2
/** One cell and its border. */
const MIN_WINDOW_SIZE = 3

/** The search heuristic: breadth-first distance in cells to the nearest of `targets`, around walls, ignoring gravity. */
export class DistanceField {
  /** By cell of `window`, in row-major order. */
  private readonly distances: Int16Array
  // The field is sampled this far right of the body's left edge and above its feet, in tiles.
  private readonly sampleOffsetX: number
  private readonly sampleOffsetY: number

  constructor(
    simulation: Simulation,
    readonly window: Region,
    targets: readonly PositionBounds[],
  ) {
    const { world, traits, tile } = simulation
    this.sampleOffsetX = traits.width / tile / 2
    this.sampleOffsetY = Math.min(1, traits.height / tile) / 2
    this.distances = new Int16Array(window.width * window.height).fill(BLOCKED)

    const hints = listActiveMechanics(world).flatMap(({ search }) => search ?? [])
    const blockingFlags = hints.reduce((flags, { avoidedFlags = 0 }) => flags | avoidedFlags, SOLID)
    const descendableFlags = hints.reduce((flags, hint) => flags | (hint.descendableFlags ?? 0), 0)
    this.markPassableCells(simulation, blockingFlags)
    const queue: number[] = []
    for (const target of targets) this.enqueueTargetCells(target, queue)
    this.propagateDistances(simulation, queue, descendableFlags)
  }

  /** The window's border stays `BLOCKED`, so that every passable cell has four neighbours. */
  private markPassableCells({ world, traits, tile }: Simulation, blockingFlags: number): void {
    const { window, distances } = this
    const { width, height } = window
    const headroomRows = Math.ceil(traits.height / tile - HEIGHT_EPSILON) - 1
    for (let row = 1; row < height - 1; row++) {
      const y = window.y + row
      for (let column = 1; column < width - 1; column++) {
        const x = window.x + column
        const flags = world.getFlagsInRect(x, x, y - headroomRows, y)
        if (!(flags & blockingFlags)) distances[row * width + column] = UNVISITED
      }
    }
  }

  /** Assigns distance 0 to the cells of `target`'s interior or, if all are blocked, to every cell that it overlaps. */
  private enqueueTargetCells(target: PositionBounds, queue: number[]): void {
    const { window, distances, sampleOffsetX, sampleOffsetY } = this
    const initialLength = queue.length
    for (const inset of TARGET_INSETS) {
      const insetX = Math.min(inset, (target.x1 - target.x0) / 2)
      const insetY = Math.min(inset, (target.y1 - target.y0) / 2)
      const left = Math.max(1, Math.floor(target.x0 + sampleOffsetX + insetX) - window.x)
      const right = Math.min(window.width - 2, Math.floor(target.x1 + sampleOffsetX - insetX) - window.x)
      const top = Math.max(1, Math.floor(target.y0 - sampleOffsetY + insetY) - window.y)
      const bottom = Math.min(window.height - 2, Math.floor(target.y1 - sampleOffsetY - insetY) - window.y)
      for (let row = top; row <= bottom; row++)
        for (let column = left; column <= right; column++) visitCell(distances, queue, row * window.width + column, 0)
      if (queue.length > initialLength) return
    }
  }

  /** Breadth-first search backwards from the targets: a neighbour is visited if the player can move from it. */
  private propagateDistances({ world, traits }: Simulation, queue: number[], descendableFlags: number): void {
    const { window, distances } = this
    const { width } = window
    for (let head = 0; head < queue.length; head++) {
      const index = queue[head]
      const neighbourDistance = distances[index] + 1
      const flags = world.getFlags(window.x + (index % width), window.y + Math.floor(index / width))
      const canEnterFromAbove = !(flags & ONE_WAY) || flags & descendableFlags || traits.canDropThrough
      visitCell(distances, queue, index - 1, neighbourDistance)
      visitCell(distances, queue, index + 1, neighbourDistance)
      visitCell(distances, queue, index + width, neighbourDistance)
      if (canEnterFromAbove) visitCell(distances, queue, index - width, neighbourDistance)
    }
  }

  /** The interpolated distance of a body at `leftX` and `feetY`, in tiles. Infinity beside or below the window. */
  getDistanceAt(leftX: number, feetY: number): number {
    const { distances, window } = this
    const x = leftX + this.sampleOffsetX - window.x
    const y = Math.max(1, feetY - this.sampleOffsetY - window.y)
    const column = Math.floor(x) | 0
    const row = Math.floor(y) | 0
    if (column < 1 || column > window.width - 2 || row > window.height - 2) return Infinity
    const index = row * window.width + column
    // Offsets from the cell's centre.
    const dx = x - column - 0.5
    const dy = y - row - 0.5
    const absDx = Math.abs(dx)
    const absDy = Math.abs(dy)
    const viaCentre = distances[index] + absDx + absDy
    const viaRow = Math.min(distances[index - 1] + dx, distances[index + 1] - dx) + 1 + absDy * VERTICAL_OFFSET_WEIGHT
    const viaColumn = Math.min(distances[index - window.width] + dy, distances[index + window.width] - dy) + 1 + absDx
    return Math.min(viaCentre, viaRow, viaColumn, UNVISITED)
  }

  /** The minimum distance over the left end, the centre and the right end of `bounds`. */
  getDistanceFrom(bounds: PositionBounds): number {
    const inset = Math.min(0.5, (bounds.x1 - bounds.x0) / 2)
    const feetY = (bounds.y0 + bounds.y1) / 2
    return Math.min(
      this.getDistanceAt(bounds.x0 + inset, feetY),
      this.getDistanceAt(bounds.x1 - inset, feetY),
      this.getDistanceAt((bounds.x0 + bounds.x1) / 2, feetY),
    )
  }
}

function visitCell(distances: Int16Array, queue: number[], index: number, distance: number): void {
  if (distances[index] !== UNVISITED) return
  distances[index] = distance
  queue.push(index)
}

/** The bounding box of `boundsList`, padded by `marginX` at the sides and `marginY` above, and clipped near the level. */
export function getSearchWindow(
  { world }: Simulation,
  boundsList: readonly PositionBounds[],
  marginX: number,
  marginY: number,
): Region {
  const getColumnsOutside = (side: 'left' | 'right') => (world.edges[side] === 'wall' ? 1 : Math.ceil(marginX))
  const minX = Math.min(...boundsList.map(({ x0 }) => x0))
  const maxX = Math.max(...boundsList.map(({ x1 }) => x1))
  const minY = Math.min(...boundsList.map(({ y0 }) => y0))
  const maxY = Math.max(...boundsList.map(({ y1 }) => y1))
  const left = Math.max(-getColumnsOutside('left'), Math.floor(minX - marginX))
  const right = Math.min(world.width + getColumnsOutside('right'), Math.ceil(maxX + marginX))
  const top = Math.max(-MAX_ROWS_ABOVE_LEVEL, Math.floor(minY - marginY))
  const bottom = Math.min(world.height + MAX_ROWS_BELOW_LEVEL, Math.ceil(maxY + Math.min(marginY, marginX) / 2 + 1))
  return {
    x: left,
    y: top,
    width: Math.max(MIN_WINDOW_SIZE, right - left),
    height: Math.max(MIN_WINDOW_SIZE, bottom - top),
  }
}
