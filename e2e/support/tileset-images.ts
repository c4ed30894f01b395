import { encode } from 'fast-png'
import { GODOT_MASKS } from '../../shared/editing/auto-tile-layouts'
import { NEIGHBOUR_OFFSETS } from '../../shared/level/auto-tile-slots'

export const getTileColour = (index: number) => [40 + (index % 4) * 60, 40 + Math.floor(index / 4) * 60, 200]

/** Returns a PNG of 4 × 4 single-colour tiles. A white square in each tile's top-left corner shows its orientation. */
export function createTilesetImage(tileSize = 16, margin = 0, spacing = 0): Uint8Array {
  const imageSize = 2 * margin + 4 * tileSize + 3 * spacing
  const data = new Uint8Array(imageSize * imageSize * 4)
  for (let index = 0; index < 16; index++)
    for (let y = 0; y < tileSize; y++)
      for (let x = 0; x < tileSize; x++) {
        const [left, top] = [index % 4, index >> 2].map((tileIndex) => margin + tileIndex * (tileSize + spacing))
        const colour = x < tileSize / 4 && y < tileSize / 4 ? [255, 255, 255] : getTileColour(index)
        data.set([...colour, 255], ((top + y) * imageSize + left + x) * 4)
      }
  return encode({ width: imageSize, height: imageSize, data })
}

export const getMaskColour = (mask: number) => [110 + 2 * (mask >> 4), 70 + 2 * (mask & 15), 50]

/** Returns a PNG of 47 tiles of 16 px in Godot's layout. Each has its mask's colour, and is green where it is open. */
export function createBlobImage(): Uint8Array {
  const [tileSize, columns, width, height] = [16, 12, 192, 64]
  const getDirection = (pixel: number) => (pixel < 3 ? -1 : pixel < tileSize - 3 ? 0 : 1)
  const data = new Uint8Array(width * height * 4)
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const mask = GODOT_MASKS[Math.floor(y / tileSize) * columns + Math.floor(x / tileSize)]
      if (mask === null) continue
      const [directionX, directionY] = [getDirection(x % tileSize), getDirection(y % tileSize)]
      const bit = NEIGHBOUR_OFFSETS.findIndex(({ dx, dy }) => dx === directionX && dy === directionY)
      const isOpen = bit >= 0 && !(mask & (1 << bit))
      data.set([...(isOpen ? [90, 190, 90] : getMaskColour(mask)), 255], (y * width + x) * 4)
    }
  return encode({ width, height, data })
}
