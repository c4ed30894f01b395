import { JUMP, LEFT, RIGHT } from '../../physics/buttons'
import { findPressTicks, getPressedButtons, TIMED_BUTTONS } from './presses'
import { centrePresses, removeIdlePresses } from './simplify-inputs'
import type { TimingWindowEvaluator } from './timing-window-evaluator'

/** Ticks by which a change of buttons is shifted. */
const SHIFTS = [1, -1, 3, -3, 8, -8]

/** Moves the change of `buttons` at `changeTick` by `shift` ticks. Other buttons keep their ticks. */
function shiftChange(inputs: readonly number[], changeTick: number, buttons: number, shift: number): number[] {
  const value = inputs[shift > 0 ? changeTick - 1 : changeTick] & buttons
  const start = Math.max(0, Math.min(changeTick, changeTick + shift))
  const end = Math.min(inputs.length, Math.max(changeTick, changeTick + shift))
  const shifted = inputs.slice()
  for (let tick = start; tick < end; tick++) shifted[tick] = (shifted[tick] & ~buttons) | value
  return shifted
}

/** Moves all inputs from `startTick` on by `shift` ticks. */
function shiftSuffix(inputs: readonly number[], startTick: number, shift: number): number[] {
  if (shift > 0) return inputs.toSpliced(startTick, 0, ...Array<number>(shift).fill(inputs[startTick - 1]))
  const deleteCount = Math.min(startTick, -shift)
  return inputs.toSpliced(startTick - deleteCount, deleteCount)
}

type Edit = (shift: number) => number[]

/** The edits of what follows the first press: hold lengths, air steering and the delays between presses. */
function listEdits(inputs: readonly number[]): Edit[] {
  const edits: Edit[] = []
  const firstPressTick = findPressTicks(inputs).at(0) ?? inputs.length
  for (let tick = firstPressTick + 1; tick < inputs.length; tick++) {
    const changedButtons = inputs[tick] ^ inputs[tick - 1]
    if (changedButtons & inputs[tick - 1] & JUMP) edits.push((shift) => shiftChange(inputs, tick, JUMP, shift))
    if (changedButtons & (LEFT | RIGHT)) edits.push((shift) => shiftChange(inputs, tick, LEFT | RIGHT, shift))
    if (getPressedButtons(inputs, tick) & TIMED_BUTTONS) edits.push((shift) => shiftSuffix(inputs, tick, shift))
  }
  return edits
}

interface Score {
  tightestTicks: number
  /** The sum of 1 / window. It rewards widening one of several equally tight presses. */
  cost: number
}

/** Null as soon as a window is under `minTicks`. */
function scoreInputs(
  evaluator: TimingWindowEvaluator,
  inputs: readonly number[],
  { minTicks, limitTicks }: { minTicks: number; limitTicks: number },
): Score | null {
  const score = { tightestTicks: limitTicks, cost: 0 }
  for (const pressTick of findPressTicks(inputs)) {
    const windowTicks = evaluator.measureWindow(inputs, pressTick, { limitTicks, rejectTicks: minTicks - 1 })
    if (windowTicks < minTicks) return null
    score.tightestTicks = Math.min(score.tightestTicks, windowTicks)
    score.cost += 1 / Math.min(windowTicks, limitTicks)
  }
  return score
}

export interface WidenOptions {
  targetWindowTicks: number
  hasBudget(): boolean
  /** A further condition on inputs that reach the landing. */
  isAcceptable(inputs: readonly number[]): boolean
}

/** Hill climbing on the windows of inputs that reach the landing. It works for any sequence of moves. */
export function* widenInputs(
  evaluator: TimingWindowEvaluator,
  inputs: number[],
  { targetWindowTicks, hasBudget, isAcceptable }: WidenOptions,
): Generator<void, number[]> {
  const limitTicks = Math.min(targetWindowTicks, evaluator.maxWindowTicks)
  let score = scoreInputs(evaluator, inputs, { minTicks: 1, limitTicks })!

  const acceptIfBetter = (edited: number[]): boolean => {
    const fitted = evaluator.fitInputs(edited)
    const editedScore = fitted && scoreInputs(evaluator, fitted, { minTicks: score.tightestTicks, limitTicks })
    if (!fitted || !editedScore) return false
    const isBetter = editedScore.tightestTicks > score.tightestTicks || editedScore.cost < score.cost
    if (!isBetter || !isAcceptable(fitted)) return false
    inputs = fitted
    score = editedScore
    return true
  }

  let edits = listEdits(inputs)
  let failureCount = 0
  for (let index = 0; failureCount < edits.length && score.tightestTicks < limitTicks && hasBudget(); index++) {
    const applyEdit = edits[index % edits.length]
    if (SHIFTS.some((shift) => acceptIfBetter(applyEdit(shift)))) {
      acceptIfBetter(centrePresses(evaluator, inputs, limitTicks))
      edits = listEdits(inputs)
      failureCount = 0
    } else failureCount++
    yield
  }
  return removeIdlePresses(evaluator, inputs)
}
