import { DOWN, JUMP, UP } from '../../physics/buttons'
import type { Player } from '../../physics/player'
import type { RouteJump, RouteWait } from '../report/report'
import type { AnalysisContext } from '../search/analysis-context'
import { followInputs } from '../search/perturbed-players'
import type { Landing } from './landing'
import { findPressTicks, getMovedButtons, getPressedButtons, movePress, removePress, TIMED_BUTTONS } from './presses'
import { getMover, hasMovers } from './rides'
import { findWaits, getInputsAfterWait, isAtRest, type Wait } from './waits'

/** A press whose window is this long needs no timing. */
const MAX_WINDOW_SECONDS = 2
const MAX_STRIDE = 16

export interface PressWindow {
  /** The first and last tick to which the press can move. */
  firstTick: number
  lastTick: number
  /** Infinity if the press needs no timing. */
  tickCount: number
}

export interface MeasureOptions {
  /** Measuring stops at this many ticks. */
  limitTicks?: number
  /** Measuring stops as soon as the window is known to be at most this wide. */
  rejectTicks?: number
  /** Tests every tick. Otherwise ticks are skipped, which can overestimate a window that is interrupted. */
  isExact?: boolean
}

export interface DepartureOptions extends MeasureOptions {
  /** The period of the movers. A departure from before the wait began is tested this much later instead. */
  periodTicks?: number
}

export type MeasuredWait = Wait & Pick<PressWindow, 'tickCount'>

/** The largest `count` of at most `maxCount` for which `succeeds` holds from 1 to `count`. */
export function countSuccesses(succeeds: (offset: number) => boolean, maxCount: number, isExact: boolean): number {
  let count = 0
  let upperBound = maxCount
  let stride = isExact ? 1 : 2
  while (count < upperBound) {
    const offset = Math.min(upperBound, count + stride)
    if (succeeds(offset)) count = offset
    else upperBound = offset - 1
    if (isExact) continue
    // The stride grows until the first failure, and bisects after it.
    stride = upperBound < maxCount ? (upperBound - count + 1) >> 1 : Math.min(stride * 3, MAX_STRIDE)
  }
  return count
}

/** Replays perturbed inputs of one hop, from `startState` to `landing`, to measure their timing windows. */
export class TimingWindowEvaluator {
  readonly maxWindowTicks: number
  private readonly scratchPlayer: Player
  /** By inputs, whether they reach the landing after each edit that has been replayed. */
  private readonly editResults = new WeakMap<readonly number[], Map<string, boolean>>()

  constructor(
    readonly context: AnalysisContext,
    readonly startState: Player,
    readonly landing: Landing,
  ) {
    this.maxWindowTicks = Math.round(MAX_WINDOW_SECONDS * context.simulation.tickRate)
    this.scratchPlayer = startState.clone()
  }

  getStateAfter(inputs: readonly number[], tickCount = inputs.length): Player {
    const player = this.startState.clone()
    for (let tick = 0; tick < tickCount; tick++) this.context.simulation.step(player, inputs[tick])
    this.context.routeWork += tickCount
    return player
  }

  /**
   * The ticks that `inputs` take to reach the landing, or 0 if they miss it. The last buttons stay held for up to
   * `maxWindowTicks`. `state` is the player before `startTick`.
   */
  private countTicksToLanding(inputs: readonly number[], state: Player, startTick: number): number {
    const { simulation } = this.context
    const { landing } = this
    const player = this.scratchPlayer.copyFrom(state)
    const lastIndex = inputs.length - 1
    let lastPressTick = lastIndex
    while (lastPressTick > 0 && !getPressedButtons(inputs, lastPressTick)) lastPressTick--

    let tick = startTick
    let tickCount = 0
    for (; tick < inputs.length + this.maxWindowTicks; tick++) {
      const wasGrounded = player.grounded
      const previousX = player.x
      simulation.step(player, inputs[Math.min(tick, lastIndex)])
      if (player.outcome === 'dead' || simulation.collider.touchesUnmodelled(player)) break
      if (landing.isReached(player)) {
        tickCount = tick + 1
        break
      }
      if (tick <= lastPressTick) continue
      if (!player.grounded) {
        if (landing.isMissed(player)) break
        continue
      }
      const isStill = player.x === previousX && player.frozenTicks === 0 && player.carrierIndex < 0
      const hasStopped = wasGrounded && tick > lastIndex && isStill
      const hasLandedElsewhere = !wasGrounded && !landing.isGoal && lastPressTick > 0
      if (hasStopped || hasLandedElsewhere) break
    }
    this.context.routeWork += tick - startTick
    return tickCount
  }

