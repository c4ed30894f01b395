let drawCallback: (() => void) | null = null
let frameRequestId = 0

/** Schedules one draw for the next animation frame. */
export function requestRedraw(): void {
  frameRequestId ||= requestAnimationFrame(drawImmediately)
}

/** Draws synchronously. An animation loop calls this at the end of each frame to avoid one frame of latency. */
export function drawImmediately(): void {
  cancelAnimationFrame(frameRequestId)
  frameRequestId = 0
  drawCallback?.()
}

export function setDrawCallback(drawStage: typeof drawCallback): void {
  drawCallback = drawStage
  requestRedraw()
}
