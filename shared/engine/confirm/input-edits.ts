import { DASH, JUMP, LEFT, RIGHT } from '../../physics/buttons'

const LENGTH_CHANGES = [1, -1, 2, -2, 3, -3, 5, -5, 8, -8]
const STEERING_LENGTHS = [1, 2, 4, 8, Infinity]
/** Only this many changes of buttons are edited. Later ones are corrected when they come near. */
const MAX_EDITED_CHANGE_COUNT = 6
const STEERING_INTERVAL_TICKS = 8
const JUMP_LEADS = [4, 8, 16]
const ADDED_JUMP_STEERING_TICKS = [12, 18, 24, 32, 40, 50, 64]

/** The indices at which the buttons differ from those before. */
function findChangeIndices(inputs: readonly number[], heldButtons: number, fromIndex: number): number[] {
  const indices: number[] = []
  for (let index = fromIndex; index < inputs.length && indices.length < MAX_EDITED_CHANGE_COUNT; index++)
    if (inputs[index] !== (inputs[index - 1] ?? heldButtons)) indices.push(index)
  return indices
}

/** Lists copies of `inputs` with one small change at or after `fromIndex`, the smallest changes first. */
export function* listInputEdits(
  inputs: readonly number[],
  heldButtons: number,
  fromIndex: number,
): Generator<number[]> {
  const changeIndices = findChangeIndices(inputs, heldButtons, fromIndex)
  for (const change of LENGTH_CHANGES)
    for (const index of changeIndices) {
      const previous = inputs[index - 1] ?? heldButtons
      if (change > 0) yield inputs.toSpliced(index, 0, ...Array<number>(change).fill(previous))
      else if (index + change >= 0) yield inputs.toSpliced(index + change, -change)
    }

  // A longer hold of the jump, with the same steering.
  for (const index of changeIndices) {
    if (!((inputs[index - 1] ?? heldButtons) & JUMP) || inputs[index] & JUMP) continue
    const pressIndex = inputs.findIndex((buttons, other) => other > index && buttons & (JUMP | DASH))
    for (const length of STEERING_LENGTHS) {
      const endIndex = Math.min(index + length, pressIndex < 0 ? Infinity : pressIndex - 1)
      yield inputs.map((buttons, other) => (other >= index && other < endIndex ? buttons | JUMP : buttons))
    }
  }

  for (const length of STEERING_LENGTHS)
    for (let index = fromIndex; index < inputs.length; index += STEERING_INTERVAL_TICKS)
      for (const direction of [0, LEFT, RIGHT]) {
        if (length !== Infinity && (inputs[index] & (LEFT | RIGHT)) === direction) continue
        yield inputs.map((buttons, other) =>
          other >= index && other < index + length ? (buttons & ~(LEFT | RIGHT)) | direction : buttons,
        )
      }
}

/** Lists copies of `inputs` that jump shortly before `takeOffIndex`, where they only walk off a ledge. */
export function* listAddedJumps(inputs: readonly number[], takeOffIndex: number): Generator<number[]> {
  for (const lead of JUMP_LEADS) {
    const pressIndex = Math.max(0, takeOffIndex - lead)
    const steering = inputs[pressIndex] & ~JUMP
    for (const holdTicks of [1, Infinity])
      for (const steeringTicks of ADDED_JUMP_STEERING_TICKS) {
        const flight = Array.from(
          { length: steeringTicks + 1 },
          (_, tick) => (tick < holdTicks ? JUMP : 0) | (tick < steeringTicks ? steering : 0),
        )
        yield [...inputs.slice(0, pressIndex), ...flight]
      }
  }
}