  /** Memoises `succeedsAt` for `inputs` and the edit `editKey`, since a hop is measured again with each new target. */
  private memoise(inputs: readonly number[], editKey: string, succeedsAt: (tick: number) => boolean) {
    const results = this.editResults.get(inputs) ?? new Map<string, boolean>()
    this.editResults.set(inputs, results)
    return (tick: number): boolean => {
      const key = `${editKey} ${tick}`
      if (!results.has(key)) results.set(key, succeedsAt(tick))
      return results.get(key)!
    }
  }

  /** Whether `inputs`, which end on the landing, get there with the collision margin to spare. */
  isRobust(inputs: readonly number[]): boolean {
    const { simulation } = this.context
    const { player, copies } = followInputs(simulation, this.startState, inputs)
    return (
      copies.canFollow(simulation, player) && copies.willAllPass(simulation, player.heldButtons, this.landing.isReached)
    )
  }

  /** `inputs` truncated or extended to end on the landing, or null if they miss it. */
  fitInputs(inputs: readonly number[]): number[] | null {
    const tickCount = this.countTicksToLanding(inputs, this.startState, 0)
    if (tickCount === 0) return null
    const fitted = inputs.slice(0, tickCount)
    while (fitted.length < tickCount) fitted.push(inputs[inputs.length - 1])
    return fitted
  }

  /** The consecutive ticks around `pressTick`, all with the same other buttons, to which that press alone can move. */
  measurePressWindow(inputs: readonly number[], pressTick: number, options: MeasureOptions = {}): PressWindow {
    const { limitTicks = Infinity, rejectTicks = 0, isExact = false } = options
    const maxTicks = Math.min(limitTicks, this.maxWindowTicks)
    const baseInputs = removePress(inputs, pressTick)
    const getBaseButtons = (tick: number) => baseInputs[Math.min(tick, baseInputs.length - 1)]
    const otherButtons = baseInputs[pressTick]
    // A held jump may be released on either side of a dash.
    const comparedButtons = getMovedButtons(inputs, pressTick) === JUMP ? ~0 : ~(JUMP | UP | DOWN)
    const hasSameButtons = (tick: number) => ((getBaseButtons(tick) ^ otherButtons) & comparedButtons) === 0

    let minTick = pressTick
    while (minTick > 0 && pressTick - minTick < maxTicks && hasSameButtons(minTick - 1)) minTick--
    let maxTick = pressTick
    while (maxTick - pressTick < maxTicks - 1 && hasSameButtons(maxTick + 1)) maxTick++

    const baseStates = [this.getStateAfter(baseInputs, minTick)]
    const getBaseState = (tick: number) => {
      while (minTick + baseStates.length <= tick) {
        const player = baseStates[baseStates.length - 1].clone()
        this.context.simulation.step(player, getBaseButtons(minTick + baseStates.length - 1))
        baseStates.push(player)
      }
      return baseStates[tick - minTick]
    }
    const succeedsWithPressAt = this.memoise(
      inputs,
      `press ${pressTick}`,
      (tick) => this.countTicksToLanding(movePress(inputs, pressTick, tick), getBaseState(tick), tick) > 0,
    )
    const succeedsAt = (tick: number) => tick >= minTick && succeedsWithPressAt(tick)

    // Once the state stops changing under constant buttons, as against a wall, every later press is the same press.
    const hasConstantButtons = baseInputs.every((buttons, tick) => tick < pressTick || buttons === otherButtons)
    const isWaitingAt = (tick: number) =>
      hasConstantButtons &&
      tick > pressTick &&
      getBaseState(tick).grounded &&
      getBaseState(tick).equals(getBaseState(tick - 1))

    const succeedsLater = (offset: number) => succeedsAt(pressTick + offset)
    let lastTick = pressTick + countSuccesses(succeedsLater, maxTick - pressTick, isExact)
    if (isWaitingAt(lastTick)) {
      while (isWaitingAt(lastTick - 1)) lastTick--
      return { firstTick: pressTick, lastTick, tickCount: Infinity }
    }
    if (lastTick - rejectTicks < pressTick && !succeedsAt(lastTick - rejectTicks))
      return { firstTick: pressTick, lastTick, tickCount: lastTick - pressTick + 1 }

    const succeedsEarlier = (offset: number) => succeedsAt(pressTick - offset)
    const firstTick = pressTick - countSuccesses(succeedsEarlier, maxTicks - 1 - (lastTick - pressTick), isExact)
    const tickCount = lastTick - firstTick + 1
    return { firstTick, lastTick, tickCount: tickCount >= this.maxWindowTicks ? Infinity : tickCount }
  }

