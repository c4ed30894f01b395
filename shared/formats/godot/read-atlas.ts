import type { TileImageRect } from '../../level/art'
import type { Point } from '../../level/level'
import type { PictureFrame } from '../map/art-builder'
import { toNumber, toVector, type GodotResource } from './read-resources'

// The pictures of a TileSetAtlasSource.

export const DEFAULT_TILE_SIZE = 16
const MAX_FRAME_COUNT = 256

const getTileProperty = ({ properties }: GodotResource, { x, y }: Point, name: string) =>
  properties.get(`${x}:${y}/${name}`)

/** The picture of the tile at `atlasCoordinates`, in the frame at `frameIndex` of its animation. */
export function getAtlasPicture(source: GodotResource, atlasCoordinates: Point, frameIndex = 0): TileImageRect | null {
  const { properties, file } = source
  const image = file.resolvePath(properties.get('texture'))
  if (!image) return null
  const size = toVector(properties.get('texture_region_size'), DEFAULT_TILE_SIZE)
  const [margin, separation] = [toVector(properties.get('margins')), toVector(properties.get('separation'))]
  const span = toVector(getTileProperty(source, atlasCoordinates, 'size_in_atlas'), 1)
  const frameGap = toVector(getTileProperty(source, atlasCoordinates, 'animation_separation'))
  const frameColumns = toNumber(getTileProperty(source, atlasCoordinates, 'animation_columns'), 0) || Infinity
  const column = atlasCoordinates.x + (frameIndex % frameColumns) * (span.x + frameGap.x)
  const row = atlasCoordinates.y + Math.floor(frameIndex / frameColumns) * (span.y + frameGap.y)
  const [strideX, strideY] = [size.x + separation.x, size.y + separation.y]
  return {
    image,
    x: margin.x + column * strideX,
    y: margin.y + row * strideY,
    width: span.x * strideX - separation.x,
    height: span.y * strideY - separation.y,
  }
}

/** The animation of the tile at `atlasCoordinates`. Empty if it has fewer than two frames. */
export function getAtlasFrames(source: GodotResource, atlasCoordinates: Point): PictureFrame[] {
  const speed = toNumber(getTileProperty(source, atlasCoordinates, 'animation_speed'), 1)
  const frames: PictureFrame[] = []
  for (let index = 0; index < MAX_FRAME_COUNT; index++) {
    const seconds = toNumber(getTileProperty(source, atlasCoordinates, `animation_frame_${index}/duration`), 0) / speed
    const picture = seconds > 0 && seconds < Infinity && getAtlasPicture(source, atlasCoordinates, index)
    if (!picture) break
    frames.push({ picture, duration: Math.max(1, Math.round(1000 * seconds)) })
  }
  return frames.length > 1 ? frames : []
}
