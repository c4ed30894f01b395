import type { RunUpLimits } from '../../physics/envelope'
import { DISPLACEMENT_PADDING } from '../../state-space/trajectory-bound'

const MAX_TABLE_LENGTH = 2048

/** The move on each tick of the fastest run, and the distance before that tick, in cells. */
interface RunTable {
  dxs: number[]
  distances: number[]
}

/** Null if the acceleration is constant. The table ends at the top speed, or at `MAX_TABLE_LENGTH`. */
function tabulateRun({ acceleration, maxFirstDx, lerp }: RunUpLimits, tile: number): RunTable | null {
  if (!lerp) return null
  const table: RunTable = { dxs: [], distances: [] }
  for (let dx = maxFirstDx, distance = 0; ; dx += acceleration - lerp.weight * dx) {
    table.dxs.push(dx / tile)
    table.distances.push(distance / tile)
    if (dx >= lerp.maxDx || table.dxs.length === MAX_TABLE_LENGTH) return table
    distance += dx
  }
}

/** Between two ticks of the table, the least distance before a move is linear in it, and at least this interpolation. */
function interpolateRun({ dxs, distances }: RunTable, distance: number): number {
  const index = distances.findIndex((other) => other > distance)
  if (index < 0) return Infinity
  const fraction = (distance - distances[index - 1]) / (distances[index] - distances[index - 1])
  return dxs[index - 1] + fraction * (dxs[index] - dxs[index - 1])
}

/** The distance in cells after which a run may move by `maxDx` cells on a tick. */
export function getFullRunUp(limits: RunUpLimits, tile: number, maxDx: number): number {
  return tabulateRun(limits, tile)?.distances.at(-1) ?? (maxDx * maxDx) / ((2 * limits.acceleration) / tile)
}

/**
 * The interval of `vx` at each position, for a player whose left edge has stayed between `minX` and `maxX`.
 *
 * It is sound because consecutive moves in one direction grow by at most `acceleration`. Before a move of `dx`, the
 * player has therefore covered at least `(dx - a) + (dx - 2a) + …` down to `maxFirstDx`, all of it inside the interval.
 * With `RunUpLimits.lerp` the growth decreases with the move, and the same sum is tabulated.
 */
export class RunUpLimit {
  /** In cells and ticks. */
  private readonly acceleration: number
  private readonly firstDxTerm: number
  private readonly table: RunTable | null

  constructor(
    limits: RunUpLimits,
    tile: number,
    readonly minX: number,
    readonly maxX: number,
  ) {
    this.acceleration = limits.acceleration / tile
    const offset = limits.maxFirstDx / tile - this.acceleration / 2
    this.firstDxTerm = offset * offset
    this.table = tabulateRun(limits, tile)
  }

  /** The largest move of the tick after a run of `distance`. */
  getMaxDx(distance: number): number {
    const { acceleration, table } = this
    if (table) return interpolateRun(table, Math.max(0, distance)) + DISPLACEMENT_PADDING
    const root = Math.sqrt(this.firstDxTerm + 2 * acceleration * Math.max(0, distance))
    return acceleration / 2 + root + DISPLACEMENT_PADDING
  }

  getMaxRightwardDx(x: number): number {
    return this.getMaxDx(x - this.minX)
  }

  getMaxLeftwardDx(x: number): number {
    return this.getMaxDx(this.maxX - x)
  }
}