  /**
   * The window of the last change of buttons on the ground before `pressTick`, or Infinity if there is none.
   * A moving player times the press by position, so the press moves with the change.
   */
  measureSetUpWindow(inputs: readonly number[], pressTick: number, limitTicks = Infinity): number {
    const { simulation } = this.context
    const buttonsAfter = inputs[pressTick] & ~getMovedButtons(inputs, pressTick)
    let changeTick = pressTick
    while (changeTick > 0 && inputs[changeTick - 1] === buttonsAfter) changeTick--
    if (changeTick === 0) return Infinity
    const buttonsBefore = inputs[changeTick - 1]
    if (buttonsBefore & TIMED_BUTTONS) return Infinity
    const stateAtChange = this.getStateAfter(inputs, changeTick)
    // The end of a wait has a departure window instead.
    if (!stateAtChange.grounded || (hasMovers(simulation.world) && isAtRest(stateAtChange))) return Infinity

    let minTick = changeTick
    while (minTick > 0 && inputs[minTick - 1] === buttonsBefore) minTick--
    const stateAtMinTick = this.getStateAfter(inputs, minTick)
    const stateAtPress = this.getStateAfter(inputs, pressTick)
    const direction = Math.sign(stateAtPress.vx)
    const delayTicks = pressTick - changeTick
    const remainingInputs = [buttonsAfter, ...inputs.slice(pressTick)]
    const carrier = getMover(simulation, stateAtChange.carrierIndex)
    const getGroundX = (player: Player) => player.x - (carrier?.getOffset(player).x ?? 0) * simulation.tile
    const pressX = getGroundX(stateAtPress)
    const isPressDue = (player: Player, elapsedTicks: number) =>
      direction === 0
        ? elapsedTicks >= delayTicks
        : player.vx * direction > 0 && (getGroundX(player) - pressX) * direction >= 0

    const succeedsAt = this.memoise(inputs, `set-up ${pressTick}`, (movedTick) => {
      if (movedTick < minTick) return false
      const player = stateAtMinTick.clone()
      for (let tick = minTick; tick < movedTick; tick++) simulation.step(player, buttonsBefore)
      const previous = player.clone()
      const timeoutTicks = delayTicks + this.maxWindowTicks
      for (let tick = 0; tick < timeoutTicks && player.outcome === 'playing' && !isPressDue(player, tick); tick++) {
        previous.copyFrom(player)
        simulation.step(player, buttonsAfter)
      }
      this.context.routeWork += pressTick - minTick
      return [player, previous].some((state) => this.countTicksToLanding(remainingInputs, state, 1) > 0)
    })

    const maxTicks = Math.min(limitTicks, this.maxWindowTicks)
    // A longer run-up usually succeeds, which two samples show.
    if (succeedsAt(changeTick + maxTicks - 1) && succeedsAt(changeTick + (maxTicks >> 1)))
      return maxTicks === this.maxWindowTicks ? Infinity : maxTicks
    const laterCount = countSuccesses((offset) => succeedsAt(changeTick + offset), maxTicks - 1, false)
    const earlierCount = countSuccesses((offset) => succeedsAt(changeTick - offset), maxTicks - 1 - laterCount, false)
    const tickCount = earlierCount + 1 + laterCount
    const isChangeOptional = earlierCount === changeTick && direction !== 0
    return isChangeOptional || tickCount >= this.maxWindowTicks ? Infinity : tickCount
  }

