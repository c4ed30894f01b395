let isDesynchronized = false

/**
 * With software rendering, a desynchronised canvas avoids one copy into the page per frame. With a GPU there is no such
 * copy, and a desynchronised canvas can tear.
 */
export function configureCanvasContexts({ isSoftwareRendering }: { isSoftwareRendering: boolean }): void {
  isDesynchronized = isSoftwareRendering
}

/** Returns the 2D context of an on-screen `canvas` that is redrawn frequently. */
export const getOnscreenContext = (canvas: HTMLCanvasElement): CanvasRenderingContext2D | null =>
  canvas.getContext('2d', { desynchronized: isDesynchronized })
