import { dequal } from 'dequal'
import { FLIP_X, FLIP_Y, TILE_ID_MASK, type Sprite, type TileImageRect } from '../../level/art'
import { intersectRegions, translateShape, type Size } from '../../level/geometry'
import type { Region } from '../../level/level'
import type { PictureCollection } from '../map/art-builder'
import { createRectangle, transformShape } from '../map/shapes'
import type { Appearance } from './read-appearance'
import { getNodeProperty, type PointTransform, type SceneNode } from './read-nodes'
import { toNumber, toNumbers, toVector } from './read-resources'
import { readSpriteAnimations, type SpriteAnimations } from './read-sprite-frames'
import { readTextureFrames, type Texture, type TextureFrame } from './read-texture'

const MAX_TEXTURE_COPIES = 4096
/** Values of `TextureRect.stretch_mode` and `expand_mode`. */
const STRETCH_TILE = 1
const STRETCH_KEEP = 2
const EXPAND_KEEP_SIZE = 0

/** The rectangle `source` of a texture, drawn in `box`, which is in the node's coordinates. */
interface TexturePlacement {
  source: Region
  box: Region
  isRepeated: boolean
}

interface ImagePart {
  picture: TileImageRect
  box: Region
}

/** The box of a Sprite2D or an AnimatedSprite2D whose frame has the given size. */
function getFrameBox(node: SceneNode, { width, height }: Size): Region {
  const offset = toVector(getNodeProperty(node, 'offset'))
  const anchor = getNodeProperty(node, 'centered') === false ? 0 : 0.5
  return { x: offset.x - anchor * width, y: offset.y - anchor * height, width, height }
}

function placeAnimatedSprite(node: SceneNode, textureSize: Size | null): TexturePlacement | null {
  return (
    textureSize && { source: { x: 0, y: 0, ...textureSize }, box: getFrameBox(node, textureSize), isRepeated: false }
  )
}

function placeSprite(node: SceneNode, textureSize: Size | null, isRepeated: boolean): TexturePlacement | null {
  const [x = 0, y = 0, regionWidth, regionHeight] = toNumbers(
    getNodeProperty(node, 'region_enabled') ? getNodeProperty(node, 'region_rect') : null,
  )
  const size = regionWidth ? { width: regionWidth, height: regionHeight } : textureSize
  if (!size) return null
  const [columns, rows] = ['hframes', 'vframes'].map((name) => Math.max(1, toNumber(getNodeProperty(node, name), 1)))
  const frame = toNumber(getNodeProperty(node, 'frame'), 0)
  const [width, height] = [size.width / columns, size.height / rows]
  return {
    source: { x: x + (frame % columns) * width, y: y + Math.floor(frame / columns) * height, width, height },
    box: getFrameBox(node, { width, height }),
    isRepeated,
  }
}

function placeTextureRect(node: SceneNode, textureSize: Size | null): TexturePlacement | null {
  if (!textureSize) return null
  const getNumber = (name: string) => toNumber(getNodeProperty(node, name), 0)
  const minSize = getNumber('expand_mode') === EXPAND_KEEP_SIZE ? textureSize : { width: 0, height: 0 }
  const customMinSize = toVector(getNodeProperty(node, 'custom_minimum_size'))
  const size = {
    width: Math.max(getNumber('offset_right') - getNumber('offset_left'), minSize.width, customMinSize.x),
    height: Math.max(getNumber('offset_bottom') - getNumber('offset_top'), minSize.height, customMinSize.y),
  }
  const isRepeated = getNumber('stretch_mode') === STRETCH_TILE
  return {
    source: { x: 0, y: 0, ...(isRepeated ? size : textureSize) },
    box: { x: 0, y: 0, ...(getNumber('stretch_mode') === STRETCH_KEEP ? textureSize : size) },
    isRepeated,
  }
}

const PLACEMENT_FUNCTIONS: Record<string, typeof placeSprite> = {
  Sprite2D: placeSprite,
  AnimatedSprite2D: placeAnimatedSprite,
  TextureRect: placeTextureRect,
}

/** Cuts a repeated texture into the parts that lie within one copy of it. The `box` has the size of the `source`. */
function splitIntoCopies({ source, box }: TexturePlacement, { width, height }: Size): TexturePlacement[] {
  const copies: TexturePlacement[] = []
  const isFull = () => copies.length >= MAX_TEXTURE_COPIES
  for (let y = Math.floor(source.y / height) * height; y < source.y + source.height && !isFull(); y += height)
    for (let x = Math.floor(source.x / width) * width; x < source.x + source.width && !isFull(); x += width) {
      const part = intersectRegions(source, { x, y, width, height })
      if (!part) return copies
      copies.push({
        source: { ...part, x: part.x - x, y: part.y - y },
        box: { ...part, x: box.x + part.x - source.x, y: box.y + part.y - source.y },
        isRepeated: false,
      })
    }
  return copies
}

/** Cuts a region that is larger than its texture into parts. Beyond the texture, its last column and row are stretched. */
function splitAtEdges(placement: TexturePlacement, textureSize: Size): TexturePlacement[] {
  const { source, box } = placement
  const listSpans = (axis: 'x' | 'y', extent: keyof Size) => {
    const innerLength = textureSize[extent] - source[axis]
    if (innerLength <= 0 || innerLength >= source[extent]) return [{ source: {}, box: {} }]
    return [
      { source: { [extent]: innerLength }, box: { [extent]: innerLength } },
      {
        source: { [axis]: textureSize[extent] - 1, [extent]: 1 },
        box: { [axis]: box[axis] + innerLength, [extent]: box[extent] - innerLength },
      },
    ]
  }
  return listSpans('y', 'height').flatMap((row) =>
    listSpans('x', 'width').map((column) => ({
      ...placement,
      source: Object.assign({ ...source }, row.source, column.source),
      box: Object.assign({ ...box }, row.box, column.box),
    })),
  )
}

