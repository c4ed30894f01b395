import { DASH, DOWN, JUMP, UP } from '../../physics/buttons'

/** Buttons whose presses have a timing window. DASH is one, so that a route cannot move its precision into a dash. */
export const TIMED_BUTTONS = JUMP | DASH

/** The timed buttons that go down on `tick`. */
export function getPressedButtons(inputs: readonly number[], tick: number): number {
  const previous = tick > 0 ? inputs[tick - 1] : 0
  return inputs[tick] & ~previous & TIMED_BUTTONS
}

/** The buttons that move with the press at `pressTick`. A dash takes its vertical direction along. */
export function getMovedButtons(inputs: readonly number[], pressTick: number): number {
  return getPressedButtons(inputs, pressTick) & DASH ? DASH | UP | DOWN : JUMP
}

export function findPressTicks(inputs: readonly number[]): number[] {
  const pressTicks: number[] = []
  for (let tick = 0; tick < inputs.length; tick++) if (getPressedButtons(inputs, tick)) pressTicks.push(tick)
  return pressTicks
}

function countHoldTicks(inputs: readonly number[], pressTick: number): number {
  const button = getMovedButtons(inputs, pressTick) & TIMED_BUTTONS
  let releaseTick = pressTick
  while (releaseTick < inputs.length && inputs[releaseTick] & button) releaseTick++
  return releaseTick - pressTick
}

export function removePress(inputs: readonly number[], pressTick: number): number[] {
  const buttons = getMovedButtons(inputs, pressTick)
  const releaseTick = pressTick + countHoldTicks(inputs, pressTick)
  const result = inputs.slice()
  for (let tick = pressTick; tick < releaseTick; tick++) result[tick] &= ~buttons
  return result
}

/**
 * Moves the press at `pressTick` to `targetTick` with the same hold length, and extends the inputs where necessary.
 * A jump that is still held on the last tick has no release, so it stays held to the end.
 */
export function movePress(inputs: readonly number[], pressTick: number, targetTick: number): number[] {
  const buttons = getMovedButtons(inputs, pressTick)
  const holdTicks = countHoldTicks(inputs, pressTick)
  const isNeverReleased = buttons === JUMP && pressTick + holdTicks === inputs.length
  const result = removePress(inputs, pressTick)
  const padding = result[result.length - 1] & ~TIMED_BUTTONS
  while (result.length <= targetTick + holdTicks) result.push(padding)
  const releaseTick = isNeverReleased ? result.length : targetTick + holdTicks
  for (let tick = targetTick; tick < releaseTick; tick++)
    result[tick] = (result[tick] & ~buttons) | (inputs[pressTick] & buttons)
  return result
}
