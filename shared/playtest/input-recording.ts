import type { Point } from '../level/level'
import { LIMITS } from '../limits'

const INITIAL_CAPACITY = 1024

/** The inputs from one spawn, as one button mask per tick. */
export class InputRecording {
  private buttons = new Uint8Array(INITIAL_CAPACITY)

  /** `startCell` is null for the level's start. */
  constructor(readonly startCell: Point | null) {}

  /** Ignores a `tick` at or beyond `LIMITS.inputTicks`. */
  writeTick(tick: number, buttons: number): void {
    if (tick >= LIMITS.inputTicks) return
    if (tick >= this.buttons.length) {
      const resized = new Uint8Array(Math.min(2 * tick, LIMITS.inputTicks))
      resized.set(this.buttons)
      this.buttons = resized
    }
    this.buttons[tick] = buttons
  }

  getInputs(tickCount: number): Uint8Array {
    return this.buttons.slice(0, tickCount)
  }
}
