import { MIN_PENETRATION } from '../physics/tolerances'
import type { Envelope, TrajectoryGenerator } from '../physics/envelope'
import { AirMoveTable } from './air-move-table'
import { MAX_TRAJECTORY_TICKS, TrajectoryBound, type TrajectoryStep } from './trajectory-bound'

/** A trajectory that has fallen this many cells may end at a fall boundary. */
export const DEEP_FALL_DISTANCE = 12

/** Every way that one profile can move through the air, in cells. */
export class TrajectoryBounds {
  readonly jump: TrajectoryBound
  readonly fall: TrajectoryBound
  readonly wallJump: TrajectoryBound | null
  readonly wallSlide: TrajectoryBound | null
  /** How near a wall must be to jump from it or slide on it. */
  readonly wallReach: number
  readonly airMoves: AirMoveTable
  /** The rest of any deep fall. Its first step completes the tick that crossed the fall boundary. */
  readonly terminalFall: TrajectoryBound
  /** Those that mechanics have created with `addLaunch`. */
  readonly launches: TrajectoryBound[] = []
  private readonly fallsAfterWallJump: TrajectoryBound[] = []

  constructor(
    readonly envelope: Envelope,
    private readonly tile: number,
    /** See `BoundAssumptions`. */
    private readonly inheritedDx = 0,
  ) {
    const { jump, fall, wall, airMoves } = envelope
    this.jump = this.createBound(jump)
    this.fall = this.createBound(fall)
    this.wallJump = wall?.jump ? this.createBound(wall.jump) : null
    this.wallSlide = wall?.slide ? this.createBound(wall.slide) : null
    // `Collider.isNearWall` never tests less than MIN_PENETRATION.
    this.wallReach = wall ? Math.max(wall.reach / tile, MIN_PENETRATION) : 0
    this.airMoves = new AirMoveTable(
      airMoves.kinds.map(({ count, trajectories }) => ({
        count,
        trajectories: trajectories.map((trajectory) => this.createBound(trajectory)),
      })),
    )
    this.terminalFall = this.createTerminalFall()
  }

  createBound(trajectory: TrajectoryGenerator): TrajectoryBound {
    return new TrajectoryBound(trajectory, this.tile, this.inheritedDx)
  }

  /** The trajectory after an upward launch at `speed`, in the model's unit of `vy`. */
  addLaunch(speed: number): TrajectoryBound {
    const launch = this.createBound(this.envelope.createLaunch(speed))
    this.launches.push(launch)
    return launch
  }

  private createTerminalFall(): TrajectoryBound {
    let tick = 0
    while (tick < MAX_TRAJECTORY_TICKS && this.fall.getStep(tick).minFallDistance < DEEP_FALL_DISTANCE) tick++
    const { maxAbsDx, minDy, maxDy: lastMaxDy } = this.fall.getStep(tick)
    const hasTerminalVelocity = this.fall.getStep(tick + 1).maxDy === lastMaxDy
    const maxDy = hasTerminalVelocity ? lastMaxDy : Infinity
    return new TrajectoryBound(function* () {
      yield { maxAbsDx: 0, minDy: 0, maxDy }
      for (;;) yield { maxAbsDx, minDy, maxDy }
    }, 1)
  }

  /** A new trajectory can begin in mid-air, by an air move or at a wall. */
  get allowsMidAirLaunch(): boolean {
    return this.envelope.airMoves.count > 0 || this.envelope.wall !== null
  }

  /** The fall after a ceiling ends a wall jump on `tick`. It keeps that jump's limit on steering back. */
  getFallAfterWallJump(tick: number): TrajectoryBound {
    const { fall, wall } = this.envelope
    return (this.fallsAfterWallJump[tick] ??= this.createBound(function* () {
      const [fallSteps, jumpSteps] = [fall(), wall!.jump!()]
      for (let skipped = 0; skipped <= tick; skipped++) jumpSteps.next()
      for (;;) yield { ...fallSteps.next().value, minAwayDx: jumpSteps.next().value.minAwayDx }
    }))
  }

  get hasReleases(): boolean {
    return this.jump.getReleases().length > 0
  }

  /** Whether `terminalFall` covers all that follows `step`. */
  isTerminalFall(step: TrajectoryStep): boolean {
    const terminal = this.terminalFall.getStep(1)
    return (
      step.minFallDistance >= DEEP_FALL_DISTANCE &&
      step.minDy >= terminal.minDy &&
      step.maxDy <= terminal.maxDy &&
      step.maxAbsDx <= terminal.maxAbsDx
    )
  }

  /** The least height, in cells, that a wall jump loses by the time it is back at the same wall. A gain is negative. */
  getWallJumpLoss(): number {
    const { wallJump, wallReach } = this
    if (!wallJump) return Infinity
    let [x, y, loss] = [0, 0, Infinity]
    for (let tick = 0; tick < MAX_TRAJECTORY_TICKS; tick++) {
      const step = wallJump.getStep(tick)
      x = Math.max(0, x + step.minAwayDx)
      y += step.minDy
      if (x <= wallReach) loss = Math.min(loss, y)
      if (step.minDy > 0 && loss < Infinity) break
    }
    return loss
  }
}
