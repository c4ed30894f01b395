import { uniteRegions } from '../../level/geometry'
import type { Region } from '../../level/level'

/** Returns the union of `rooms`, extended so that the first is aligned to the grid of tiles. */
export function computeWorldBounds(rooms: readonly Region[], tileWidth: number, tileHeight: number): Region {
  const { x, y, width, height } = rooms.reduce(uniteRegions)
  const left = rooms[0].x - Math.ceil((rooms[0].x - x) / tileWidth) * tileWidth
  const top = rooms[0].y - Math.ceil((rooms[0].y - y) / tileHeight) * tileHeight
  return { x: left, y: top, width: x + width - left, height: y + height - top }
}
