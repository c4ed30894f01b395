import { getDirectionButton } from '../../physics/buttons'
import type { AnalysisContext } from '../search/analysis-context'
import type { BestHop, HopStart } from './best-hop'
import { getJumpControls, listAirMoveSequences } from './jump-controls'
import type { ManoeuvreRunner, SteeringChange } from './manoeuvre-runner'
import { findPressTicks, movePress, removePress } from './presses'
import { centrePresses, getCentreTick, removeIdlePresses, simplifyInputs } from './simplify-inputs'

/** Press ticks that are sampled for each hold length, unless the search is exhaustive. */
const PRESS_SAMPLE_COUNT = 8
const FLIGHT_SEARCH_SECONDS = 1
const STEERING_CHANGE_STRIDE_SECONDS = 0.05

/** Searches the press tick and the hold length of one manoeuvre, and submits what reaches the landing to `best`. */
export class PressSearch {
  /** Some flight was obstructed, so a slower approach or other steering may give a wider window. */
  wasObstructed = false
  private readonly pressTicks: number[]

  constructor(
    private readonly context: AnalysisContext,
    private readonly best: BestHop,
    private readonly start: HopStart,
    private readonly runner: ManoeuvreRunner,
  ) {
    this.pressTicks = runner.listPressTicks({ withAirMove: false })
  }

  tryWithoutJump(): void {
    const { runner, start } = this
    let result = runner.simulateWalk()
    const canDropThrough = this.context.simulation.traits.canDropThrough && runner.manoeuvre.style === 'brake'
    if (!Array.isArray(result) && canDropThrough) result = runner.simulateDropThrough()
    if (Array.isArray(result)) this.best.submit(start, result)
  }

  /**
   * Tries up to `holdCount` evenly spaced hold lengths, the longest first, and then those around the best of them.
   * It stops at a length that nothing obstructs, since a shorter hold only shortens the jump.
   * With `holdCount` Infinity, it finds the widest window over all press ticks and hold lengths.
   */
  tryJumps(holdCount: number): void {
    const { best } = this
    const { maxHoldTicks } = getJumpControls(this.context)
    const isExhaustive = holdCount === Infinity
    const holdStride = Math.max(1, Math.ceil(maxHoldTicks / holdCount))
    let bestHoldTicks = 0
    const tryHold = (holdTicks: number) => {
      const previousHop = best.hop
      const isObstructed = this.tryPressTicks({ holdTicks, isExhaustive })
      if (best.hop !== previousHop) bestHoldTicks = holdTicks
      this.wasObstructed ||= isObstructed
      return isObstructed
    }

    for (let holdTicks = maxHoldTicks; !best.meetsTarget; holdTicks = Math.max(1, holdTicks - holdStride))
      if (!tryHold(holdTicks) || holdTicks === 1) break
    if (bestHoldTicks === 0 || !this.wasObstructed) return
    for (let offset = holdStride; offset > 1;) {
      offset = Math.ceil(offset / 2)
      for (const holdTicks of [bestHoldTicks + offset, bestHoldTicks - offset])
        if (holdTicks >= 1 && holdTicks < maxHoldTicks && !best.meetsTarget) tryHold(holdTicks)
    }
  }

  /** Tries full jumps in which the direction is released or reversed at a fixed tick, for a range of such ticks. */
  *trySteeringChanges(hasBudget: () => boolean): Generator<void> {
    const { best, pressTicks } = this
    if (pressTicks.length === 0) return
    const { estimator, simulation } = this.context
    const { direction, runButton } = this.runner.manoeuvre
    const { maxHoldTicks: holdTicks } = getJumpControls(this.context)
    const stride = Math.ceil(STEERING_CHANGE_STRIDE_SECONDS * simulation.tickRate)
    const lastTick = pressTicks[0] + Math.ceil(estimator.jumpTable.getTickAtDepth(0))
    for (let tick = lastTick; tick > pressTicks[pressTicks.length - 1]; tick -= stride) {
      if (best.meetsTarget || !hasBudget()) return
      for (const steering of [getDirectionButton(-direction), 0])
        this.tryPressTicks({ holdTicks, steeringChange: { tick, buttons: steering | runButton } })
      yield
    }
  }

