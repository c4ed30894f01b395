import { findTileImage, type Tileset, type TileImageRect } from '../../level/art'
import type { Point } from '../../level/level'
import { findAnimation } from '../../level/tile-animation'

/** An animation whose frames are evenly spaced in one image, in reading order, as Godot requires. */
export interface AtlasAnimation {
  firstPicture: TileImageRect
  /** In pixels, between neighbouring frames. */
  separation: Point
  columns: number
  /** In milliseconds. */
  durations: number[]
}

/** Returns null if `tile` is not animated, or if its frames are not laid out as an `AtlasAnimation`. */
export function findAtlasAnimation(tilesets: readonly Tileset[], tile: number): AtlasAnimation | null {
  const frames = findAnimation(tilesets, tile) ?? []
  const pictures = frames.flatMap((frame) => findTileImage(tilesets, frame.tile)?.picture ?? [])
  if (!frames.length || pictures.length < frames.length) return null
  const [first] = pictures
  const secondRowIndex = pictures.findIndex(({ y }) => y !== first.y)
  const columns = secondRowIndex < 0 ? pictures.length : secondRowIndex
  const strideX = columns > 1 ? pictures[1].x - first.x : first.width
  const strideY = secondRowIndex < 0 ? first.height : pictures[secondRowIndex].y - first.y
  const isEvenlySpaced = pictures.every(
    ({ image, x, y, width, height }, index) =>
      image === first.image &&
      width === first.width &&
      height === first.height &&
      x === first.x + (index % columns) * strideX &&
      y === first.y + Math.floor(index / columns) * strideY,
  )
  const separation = { x: strideX - first.width, y: strideY - first.height }
  if (!isEvenlySpaced || separation.x < 0 || separation.y < 0) return null
  return { firstPicture: first, separation, columns, durations: frames.map(({ duration }) => duration) }
}
