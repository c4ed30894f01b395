import type { Parallax } from '@shared/level/art'
import type { Level, Region } from '@shared/level/level'
import { getParallaxOffset } from '@shared/level/parallax'
import { clamp } from '@shared/numbers'
import type { Context2D } from '../sprites/primitives'

export interface LayerViewport {
  /** The part to draw, in cells. */
  region: Region
  /** Device pixels per cell. */
  density: number
}

/**
 * Translates `context`, which uses device pixels, by the offset of `parallax` for a camera that shows `cameraRegion`.
 * Returns the part of the layer that then appears in `viewport`. The camera's centre stays within the level.
 */
export function applyParallax(
  context: Context2D,
  { art: { pixelsPerCell }, width, height }: Level,
  parallax: Parallax | undefined,
  viewport: LayerViewport,
  cameraRegion: Region,
): LayerViewport {
  if (!parallax) return viewport
  const { region, density } = viewport
  const offset = getParallaxOffset(parallax, {
    x: clamp(cameraRegion.x + cameraRegion.width / 2, 0, width) * pixelsPerCell,
    y: clamp(cameraRegion.y + cameraRegion.height / 2, 0, height) * pixelsPerCell,
  })
  // Whole device pixels, so that cached chunks are copied without resampling.
  const [left, top] = [offset.x, offset.y].map((pixels) => Math.round((pixels / pixelsPerCell) * density))
  context.translate(left, top)
  const { scale = 1 } = parallax
  return {
    region: {
      x: (region.x - left / density) / scale,
      y: (region.y - top / density) / scale,
      width: region.width / scale,
      height: region.height / scale,
    },
    density: density * scale,
  }
}
