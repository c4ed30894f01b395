import type { Art, Sprite, SpriteLayer, SpriteOwner } from './art'
import type { Entity } from './entities'
import type { Point } from './level'
import { getShapeBounds, type Shape } from './shapes'

/** The owners that move or disappear in play. Their sprites are drawn with them, and not with their layer. */
const DYNAMIC_OWNER_KINDS: readonly SpriteOwner['kind'][] = ['start', 'coin', 'key', 'ability', 'shape']
/** Anchors are compared at this many steps per cell. A power of two, so that no usual position is near a tie. */
const ANCHOR_RESOLUTION = 1024

export interface OwnedSprite {
  sprite: Sprite
  layer: SpriteLayer
  /** In cells: the position of the owner for which the sprite is at its own position. */
  anchor: Point
}

export const isDynamicSprite = ({ attachedTo: owner }: Sprite): boolean =>
  !!owner && DYNAMIC_OWNER_KINDS.includes(owner.kind)

/** A level has one start, so its sprites follow it to any position. */
const getOwnerKey = (kind: SpriteOwner['kind'], { x, y }: Point) =>
  kind === 'start' ? kind : `${kind} ${Math.round(x * ANCHOR_RESOLUTION)} ${Math.round(y * ANCHOR_RESOLUTION)}`

function indexOwnedSprites({ layers, pixelsPerCell }: Art): Map<string, OwnedSprite[]> {
  const spritesByOwner = new Map<string, OwnedSprite[]>()
  for (const layer of layers) {
    if (layer.kind !== 'sprites' || !layer.visible) continue
    for (const sprite of layer.sprites)
      for (const [index, offset] of sprite.attachedTo?.anchors.entries() ?? []) {
        const anchor = { x: sprite.x / pixelsPerCell + offset.x, y: sprite.y / pixelsPerCell + offset.y }
        const key = getOwnerKey(sprite.attachedTo!.kind, anchor)
        if (!spritesByOwner.has(key)) spritesByOwner.set(key, [])
        if (index === 0 && isDynamicSprite(sprite)) spritesByOwner.get(key)!.push({ sprite, layer, anchor })
      }
  }
  return spritesByOwner
}

const indicesByArt = new WeakMap<Art, Map<string, OwnedSprite[]>>()

function findOwnedSprites(art: Art, kind: SpriteOwner['kind'], getAnchor: () => Point): OwnedSprite[] | undefined {
  if (!indicesByArt.has(art)) indicesByArt.set(art, indexOwnedSprites(art))
  const index = indicesByArt.get(art)!
  return index.size ? index.get(getOwnerKey(kind, getAnchor())) : undefined
}

/** The dynamic sprites to draw with `entity`. Undefined if no visible sprite replaces its built-in look. */
export const findEntitySprites = (art: Art, entity: Entity) => findOwnedSprites(art, entity.kind, () => entity)

/** As `findEntitySprites`, for `shape`. */
export const findShapeSprites = (art: Art, shape: Shape) => findOwnedSprites(art, 'shape', () => getShapeBounds(shape))

/** As `findEntitySprites`, for the player. Each `anchor` is the position of its feet. */
export const findPlayerSprites = (art: Art) => findOwnedSprites(art, 'start', () => ({ x: 0, y: 0 }))

const staticLayers = new WeakMap<SpriteLayer, SpriteLayer>()

/** `layer` without its dynamic sprites. */
export function getStaticLayer(layer: SpriteLayer): SpriteLayer {
  if (!staticLayers.has(layer))
    staticLayers.set(layer, { ...layer, sprites: layer.sprites.filter((sprite) => !isDynamicSprite(sprite)) })
  return staticLayers.get(layer)!
}
