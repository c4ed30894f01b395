let progressWorker: Worker | undefined
let activeTaskCount = 0

function endTask(): void {
  activeTaskCount--
  if (activeTaskCount === 0) progressWorker?.postMessage(false)
}

/** Shows the progress bar until `task` settles. The worker delays it, so a short task shows nothing. */
export async function withProgress<Result>(task: () => Promise<Result>): Promise<Result> {
  if (activeTaskCount++ === 0) progressWorker?.postMessage(true)
  try {
    return await task()
  } finally {
    // Hide the bar only after the next frame has rendered the result.
    requestAnimationFrame(() => setTimeout(endTask))
  }
}

/** Shows the progress bar if the synchronous work after this call delays the next frame. */
export function showProgressIfBlocked(): void {
  if (activeTaskCount === 0) void withProgress(async () => {})
}

export function attachProgressCanvas(canvas: HTMLCanvasElement): void {
  const offscreenCanvas = canvas.transferControlToOffscreen()
  progressWorker = new Worker(new URL('./progress.worker.ts', import.meta.url), { type: 'module' })
  progressWorker.postMessage(offscreenCanvas, [offscreenCanvas])
}
