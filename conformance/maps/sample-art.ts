import { readFileSync } from 'node:fs'
import { convertIndexedToRgb, decode } from 'fast-png'
import { dirname, join } from 'pathe'
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, findTileImage, type Art, type Sprite, type TileLayer } from '@shared/level/art'

/** Red, green and blue from 0 to 255, each already multiplied by the alpha that follows, from 0 to 1. */
export type PremultipliedColour = number[]

export function loadPng(file: string) {
  const png = decode(readFileSync(file))
  const data = png.palette ? convertIndexedToRgb(png) : png.data
  const channels = data.length / (png.width * png.height)
  return {
    ...{ width: png.width, height: png.height },
    getPixel(x: number, y: number): PremultipliedColour {
      const pixel = [...data.subarray((y * png.width + x) * channels, (y * png.width + x + 1) * channels)]
      const alpha = channels % 2 ? 1 : pixel.at(-1)! / 255
      return [...[0, 1, 2].map((index) => (pixel[channels < 3 ? 0 : index] ?? 0) * alpha), alpha]
    },
  }
}

/** Returns a function that samples the art at a pixel: an independent implementation of shared/level/art.ts. */
export function createArtSampler(
  { tilesets, layers }: Art,
  levelFile: string,
): (x: number, y: number) => PremultipliedColour {
  const images = new Map<string, ReturnType<typeof loadPng>>()

  function sampleSprite(
    { tile, x, y, width, height, rotation = 0 }: Sprite,
    sampleX: number,
    sampleY: number,
  ): PremultipliedColour | null {
    const [cos, sin] = [Math.cos, Math.sin].map((part) => part((rotation * Math.PI) / 180))
    let [u, v] = [
      ((sampleX - x) * cos + (sampleY - y) * sin) / width,
      ((sampleY - y) * cos - (sampleX - x) * sin) / height,
    ]
    const tileImage = u >= 0 && u < 1 && v >= 0 && v < 1 && findTileImage(tilesets, tile)
    if (!tileImage) return null
    if (tile & FLIP_X) u = 1 - u
    if (tile & FLIP_Y) v = 1 - v
    if (tile & FLIP_DIAGONAL) [u, v] = [v, u]
    const { picture, tileset } = tileImage
    if (!images.has(picture.image)) images.set(picture.image, loadPng(join(dirname(levelFile), picture.image)))
    const colour = images
      .get(picture.image)!
      .getPixel(picture.x + Math.floor(u * picture.width), picture.y + Math.floor(v * picture.height))
    const hex = `#${colour
      .slice(0, 3)
      .map((part) => Math.round(part).toString(16).padStart(2, '0'))
      .join('')}`
    return hex === tileset.transparent ? null : colour
  }

  function convertToSprites({ tiles, columns, tileWidth, tileHeight, offsetX, offsetY }: TileLayer): Sprite[] {
    return [...tiles].flatMap((tile, index) => {
      const tileImage = tile && findTileImage(tilesets, tile)
      if (!tileImage) return []
      const { width, height } = tileImage.picture
      const x = offsetX + (index % columns) * tileWidth + (tileImage.tileset.offset?.x ?? 0)
      const bottom = offsetY + (Math.floor(index / columns) + 1) * tileHeight + (tileImage.tileset.offset?.y ?? 0)
      return [{ tile, x, y: bottom - height, width, height }]
    })
  }

  const sprites = layers
    .filter((layer) => layer.visible)
    .flatMap((layer) =>
      (layer.kind === 'tiles' ? convertToSprites(layer) : layer.sprites).map((sprite) => ({
        ...sprite,
        opacity: layer.opacity,
      })),
    )
  return (x, y) =>
    sprites.reduce<PremultipliedColour>(
      (backdrop, sprite) => {
        const foreground = sampleSprite(sprite, x + 0.5, y + 0.5)?.map((part) => part * sprite.opacity)
        return foreground ? foreground.map((part, index) => part + backdrop[index] * (1 - foreground[3])) : backdrop
      },
      [0, 0, 0, 0],
    )
}