  /** The consecutive ticks on which `wait` can end, if all that follows moves with it up to the wait `next`. */
  measureDepartureWindow(
    inputs: readonly number[],
    wait: Wait,
    next?: Wait,
    options: DepartureOptions = {},
  ): PressWindow {
    const { limitTicks = Infinity, isExact = false, periodTicks = 0 } = options
    const maxTicks = Math.min(limitTicks, this.maxWindowTicks)
    const minTick = Math.max(wait.startTick, wait.endTick - maxTicks)
    const idleStates = [this.getStateAfter(inputs, minTick)]
    const succeedsWith = (shift: number) => {
      let index = wait.endTick + shift - minTick
      while (index < 0 && periodTicks > 0) index += periodTicks
      while (idleStates.length <= index) {
        const player = idleStates[idleStates.length - 1].clone()
        this.context.simulation.step(player, 0)
        idleStates.push(player)
      }
      const movedInputs = [0, ...getInputsAfterWait(inputs, wait, next, shift)]
      return index >= 0 && this.countTicksToLanding(movedInputs, idleStates[index], 1) > 0
    }
    const laterCount = countSuccesses(succeedsWith, maxTicks - 1, isExact)
    const earlierCount = countSuccesses((offset) => succeedsWith(-offset), maxTicks - 1 - laterCount, isExact)
    const tickCount = earlierCount + 1 + laterCount
    const [firstTick, lastTick] = [wait.endTick - earlierCount, wait.endTick + laterCount]
    return { firstTick, lastTick, tickCount: tickCount >= this.maxWindowTicks ? Infinity : tickCount }
  }

  private measureWaits(inputs: readonly number[], options: MeasureOptions): MeasuredWait[] {
    return findWaits(this.context.simulation, this.startState, inputs).map((wait, index, waits) => ({
      ...wait,
      tickCount: this.measureDepartureWindow(inputs, wait, waits.at(index + 1), options).tickCount,
    }))
  }

  /** The smaller of the press's own window and its set-up window. */
  measureWindow(inputs: readonly number[], pressTick: number, options: MeasureOptions = {}): number {
    const { tickCount } = this.measurePressWindow(inputs, pressTick, options)
    if (tickCount <= (options.rejectTicks ?? 0)) return tickCount
    const limitTicks = Math.min(tickCount, options.limitTicks ?? Infinity)
    return Math.min(tickCount, this.measureSetUpWindow(inputs, pressTick, limitTicks))
  }

  /** The smallest window of all presses and departures, or Infinity without any. */
  measureTightestWindow(inputs: readonly number[], options: MeasureOptions = {}): number {
    const { limitTicks = Infinity, rejectTicks = 0, isExact } = options
    let tightestTicks = Math.min(...this.measureWaits(inputs, options).map(({ tickCount }) => tickCount))
    for (const pressTick of findPressTicks(inputs)) {
      if (tightestTicks <= rejectTicks) break
      const pressOptions = { limitTicks: Math.min(tightestTicks, limitTicks), rejectTicks, isExact }
      tightestTicks = Math.min(tightestTicks, this.measureWindow(inputs, pressTick, pressOptions))
    }
    return tightestTicks
  }

  /** Each press and each of `waits` with its exact window. `tickOffset` is added to the ticks. */
  measureTimings(
    inputs: readonly number[],
    tickOffset = 0,
    waits = this.measureWaits(inputs, { isExact: true }),
  ): { jumps: RouteJump[]; waits: RouteWait[] } {
    const toWindowTicks = (tickCount: number) => (tickCount === Infinity ? null : tickCount)
    const jumps = findPressTicks(inputs).map((pressTick, index, pressTicks) => {
      const wait = waits.findLast(({ endTick }) => endTick <= pressTick && endTick > (pressTicks[index - 1] ?? -1))
      const tickCount = Math.min(this.measureWindow(inputs, pressTick, { isExact: true }), wait?.tickCount ?? Infinity)
      return {
        pressTick: tickOffset + pressTick,
        endTick: tickOffset + (pressTicks[index + 1] ?? inputs.length - 1),
        windowTicks: toWindowTicks(tickCount),
      }
    })
    return {
      jumps,
      waits: waits.map(({ startTick, endTick, tickCount }) => ({
        startTick: tickOffset + startTick,
        endTick: tickOffset + endTick,
        windowTicks: toWindowTicks(tickCount),
      })),
    }
  }
}
