import { InputError } from '../errors'
import { LIMITS } from '../limits'

export const LEFT = 1
export const RIGHT = 2
export const JUMP = 4
export const RUN = 8
export const UP = 16
export const DOWN = 32
export const DASH = 64

/** The keys are in output order. */
export const BUTTON_LETTERS: Readonly<Record<string, number>> = {
  L: LEFT,
  R: RIGHT,
  U: UP,
  D: DOWN,
  J: JUMP,
  S: RUN,
  X: DASH,
}

/** Returns −1, 0 or 1. Opposite buttons cancel. */
export const getHorizontalInput = (buttons: number): number => (buttons & RIGHT ? 1 : 0) - (buttons & LEFT ? 1 : 0)
export const getVerticalInput = (buttons: number): number => (buttons & DOWN ? 1 : 0) - (buttons & UP ? 1 : 0)

export function getDirectionButton(direction: number): number {
  if (direction > 0) return RIGHT
  return direction < 0 ? LEFT : 0
}

const MASK_LABELS = Array.from(
  { length: DASH * 2 },
  (_, mask) =>
    Object.keys(BUTTON_LETTERS)
      .filter((letter) => mask & BUTTON_LETTERS[letter])
      .join('') || '-',
)

export const formatButtons = (buttons: number): string => MASK_LABELS[buttons]

/** Parses text such as "30RS 1RJS 20-" into one button mask per tick. */
export function parseInputs(text: string): Uint8Array {
  let tickCount = 0
  const runs = (text.match(/[^\s,]+/g) ?? []).map((run, index) => {
    const [, count, letters] = /^(\d+)([LRUDJSX]+|-)$/.exec(run.toUpperCase()) ?? []
    if (!letters)
      throw new InputError(
        `run ${index + 1} of the inputs, ${JSON.stringify(run.slice(0, 20))}, must be a tick count and then buttons from L R U D J S X, or - for none, as in "30R 1RJ 20-"`,
      )
    const from = tickCount
    tickCount += Number(count)
    if (tickCount > LIMITS.inputTicks)
      throw new InputError(`the inputs are longer than the limit of ${LIMITS.inputTicks} ticks`)
    const mask = [...letters].reduce((buttons, letter) => buttons | (BUTTON_LETTERS[letter] ?? 0), 0)
    return { from, to: tickCount, mask }
  })
  const inputs = new Uint8Array(tickCount)
  for (const { from, to, mask } of runs) inputs.fill(mask, from, to)
  return inputs
}

export function formatInputs(inputs: ArrayLike<number>): string {
  const runs: string[] = []
  for (let from = 0, to = 1; from < inputs.length; to++) {
    if (to < inputs.length && inputs[to] === inputs[from]) continue
    runs.push(to - from + MASK_LABELS[inputs[from]])
    from = to
  }
  return runs.join(' ')
}
