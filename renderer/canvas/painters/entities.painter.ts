import { ENTITY_KINDS, type EntityKind } from '@shared/level/entities'
import { expandRegion } from '@shared/level/geometry'
import { containsPoint } from '@shared/level/level'
import { findEntitySprites } from '@shared/level/sprite-owners'
import { MIN_OWNED_SPRITE_DENSITY } from '../art/owned-sprites'
import { useCanvas } from '../canvas-store'
import { setDevicePixelUnits } from '../device-pixels'
import { getEntitySprite } from '../sprites/entities'
import { definePainter } from '../painter'
import { getScene } from '../scene/scene'

/** Size in device pixels below which an entity is a filled square instead of a sprite. */
const MIN_SPRITE_PIXELS = 6
/** Minimum size of the start and the goals at any zoom, in CSS pixels. */
const MIN_START_GOAL_PIXELS = 12
/** In cells: how far a game's sprite may extend beyond the cell of its entity. */
const SPRITE_MARGIN = 3

export default definePainter({
  layer: 'level',
  order: 20,
  isActive: ({ views }) => views.entities.visible,
  paint(frame) {
    const { context, level, visibleRegion, density, pixelSize, isDark } = frame
    const { isEntityHidden, isPlayerStanding, isStartReplaced, isSwitchOn } = useCanvas()
    setDevicePixelUnits(frame)
    context.globalAlpha = level.views.entities.opacity
    let fillKind: EntityKind | undefined
    const hasOwnedSprites = density >= MIN_OWNED_SPRITE_DENSITY
    const drawnRegion = expandRegion(visibleRegion, SPRITE_MARGIN)
    for (const entity of level.entities) {
      const { kind, x, y } = entity
      if (!containsPoint(drawnRegion, x, y) || isEntityHidden?.(entity)) continue
      if (kind === 'start' && isStartReplaced && pixelSize * MIN_START_GOAL_PIXELS <= 1) continue
      // The standing player has the sprites of the start, which then needs its own marker.
      const hasSprites = hasOwnedSprites && !(kind === 'start' && isPlayerStanding)
      const sprites = hasSprites && findEntitySprites(level.art, entity)
      if (sprites) {
        const position = kind === 'start' ? { x: x + 0.5, y: y + 1 } : entity
        getScene(frame).paintOwnedSprites(frame, sprites, { position, opacity: level.views.entities.opacity })
        continue
      }
      const sizeCells = kind === 'start' || kind === 'goal' ? Math.max(MIN_START_GOAL_PIXELS * pixelSize, 1) : 1
      const sizePixels = Math.max(Math.round(sizeCells * density), 1)
      const left = Math.round((x + 0.5) * density - sizePixels / 2)
      const top = Math.round((y + 1) * density) - sizePixels
      if (sizePixels >= MIN_SPRITE_PIXELS)
        context.drawImage(getEntitySprite(entity, sizePixels, isDark, isSwitchOn?.(entity)), left, top)
      else {
        if (kind !== fillKind) context.fillStyle = ENTITY_KINDS[kind].colour
        fillKind = kind
        context.fillRect(left, top, sizePixels, sizePixels)
      }
    }
  },
})
