// Draws the progress bar in a worker, so that it animates while the main thread is blocked.

/** A task that ends within this time shows no bar. */
const SHOW_DELAY_MS = 80
const FRAME_INTERVAL_MS = 33
const ANIMATION_PERIOD_MS = 1200
const BAR_COLOUR = '#6b7cf5'

let context: OffscreenCanvasRenderingContext2D | null = null
let timer: ReturnType<typeof setTimeout> | undefined
let isDrawn = false

function clearBar(): void {
  if (isDrawn) context?.clearRect(0, 0, context.canvas.width, 1)
  isDrawn = false
}

function drawBar(startTime: number): void {
  if (!context) return
  const { width } = context.canvas
  clearBar()
  isDrawn = true
  context.fillStyle = `${BAR_COLOUR}55`
  context.fillRect(0, 0, width, 1)
  context.fillStyle = BAR_COLOUR
  const phase = ((performance.now() - startTime) / ANIMATION_PERIOD_MS) % 1
  const segmentWidth = width / 4
  context.fillRect(phase * (width + segmentWidth) - segmentWidth, 0, segmentWidth, 1)
  timer = setTimeout(drawBar, FRAME_INTERVAL_MS, startTime)
}

onmessage = ({ data }: MessageEvent<OffscreenCanvas | boolean>) => {
  clearTimeout(timer)
  if (typeof data !== 'boolean') context = data.getContext('2d')
  else if (data) timer = setTimeout(drawBar, SHOW_DELAY_MS, performance.now())
  else clearBar()
}

export {}
