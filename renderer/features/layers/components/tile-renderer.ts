import type { Region } from '@shared/level/level'
import { drawTile } from '@renderer/canvas/art/tile-images'
import type { Context2D } from '@renderer/canvas/sprites/primitives'
import { getScene } from '@renderer/canvas/scene/scene'
import { useCanvas } from '@renderer/canvas/canvas-store'

/** Returns a function that draws `tile` of the active level, centred and scaled to fit `bounds`. */
export function createTileRenderer(context: Context2D): (tile: number, bounds: Region) => void {
  const { document, level, isDark } = useCanvas()
  const tileImages = document && level && getScene({ document, isDark }).tileImages
  return (tile, bounds) => {
    const tileImage = tile ? tileImages?.getImage(tile) : null
    if (!tileImage) return
    const { width: sourceWidth, height: sourceHeight } = tileImage.width ? tileImage : bounds
    const zoom = Math.min(bounds.width / sourceWidth, bounds.height / sourceHeight)
    const [width, height] = [sourceWidth * zoom, sourceHeight * zoom]
    context.imageSmoothingEnabled = zoom < 1
    drawTile(context, tileImage, tile, {
      x: bounds.x + (bounds.width - width) / 2,
      y: bounds.y + (bounds.height - height) / 2,
      width,
      height,
    })
  }
}
