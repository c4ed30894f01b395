import { clamp } from '../numbers'

/** Longer frames are clamped, so that a stall is not followed by a burst of ticks. */
const MAX_FRAME_SECONDS = 0.1

/** A fixed-timestep accumulator, which converts frame durations to tick counts. */
export class TickClock {
  /** The elapsed fraction of the next tick, from 0 to 1. Rendering interpolates by it. */
  progress = 0

  /** Adds `seconds`, and returns the number of ticks to simulate. */
  advance(seconds: number, ticksPerSecond: number): number {
    const elapsedTicks = this.progress + clamp(seconds, 0, MAX_FRAME_SECONDS) * ticksPerSecond
    const tickCount = Math.floor(elapsedTicks)
    this.progress = elapsedTicks - tickCount
    return tickCount
  }
}
