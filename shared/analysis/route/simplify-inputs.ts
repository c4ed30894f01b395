import { findPressTicks, movePress, removePress, TIMED_BUTTONS } from './presses'
import type { PressWindow, TimingWindowEvaluator } from './timing-window-evaluator'

/** Inputs with more steering runs than this are not merged: the cost is quadratic. */
const MAX_STEERING_RUNS = 120
const SIMPLIFY_PASSES = 2

/** Ticks from `start` up to `end` that hold the same buttons, apart from the timed ones. */
interface SteeringRun {
  start: number
  end: number
}

function findSteeringRuns(inputs: readonly number[]): SteeringRun[] {
  const runs: SteeringRun[] = []
  for (let tick = 0; tick < inputs.length; tick++) {
    const continuesRun = tick > 0 && ((inputs[tick] ^ inputs[tick - 1]) & ~TIMED_BUTTONS) === 0
    if (continuesRun) runs[runs.length - 1].end++
    else runs.push({ start: tick, end: tick + 1 })
  }
  return runs
}

/** Removes each press without which the inputs still reach the landing. */
export function removeIdlePresses(evaluator: TimingWindowEvaluator, inputs: number[]): number[] {
  for (const pressTick of findPressTicks(inputs).reverse())
    if (pressTick < inputs.length) inputs = evaluator.fitInputs(removePress(inputs, pressTick)) ?? inputs
  return inputs
}

/** Replaces each steering run with an adjacent run's buttons, wherever the inputs still reach the landing. */
function mergeSteeringRuns(evaluator: TimingWindowEvaluator, inputs: number[]): number[] {
  let runs = findSteeringRuns(inputs)
  for (let index = 0; index < runs.length && runs.length <= MAX_STEERING_RUNS; index++) {
    const { start, end } = runs[index]
    const copySteeringFrom = (sourceTick: number) => {
      if (sourceTick < 0 || sourceTick >= inputs.length) return null
      const steering = inputs[sourceTick] & ~TIMED_BUTTONS
      const edited = inputs.slice()
      for (let tick = start; tick < end; tick++) edited[tick] = (edited[tick] & TIMED_BUTTONS) | steering
      return evaluator.fitInputs(edited)
    }
    const merged = copySteeringFrom(start - 1) ?? copySteeringFrom(end)
    if (!merged || findSteeringRuns(merged).length >= runs.length) continue
    inputs = merged
    runs = findSteeringRuns(merged)
    // The previous run has grown, and is tried again.
    index = Math.max(-1, index - 2)
  }
  return inputs
}

/** The middle of a window, or the tick from which the player waits if it is unlimited. */
export function getCentreTick({ firstTick, lastTick, tickCount }: PressWindow): number {
  return tickCount === Infinity ? lastTick : (firstTick + lastTick) >> 1
}

/** Moves each press to the centre of its window, measured up to `limitTicks`. */
export function centrePresses(evaluator: TimingWindowEvaluator, inputs: number[], limitTicks = Infinity): number[] {
  for (let index = 0; ; index++) {
    const pressTick = findPressTicks(inputs).at(index)
    if (pressTick === undefined) return inputs
    const centreTick = getCentreTick(evaluator.measurePressWindow(inputs, pressTick, { limitTicks }))
    if (centreTick !== pressTick) inputs = evaluator.fitInputs(movePress(inputs, pressTick, centreTick)) ?? inputs
  }
}

/** Removes idle presses, merges steering runs and centres presses in inputs that a search found. */
export function simplifyInputs(evaluator: TimingWindowEvaluator, inputs: number[]): number[] {
  for (let pass = 0; pass < SIMPLIFY_PASSES; pass++) {
    inputs = removeIdlePresses(evaluator, inputs)
    inputs = mergeSteeringRuns(evaluator, inputs)
    inputs = centrePresses(evaluator, inputs)
  }
  return removeIdlePresses(evaluator, inputs)
}
