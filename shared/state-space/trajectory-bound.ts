import { EPSILON } from '../physics/tolerances'
import type { DisplacementBounds, TrajectoryGenerator } from '../physics/envelope'

/** Added to every move, in cells, to cover the collision rule's tolerance and all rounding. */
export const DISPLACEMENT_PADDING = 2 * EPSILON
/** A trajectory that lasts longer is given no bound. */
export const MAX_TRAJECTORY_TICKS = 20_000

/** One tick's `DisplacementBounds`, in cells and padded. */
export interface TrajectoryStep extends Required<DisplacementBounds> {
  /** The sum of `minDy` since the apex. */
  minFallDistance: number
}

function isStepWithin(inner: TrajectoryStep, outer: TrajectoryStep): boolean {
  return (
    inner.maxAbsDx <= outer.maxAbsDx &&
    inner.minAwayDx >= outer.minAwayDx &&
    inner.minDy >= outer.minDy &&
    inner.maxDy <= outer.maxDy &&
    inner.keepsVelocityAtCeiling === outer.keepsVelocityAtCeiling
  )
}

/** The per-tick displacement bounds of one launch, memoised as far as they have been needed. */
export class TrajectoryBound {
  private readonly steps: TrajectoryStep[] = []
  private releases?: TrajectoryBound[]
  private readonly displacements: Generator<DisplacementBounds, never>

  constructor(
    private readonly generate: TrajectoryGenerator,
    private readonly tile: number,
    /** In cells. Every step allows at least this horizontal move. */
    private readonly inheritedDx = 0,
  ) {
    this.displacements = generate()
  }

  getStep(tick: number): TrajectoryStep {
    while (tick >= this.steps.length) this.steps.push(this.convertStep(this.displacements.next().value))
    return this.steps[tick]
  }

  /** Tighter trajectories that together cover this one. It is empty if the model gives none. */
  getReleases(): TrajectoryBound[] {
    return (this.releases ??= (this.generate.listReleases?.() ?? []).map(
      (part) => new TrajectoryBound(part, this.tile, this.inheritedDx),
    ))
  }

  /** Padding never changes the sign of a vertical move, on which landings and contacts depend. */
  private convertStep(bounds: DisplacementBounds): TrajectoryStep {
    const { tile } = this
    const minDy = bounds.minDy / tile
    const maxDy = bounds.maxDy / tile
    const maxAbsDx = Math.max(bounds.maxAbsDx / tile, this.inheritedDx) + DISPLACEMENT_PADDING
    return {
      maxAbsDx,
      minAwayDx: Math.max(-maxAbsDx, (bounds.minAwayDx ?? -Infinity) / tile - DISPLACEMENT_PADDING),
      minDy: minDy < 0 ? minDy - DISPLACEMENT_PADDING : Math.max(0, minDy - DISPLACEMENT_PADDING),
      maxDy: maxDy < 0 ? Math.min(0, maxDy + DISPLACEMENT_PADDING) : maxDy + DISPLACEMENT_PADDING,
      keepsVelocityAtCeiling: bounds.keepsVelocityAtCeiling ?? false,
      minFallDistance: minDy > 0 ? (this.steps.at(-1)?.minFallDistance ?? 0) + minDy : 0,
    }
  }

  /** The greatest rise in cells, or Infinity if it does not end within MAX_TRAJECTORY_TICKS. */
  getApexHeight(): number {
    let height = 0
    for (let tick = 0; this.getStep(tick).minDy < 0; tick++) {
      if (tick === MAX_TRAJECTORY_TICKS) return Infinity
      height -= this.getStep(tick).minDy
    }
    return height
  }

  /**
   * From the returned tick until the trajectory is `depth` below its start, each step is within the one before. A
   * position that recurs from then on has no successor that it did not have the first time.
   */
  findNarrowingTick(depth: number): number {
    let narrowingTick = 0
    let fallDistance = this.getStep(0).minDy
    for (let tick = 1; fallDistance < depth; tick++) {
      if (tick === MAX_TRAJECTORY_TICKS) return Infinity
      if (!isStepWithin(this.getStep(tick), this.getStep(tick - 1))) narrowingTick = tick
      fallDistance += this.getStep(tick).minDy
    }
    return narrowingTick
  }
}
