import { requestRedraw } from '../redraw'

/** The time at which tiles are drawn, and the one timer that redraws the canvas when a visible tile changes. */
export class AnimationClock {
  /** In milliseconds. Null while animation is off: every tile then shows its first frame. */
  time: number | null = null
  private timer: ReturnType<typeof setTimeout> | undefined
  private redrawTime = Infinity
  private isHeld = false

  /** Cancels the pending redraw, so that none follows a frame without animated tiles. */
  beginFrame(isAnimated: boolean): void {
    this.stop()
    if (!isAnimated) this.time = null
    else if (!this.isHeld || this.time === null) this.time = performance.now()
    this.isHeld = false
  }

  /** Keeps `time` for the next frame, so that the chunks left over from this one are not overtaken by the others. */
  holdTime(): void {
    this.isHeld = true
  }

  requestRedrawAt(time: number): void {
    if (time >= this.redrawTime) return
    clearTimeout(this.timer)
    this.redrawTime = time
    this.timer = setTimeout(requestRedraw, Math.ceil(time - performance.now()))
  }

  stop(): void {
    clearTimeout(this.timer)
    this.redrawTime = Infinity
  }
}