function createSprite(node: SceneNode, tile: number, box: Region, transform: PointTransform): Sprite {
  const corners = transformShape(createRectangle(box), transform).points
  const isMirrored =
    (corners[1].x - corners[0].x) * (corners[3].y - corners[0].y) <
    (corners[1].y - corners[0].y) * (corners[3].x - corners[0].x)
  const [topLeft, topRight, bottomLeft] = isMirrored
    ? [corners[1], corners[0], corners[2]]
    : [corners[0], corners[1], corners[3]]
  const flips =
    (isMirrored !== (getNodeProperty(node, 'flip_h') === true) ? FLIP_X : 0) |
    (getNodeProperty(node, 'flip_v') === true ? FLIP_Y : 0)
  return {
    tile: (tile | flips) >>> 0,
    ...topLeft,
    width: Math.hypot(topRight.x - topLeft.x, topRight.y - topLeft.y),
    height: Math.hypot(bottomLeft.x - topLeft.x, bottomLeft.y - topLeft.y),
    rotation: (Math.atan2(topRight.y - topLeft.y, topRight.x - topLeft.x) * 180) / Math.PI,
  }
}

/** Restricts `placement` to the region of an AtlasTexture, and converts its `source` to the image's pixels. */
function clipToAtlas(
  node: SceneNode,
  { source, box }: TexturePlacement,
  { region, origin }: NonNullable<Texture['atlas']>,
): TexturePlacement[] {
  const imageSource = translateShape(source, origin.x, origin.y)
  const part = intersectRegions(imageSource, region)
  if (!part) return []
  const getSpan = (axis: 'x' | 'y', extent: keyof Size, flipProperty: string) => {
    const scale = box[extent] / source[extent]
    const inset = part[axis] - imageSource[axis]
    const flippedInset = source[extent] - part[extent] - inset
    return [
      box[axis] + scale * (getNodeProperty(node, flipProperty) === true ? flippedInset : inset),
      scale * part[extent],
    ]
  }
  const [[x, width], [y, height]] = [getSpan('x', 'width', 'flip_h'), getSpan('y', 'height', 'flip_v')]
  return [{ source: part, box: { x, y, width, height }, isRepeated: false }]
}

/** The parts of the image that `node` draws for `texture`: one, or one for each copy of a repeated texture. */
function listParts(node: SceneNode, { image, size, atlas }: Texture, repeatsTextures: boolean): ImagePart[] {
  const placement = PLACEMENT_FUNCTIONS[node.type](node, size, repeatsTextures)
  if (!placement || !(placement.source.width > 0 && placement.source.height > 0)) return []
  const splitPlacement = placement.isRepeated ? splitIntoCopies : splitAtEdges
  let parts = [placement]
  if (atlas) parts = clipToAtlas(node, placement, atlas)
  else if (size?.width && size.height) parts = splitPlacement(placement, size)
  return parts.map(({ source: { x, y, width, height }, box }) => ({ picture: { image, x, y, width, height }, box }))
}

async function readAnimations(node: SceneNode, isPlayer: boolean): Promise<SpriteAnimations> {
  if (node.type === 'AnimatedSprite2D') return readSpriteAnimations(node, isPlayer)
  const texture = node.properties.get('texture')
  return { frames: texture ? await readTextureFrames(texture.file, texture.value) : [], poses: [] }
}

/** Outside a scrolling group, a TextureRect is a part of the user interface. */
export const isSpriteNode = ({ type }: SceneNode, { group }: Appearance): boolean =>
  type === 'TextureRect' ? !!group : Object.hasOwn(PLACEMENT_FUNCTIONS, type)

/** The sprites that `node` draws. With `isPlayer`, they have a tile for each pose that the node has an animation for. */
export async function readSprites(
  node: SceneNode,
  transform: PointTransform,
  pictures: PictureCollection,
  { repeatsTextures = false, isPlayer = false }: Appearance,
): Promise<Sprite[]> {
  const { frames, poses } = await readAnimations(node, isPlayer)
  if (!frames.length) return []
  const parts = listParts(node, frames[0].texture, repeatsTextures)
  return parts
    .map(({ picture, box }, partIndex) => {
      /** Null if no frame fits `box`. Each frame of a tile is stretched to it, so the others are left out. */
      const registerAnimation = (animation: TextureFrame[]): number | null => {
        const pictureFrames = animation.flatMap(({ texture, seconds }) => {
          const part = listParts(node, texture, repeatsTextures).at(partIndex)
          const duration = Math.max(1, Math.round(1000 * seconds))
          return part && dequal(part.box, box) ? [{ picture: part.picture, duration }] : []
        })
        if (!pictureFrames.length) return null
        const isAnimated = pictureFrames.length > 1 && pictureFrames.every(({ duration }) => Number.isFinite(duration))
        return pictures.registerPicture(pictureFrames[0].picture, isAnimated ? pictureFrames : [])
      }
      const tile = (frames.length > 1 && registerAnimation(frames)) || pictures.registerPicture(picture)
      const sprite = createSprite(node, tile, box, transform)
      for (const [pose, poseFrames] of poses) {
        const poseTile = registerAnimation(poseFrames)
        if (poseTile)
          sprite.poseTiles = { ...sprite.poseTiles, [pose]: ((sprite.tile & ~TILE_ID_MASK) | poseTile) >>> 0 }
      }
      return sprite
    })
    .filter(({ width, height }) => width > 0 && height > 0)
}
