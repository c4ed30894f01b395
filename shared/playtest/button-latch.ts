import { DASH, JUMP } from '../physics/buttons'

/** Buttons that act on the press. The others act while held, so a repeated press must not interrupt them. */
const EDGE_TRIGGERED_BUTTONS = JUMP | DASH

/** Converts asynchronous presses and releases to one button mask per tick. A press between two ticks is never lost. */
export class ButtonLatch {
  private readonly buttonsBySource = new Map<string, number>()
  private pendingPresses = 0
  private suppressedButtons = 0
  /** The button mask of the last tick. */
  lastSample = 0

  get heldButtons(): number {
    let mask = 0
    for (const buttons of this.buttonsBySource.values()) mask |= buttons
    return mask
  }

  /** Sets the `buttons` that one key or gamepad, `source`, currently holds. */
  setSourceButtons(source: string, buttons: number): void {
    this.pendingPresses |= buttons & ~this.heldButtons
    this.buttonsBySource.set(source, buttons)
  }

  releaseAll(): void {
    this.buttonsBySource.clear()
    this.pendingPresses = this.lastSample = 0
  }

  /** Reports those of `buttons` that the last tick held as released, until they are pressed again. */
  suppressButtons(buttons: number): void {
    this.suppressedButtons |= buttons & this.lastSample
  }

  /** The next tick's buttons. An edge-triggered one that was released and pressed again is up for one tick first. */
  sampleButtons(): number {
    const repeatedPresses = this.pendingPresses & this.lastSample & EDGE_TRIGGERED_BUTTONS
    this.suppressedButtons &= ~this.pendingPresses
    this.lastSample = (this.heldButtons | this.pendingPresses) & ~repeatedPresses & ~this.suppressedButtons
    this.pendingPresses = repeatedPresses
    return this.lastSample
  }
}
