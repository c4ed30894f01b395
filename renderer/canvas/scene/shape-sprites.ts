import { offsetShape, updateShapeFields } from '@shared/editing/shape-geometry'
import { translateShape } from '@shared/level/geometry'
import type { Point, Region } from '@shared/level/level'
import { getPolygonBounds } from '@shared/level/polygon'
import type { Shape } from '@shared/level/shapes'
import type { PaintFrame } from '../painter'
import { getShapeItemStyle } from '../sprites/item-shapes'
import { SpriteCache } from '../sprites/primitives'
import { drawShape, getDrawnOutline } from '../sprites/shapes'

/** In device pixels. A shape with a longer side is drawn directly. */
const MAX_SPRITE_SIDE = 512
const MAX_APPEARANCE_COUNT = 20_000

interface Appearance {
  /** Equal for shapes that look the same. */
  id: number
  bounds: Region
  /** The symbol of a custom colour depends on the level's other colours. */
  itemStyleKey: string | undefined
}

const spriteCache = new SpriteCache()
const appearances = new WeakMap<Shape, Appearance>()
const idsByDescription = new Map<string, number>()
let nextId = 0

function getAppearance(shape: Shape): Appearance {
  const cached = appearances.get(shape)
  const itemStyleKey = JSON.stringify(getShapeItemStyle(shape))
  if (cached && cached.itemStyleKey === itemStyleKey) return cached
  const bounds = getPolygonBounds(getDrawnOutline(shape))
  const timelessShape = updateShapeFields(shape, { path: shape.path && [], offsetSeconds: undefined })
  const description = JSON.stringify([offsetShape(timelessShape, -bounds.x, -bounds.y), itemStyleKey])
  if (idsByDescription.size > MAX_APPEARANCE_COUNT) idsByDescription.clear()
  const id = idsByDescription.get(description) ?? nextId++
  idsByDescription.set(description, id)
  appearances.set(shape, { id, bounds, itemStyleKey })
  return { id, bounds, itemStyleKey }
}

/** Draws a shape that is not in the cached chunks, displaced by `offset`. Shapes that look the same share a sprite. */
export function drawShapeSprite(frame: PaintFrame, shape: Shape, offset: Point): void {
  const { context, density, isDark, visibleRegion } = frame
  const { id, bounds } = getAppearance(shape)
  const [width, height] = [bounds.width, bounds.height].map((length) => Math.max(Math.round(length * density), 1))
  if (Math.max(width, height) > MAX_SPRITE_SIDE) {
    context.save()
    context.translate(offset.x, offset.y)
    drawShape(context, shape, density, isDark, translateShape(visibleRegion, -offset.x, -offset.y))
    return context.restore()
  }
  const sprite = spriteCache.getSprite(2 * id + Number(isDark), width, height, (spriteContext) => {
    spriteContext.scale(1 / bounds.width, 1 / bounds.height)
    spriteContext.translate(-bounds.x, -bounds.y)
    drawShape(spriteContext, shape, density, isDark)
  })
  const [x, y] = [bounds.x + offset.x, bounds.y + offset.y].map((position) => Math.round(position * density) / density)
  context.drawImage(sprite, x, y, width / density, height / density)
}
