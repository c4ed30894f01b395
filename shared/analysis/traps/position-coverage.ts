import type { Player } from '../../physics/player'
import type { AnalysisContext } from '../search/analysis-context'
import { brakeToRest, getWalkInputs, isInModelledPlay } from '../search/walking'
import { measureSmallestStep } from './smallest-step'

/** Taps of up to this many ticks are combined into the smallest step. */
const MAX_TAP_TICKS = 8
/** A displaced player keeps the last buttons for this long, since it may arrive later. */
const MAX_OVERRUN_SECONDS = 0.5
const MAX_SEARCH_COUNT = 6
const BISECTION_COUNT = 6
/** In tiles. */
const MAX_WALL_DISTANCE = 64

type Inputs = ArrayLike<number>

export interface EscapeProblem {
  /** Whether `player` stands on ground from which a player at rest is known to win. */
  isOnWinningGround(player: Player): boolean
  /** Inputs from `player` that end in a win, or on winning ground with room to stop. Null if none are found. */
  searchEscape(player: Player): Generator<void, Inputs | null>
}

/**
 * Decides whether an escape from one resting position holds for a whole platform. The player can come to rest within
 * one smallest step of any position, but may be unable to change the remainder. So escapes must cover an interval of
 * that width, or begin at a wall, which discards the remainder.
 */
export class PositionCoverage {
  constructor(
    private readonly context: AnalysisContext,
    /** At rest on the platform. */
    private readonly start: Player,
    private readonly problem: EscapeProblem,
  ) {}

  /** Whether `inputs`, which escape from `start`, also do so from one smallest step away. */
  toleratesStep(inputs: Inputs): boolean {
    return [1, MAX_TAP_TICKS].some((maxHoldTicks) => {
      const step = this.measureStep(maxHoldTicks)
      return this.escapesAt(inputs, step) || this.escapesAt(inputs, -step)
    })
  }

  /** Searches for further escapes if `inputs`, which escape from `start`, do not cover the platform. */
  *coversPlatform(inputs: Inputs): Generator<void, boolean> {
    if (this.toleratesStep(inputs)) return true
    for (const direction of [-1, 1]) {
      const atWall = this.walkToWall(direction)
      if (atWall && (this.escapesFrom(inputs, atWall) || (yield* this.problem.searchEscape(atWall)))) return true
    }
    return yield* this.coverStep(inputs)
  }

  /** In the profile's unit. Where there is no room for a tap, it is the width of the span. */
  private measureStep(maxHoldTicks: number): number {
    const { simulation, bound } = this.context
    const { start } = this
    const step = measureSmallestStep(simulation, start, maxHoldTicks)
    const span = step > 0 ? null : bound.nodes.findSpanUnder(start)
    if (!span) return step
    const centred = this.displace(((span.x0 + span.x1) / 2) * simulation.tile - start.x)
    const centredStep = centred ? measureSmallestStep(simulation, centred, maxHoldTicks) : 0
    return centredStep || (span.x1 - span.x0) * simulation.tile
  }

  /** A copy of `start` that is moved by `offset`, or as far as a wall. Null if there is no ground there. */
  private displace(offset: number): Player | null {
    const { simulation, bound } = this.context
    const { collider } = simulation.getVariant(this.start)
    const player = this.start.clone()
    collider.moveX(player, offset)
    collider.snapToFloor(player, player.y, offset)
    simulation.finishPlacement(player)
    return bound.nodes.findFloorUnder(player) ? player : null
  }

  private escapesAt(inputs: Inputs, offset: number): boolean {
    const player = this.displace(offset)
    return player !== null && this.escapesFrom(inputs, player)
  }

  private escapesFrom(inputs: Inputs, start: Player): boolean {
    const { simulation, estimator } = this.context
    const player = start.clone()
    const lastIndex = inputs.length - 1
    for (let tick = 0; tick <= lastIndex + MAX_OVERRUN_SECONDS * simulation.tickRate; tick++) {
      simulation.step(player, lastIndex < 0 ? 0 : inputs[Math.min(tick, lastIndex)])
      if (!isInModelledPlay(simulation, player)) return player.outcome === 'won'
      if (tick < lastIndex || !player.grounded) continue
      if (this.problem.isOnWinningGround(player) && brakeToRest(simulation, estimator, player.clone())) return true
    }
    return false
  }

  /** The state at rest against the wall in `direction`. Null if walking does not end at one. */
  private walkToWall(direction: number): Player | null {
    const { simulation, estimator } = this.context
    const player = this.start.clone()
    const targetX = player.x + direction * MAX_WALL_DISTANCE * simulation.tile
    for (const buttons of getWalkInputs(simulation, player, targetX)) simulation.step(player, buttons)
    const isBlocked = player.vx === 0 && simulation.getVariant(player).collider.isNearWall(player, direction, 0)
    return isBlocked && brakeToRest(simulation, estimator, player) ? player : null
  }

  /** How far from `offset`, up to the signed `maxDistance`, `inputs` still escape. */
  private measureTolerance(inputs: Inputs, offset: number, maxDistance: number): number {
    if (this.escapesAt(inputs, offset + maxDistance)) return Math.abs(maxDistance)
    let [passed, failed] = [0, maxDistance]
    for (let count = 0; count < BISECTION_COUNT; count++) {
      const middle = (passed + failed) / 2
      if (this.escapesAt(inputs, offset + middle)) passed = middle
      else failed = middle
    }
    return Math.abs(passed)
  }

  /** Searches from the middle of each interval of remainders that no escape covers yet. */
  private *coverStep(firstInputs: Inputs): Generator<void, boolean> {
    const step = this.measureStep(MAX_TAP_TICKS)
    const gaps = [[this.measureTolerance(firstInputs, 0, step), step - this.measureTolerance(firstInputs, 0, -step)]]
    let searchCount = 0
    for (const [min, max] of gaps) {
      if (min >= max) continue
      const [middle, radius] = [(min + max) / 2, (max - min) / 2]
      const offset = this.displace(middle) ? middle : middle - step
      const player = this.displace(offset)
      const inputs = player && searchCount++ < MAX_SEARCH_COUNT && (yield* this.problem.searchEscape(player))
      if (!inputs) return false
      const [before, after] = [-radius, radius].map((distance) => this.measureTolerance(inputs, offset, distance))
      if (before < radius) gaps.push([min, middle - before])
      if (after < radius) gaps.push([middle + after, max])
    }
    return true
  }
}
