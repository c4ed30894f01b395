/** The limits of one tick's move in open air, over every possible input, in the profile's unit. */
export interface DisplacementBounds {
  maxAbsDx: number
  /** The range of the vertical move, with y downward. */
  minDy: number
  maxDy: number
  /** A ceiling stops the box but does not end the trajectory. */
  keepsVelocityAtCeiling?: boolean
  /** For a wall jump: the least move away from that wall, until another wall is hit. The default is `-maxAbsDx`. */
  minAwayDx?: number
}

/** The infinite sequence of per-tick bounds that follows one kind of launch. */
export interface TrajectoryGenerator {
  (): Generator<DisplacementBounds, never>
  /**
   * For a jump of variable height: one trajectory for each tick on which the button can be released. The range that
   * covers them all lets a box stop rising and yet not fall, which none of these does.
   */
  listReleases?(): TrajectoryGenerator[]
}

/** A jump that can be released on more ticks than this is not split by `listReleases`. */
const MAX_RELEASE_COUNT = 64

/** Adds `listReleases` to a jump that can be released on any tick from `firstTick` to `lastTick`, or to its apex. */
export function addReleases(
  jump: TrajectoryGenerator,
  { firstTick, lastTick }: { firstTick: number; lastTick: number | 'apex' },
  createRelease: (releaseTick: number) => TrajectoryGenerator,
): TrajectoryGenerator {
  function findApexTick(): number {
    let tick = 0
    for (const steps = jump(); steps.next().value.minDy < 0 && tick <= MAX_RELEASE_COUNT;) tick++
    return tick + 1
  }

  function listReleases(): TrajectoryGenerator[] {
    const length = (lastTick === 'apex' ? findApexTick() : lastTick) - firstTick + 1
    if (length <= 1 || length > MAX_RELEASE_COUNT) return []
    return Array.from({ length }, (_, index) => createRelease(firstTick + index))
  }

  return Object.assign(jump, { listReleases })
}

/** A move that can be started in mid-air, `count` times between refills. A wall does not refill it. */
export interface AirMoveKind {
  count: number
  trajectories: TrajectoryGenerator[]
}

/** Limits how fast a player can be after a given distance. Lengths are per tick, in the profile's unit. */
export interface RunUpLimits {
  /** The most by which a move in one direction can exceed the previous tick's move in that direction. */
  acceleration: number
  /** After a move of `dx`, that excess is less by `weight * dx`. No move exceeds `maxDx`. */
  lerp?: { weight: number; maxDx: number }
  /** The largest first move in a direction, after a tick that did not move that way. */
  maxFirstDx: number
  /** Replaces `Envelope.jump` for a take-off that moves at most `maxAbsDx`. */
  createJump(maxAbsDx: number): TrajectoryGenerator
}

/**
 * A model's contract with the bound: no input moves the player outside these trajectories. An `unreachable` verdict
 * depends on it, so the soundness tests check every model against it.
 */
export interface Envelope {
  jump: TrajectoryGenerator
  /** From a vertical speed of 0: off a ledge, or after a ceiling. */
  fall: TrajectoryGenerator
  /** After a mechanic sets `vy` to `-speed` and calls `MotionController.interruptMoves`. */
  createLaunch(speed: number): TrajectoryGenerator
  /** After the tick that leaves a platform whose vertical speed is at most `speed`, if the model keeps that. */
  createBoostedFlight?: (speed: number) => TrajectoryGenerator
  /** Ticks of a fall from a ledge after which a jump is still possible. */
  coyoteTicks: number
  /** `count` is the total over `kinds`. */
  airMoves: { count: number; kinds: AirMoveKind[] }
  /** What can be started within `reach` of a wall. */
  wall: {
    reach: number
    jump: TrajectoryGenerator | null
    slide: TrajectoryGenerator | null
    /** Except for its direction, `jump` has the bounds of a jump from the ground. */
    equalsGroundJump: boolean
  } | null
  /** The movement while `TickInput.isSubmerged`. Null if the model ignores that, or the world has no fluid. */
  fluid: {
    /** The fluid replaces a trajectory. Otherwise trajectories hold in it, but for a descent that is slowed on entry. */
    swims: boolean
    /** The upward move of a tick that any swimmer can make. */
    stroke: number
    /** A faster rise on entering is kept. */
    keepsRise: boolean
    /** One submerged tick that rises by at most `rise`, and then the air. */
    createExit(rise: number): TrajectoryGenerator
  } | null
  /** Null if the model can gain horizontal speed other than by accelerating. */
  runUp: RunUpLimits | null
}

export function createAirMoves(...kinds: AirMoveKind[]): Envelope['airMoves'] {
  const available = kinds.filter(({ count }) => count > 0)
  return { count: available.reduce((total, { count }) => total + count, 0), kinds: available }
}

export interface SpeedRange {
  min: number
  max: number
}

const BREAKPOINT_OFFSETS = [-1e-12, 0, 1e-12]

/**
 * The range of vertical speeds one tick later. `getSlowest` and `getFastest` give the next speed under the inputs that
 * fall least and most. Each must be non-decreasing between the `breakpoints`.
 */
export function getNextSpeeds(
  { min, max }: SpeedRange,
  breakpoints: readonly number[],
  getSlowest: (speed: number) => number,
  getFastest: (speed: number) => number,
): SpeedRange {
  const next = { min: Infinity, max: -Infinity }
  const includeSpeed = (speed: number) => {
    next.min = Math.min(next.min, getSlowest(speed))
    next.max = Math.max(next.max, getFastest(speed))
  }
  includeSpeed(min)
  if (min === max) return next
  includeSpeed(max)
  for (const breakpoint of breakpoints)
    for (const offset of BREAKPOINT_OFFSETS)
      if (breakpoint + offset > min && breakpoint + offset < max) includeSpeed(breakpoint + offset)
  return next
}

/** Adds `minAwayDx` to a trajectory. `getNextDx` gives the least move of a tick from that of the tick before. */
export function addMinAwayDx(
  trajectory: TrajectoryGenerator,
  firstDx: number,
  getNextDx: (previousDx: number, tick: number) => number,
): TrajectoryGenerator {
  const directed: TrajectoryGenerator = function* () {
    const steps = trajectory()
    for (let tick = 1, minAwayDx = firstDx; ; tick++) {
      yield { ...steps.next().value, minAwayDx }
      minAwayDx = getNextDx(minAwayDx, tick)
    }
  }
  directed.listReleases = () =>
    (trajectory.listReleases?.() ?? []).map((part) => addMinAwayDx(part, firstDx, getNextDx))
  return directed
}
