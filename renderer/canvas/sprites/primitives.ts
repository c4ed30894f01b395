import { createOffscreenContext } from '../draw'

export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D

export function fillBox(
  context: Context2D,
  colour: string,
  [x, y, width, height]: number[],
  radius: number | number[] = 0,
): void {
  context.fillStyle = colour
  context.beginPath()
  context.roundRect(x, y, width, height, radius)
  context.fill()
}

export function fillEllipse(
  context: Context2D,
  colour: string,
  x: number,
  y: number,
  radiusX: number,
  radiusY = radiusX,
): void {
  context.fillStyle = colour
  context.beginPath()
  context.ellipse(x, y, radiusX, radiusY, 0, 0, 2 * Math.PI)
  context.fill()
}

/** Fills an SVG path. */
export function fillPath(context: Context2D, colour: string, path: string): void {
  context.fillStyle = colour
  context.fill(new Path2D(path))
}

export function strokePath(context: Context2D, colour: string, width: number, path: string): void {
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: 'round', lineJoin: 'round' })
  context.stroke(new Path2D(path))
}

const MAX_CACHED_PIXELS = 8_000_000
/** Fixed cost of one canvas, counted in pixels against `MAX_CACHED_PIXELS`. */
const CANVAS_OVERHEAD_PIXELS = 4096
/** Exclusive limit on a sprite's width and height in the cache key. */
const MAX_SPRITE_SIZE = 2048

/** Caches unit-square drawings, rasterised once for each `id` and size in device pixels. */
export class SpriteCache {
  private readonly sprites = new Map<number, OffscreenCanvas>()
  private pixelCount = 0

  getSprite(id: number, width: number, height: number, draw: (context: Context2D) => void): OffscreenCanvas {
    const key = (id * MAX_SPRITE_SIZE + width) * MAX_SPRITE_SIZE + height
    const cachedSprite = this.sprites.get(key)
    if (cachedSprite) return cachedSprite
    this.pixelCount += width * height + CANVAS_OVERHEAD_PIXELS
    if (this.pixelCount > MAX_CACHED_PIXELS) {
      this.sprites.clear()
      this.pixelCount = 0
    }
    const context = createOffscreenContext(width, height)
    context.scale(width, height)
    draw(context)
    this.sprites.set(key, context.canvas)
    return context.canvas
  }
}
