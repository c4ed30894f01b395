import { findPressTicks, movePress } from './presses'

/** Only the last changes of buttons are edited, which bounds the cost for a long swim or climb. */
const MAX_EDITED_CHANGES = 8

/** `inputs` with one press moved by a tick, or with one run of equal buttons a tick longer or shorter. */
export function listOneTickEdits(inputs: readonly number[]): number[][] {
  const movedPresses = findPressTicks(inputs)
    .slice(-MAX_EDITED_CHANGES)
    .flatMap((tick) => [tick + 1, tick - 1].flatMap((to) => (to < 0 ? [] : [movePress(inputs, tick, to)])))
  const runEndTicks = [...inputs.keys()].filter((tick) => tick + 1 < inputs.length && inputs[tick] !== inputs[tick + 1])
  const resizedRuns = runEndTicks.slice(-MAX_EDITED_CHANGES).flatMap((tick) => [
    [...inputs.slice(0, tick + 1), ...inputs.slice(tick)],
    [...inputs.slice(0, tick), ...inputs.slice(tick + 1)],
  ])
  return [...movedPresses, ...resizedRuns]
}