  /** Returns whether a flight was obstructed, or ended where the player cannot stop. */
  private tryPressTicks(options: {
    holdTicks: number
    isExhaustive?: boolean
    steeringChange?: SteeringChange
  }): boolean {
    const { holdTicks, isExhaustive, steeringChange } = options
    const { best, runner } = this
    const pressTicks = steeringChange ? this.pressTicks.filter((tick) => tick < steeringChange.tick) : this.pressTicks
    const minStride = isExhaustive ? 1 : Math.ceil(pressTicks.length / PRESS_SAMPLE_COUNT)
    const isObstructedAt = (pressTick: number) =>
      runner.simulateJump({ pressTick, holdTicks, steeringChange }) === 'obstructed'
    let isObstructed = false

    for (let index = 0; index < pressTicks.length && !best.meetsTarget;) {
      const pressTick = pressTicks[index]
      const result = runner.simulateJump({ pressTick, holdTicks, steeringChange })
      if (result === 'short' && !isExhaustive) break
      isObstructed ||= result === 'obstructed'
      let failedTick = pressTick
      if (Array.isArray(result)) {
        const { firstTick, lastTick } = this.submitJump(result, pressTick)
        if (best.meetsTarget) break
        failedTick = firstTick - 1
        const earlyTick = Math.min(failedTick, lastTick - best.rejectTicks)
        isObstructed ||= !best.hop?.canStop || isObstructedAt(lastTick + 1) || isObstructedAt(earlyTick)
      }
      // Any `rejectTicks + 1` consecutive ticks contain a sample, so no wider window is skipped.
      const nextTick = Math.min(failedTick, pressTick - Math.max(minStride, best.rejectTicks + 1))
      while (index < pressTicks.length && pressTicks[index] > nextTick) index++
    }
    return isObstructed
  }

  /** Measures the window around a successful press, and submits the jump from its centre if it may be the best. */
  private submitJump(inputs: number[], pressTick: number) {
    const { best, start } = this
    const { evaluator } = start
    const { targetWindowTicks: limitTicks, rejectTicks, isExact } = best
    const window = evaluator.measurePressWindow(inputs, pressTick, { limitTicks, rejectTicks, isExact })
    if (window.tickCount <= rejectTicks) return window

    const withoutPress = evaluator.fitInputs(removePress(inputs, pressTick))
    if (withoutPress) {
      best.submit(start, withoutPress, Infinity)
      return window
    }
    const submitAt = (tick: number) => {
      const moved = evaluator.fitInputs(movePress(inputs, pressTick, tick))
      if (!moved) return false
      const setUpTicks = evaluator.measureSetUpWindow(moved, tick, Math.min(window.tickCount, limitTicks))
      best.submit(start, moved, Math.min(window.tickCount, setUpTicks))
      return true
    }
    if (!submitAt(getCentreTick(window))) submitAt(pressTick)
    return window
  }

  /** Tries `flight`, the inputs of a known jump from its take-off, from each of the last ticks of the approach. */
  tryFlight(flight: readonly number[]): void {
    const { best, runner, start } = this
    const firstTick = Math.max(0, runner.lastTick - FLIGHT_SEARCH_SECONDS * this.context.simulation.tickRate)
    for (let tick = runner.lastTick; tick >= firstTick; tick--) {
      const inputs = start.evaluator.fitInputs([...runner.getApproachInputs(tick), ...flight])
      if (inputs) return best.submit(start, simplifyInputs(start.evaluator, inputs))
    }
  }

  /** Tries a full jump with each kind of air move at its apex, and then with ever more of them in a row. */
  tryAirMoves(): void {
    const { best, runner } = this
    const { maxHoldTicks: holdTicks } = getJumpControls(this.context)
    const sequences = listAirMoveSequences(this.context)
    if (sequences.length === 0) return

    const pressTicks = runner.listPressTicks({ withAirMove: true })
    const stride = Math.ceil(pressTicks.length / PRESS_SAMPLE_COUNT)
    for (const airMoves of sequences)
      for (let index = 0; index < pressTicks.length && !best.meetsTarget; index += stride) {
        const result = runner.simulateJump({ pressTick: pressTicks[index], holdTicks, airMoves })
        if (result === 'short') break
        this.wasObstructed ||= result === 'obstructed'
        if (Array.isArray(result) && this.submitAirMove(result)) break
      }
  }

  /** Returns false if the last air move was idle, so that an earlier jump, which may need it, is tried. */
  private submitAirMove(inputs: number[]): boolean {
    const { best, start } = this
    const { evaluator } = start
    const airMoveTick = findPressTicks(inputs).slice(1).at(-1)
    if (airMoveTick === undefined || evaluator.fitInputs(removePress(inputs, airMoveTick))) return false
    // The jump itself may be idle, which leaves a dash from the ground.
    const required = removeIdlePresses(evaluator, inputs)
    const centred = centrePresses(evaluator, required, best.targetWindowTicks)
    best.submit(start, removeIdlePresses(evaluator, centred) === centred ? centred : required)
    return true
  }
}
