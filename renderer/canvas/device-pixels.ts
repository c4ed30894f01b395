import type { Region } from '@shared/level/level'
import type { PaintFrame } from './painter'
import type { Context2D } from './sprites/primitives'

/** Converts a region in cells to `[x, y, width, height]` in whole device pixels from the level origin. */
export function toDevicePixels({ x, y, width, height }: Region, density: number): [number, number, number, number] {
  const [left, top] = [Math.round(x * density), Math.round(y * density)]
  return [left, top, Math.round((x + width) * density) - left, Math.round((y + height) * density) - top]
}

/** Sets the unit of the frame's context to one device pixel, keeping the level origin. */
export function setDevicePixelUnits({ context }: PaintFrame): void {
  const { e: translateX, f: translateY } = context.getTransform()
  context.setTransform(1, 0, 0, 1, translateX, translateY)
}

export function clipToRegion(context: Context2D, region: Region, density: number): void {
  context.beginPath()
  context.rect(...toDevicePixels(region, density))
  context.clip()
}
