import type { Art, SpritePose } from '@shared/level/art'
import type { Point } from '@shared/level/level'
import type { OwnedSprite } from '@shared/level/sprite-owners'
import type { Context2D } from '../sprites/primitives'
import type { AnimationTracker } from './animation-tracker'
import { drawArtLayer, getSpriteBounds } from './layers'
import type { TileImageCache } from './tile-images'

/** Device pixels per cell below which a game's sprite cannot be made out, and the built-in look is drawn. */
export const MIN_OWNED_SPRITE_DENSITY = 6

export interface OwnerState {
  /** The current position of the sprites' anchor, in cells. */
  position: Point
  pose?: SpritePose
  /** Mirrors the sprites about `position`. */
  isMirrored?: boolean
  opacity?: number
}

/** Draws `sprites` where their owner is. `context` uses device pixels from the level origin. */
export function drawOwnedSprites(
  context: Context2D,
  { art, tileImages, density }: { art: Art; tileImages: TileImageCache; density: number },
  sprites: readonly OwnedSprite[],
  { position, pose, isMirrored, opacity = 1 }: OwnerState,
  tracker?: AnimationTracker,
): void {
  for (const { sprite, layer, anchor } of sprites) {
    const poseTile = pose && sprite.poseTiles?.[pose]
    // The image of a pose loads when it is first requested.
    const tile = poseTile && tileImages.getImage(poseTile) ? poseTile : sprite.tile
    const singleSpriteLayer = { ...layer, opacity: layer.opacity * opacity, sprites: [{ ...sprite, tile }] }
    context.save()
    context.translate(Math.round(position.x * density), Math.round(position.y * density))
    if (isMirrored) context.scale(-1, 1)
    context.translate(-Math.round(anchor.x * density), -Math.round(anchor.y * density))
    const region = getSpriteBounds(sprite, art.pixelsPerCell)
    drawArtLayer(context, { art }, tileImages, singleSpriteLayer, region, density, 0, tracker)
    context.restore()
  }
}
