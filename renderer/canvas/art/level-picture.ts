import { getCollisionGrid } from '@shared/editing/grid'
import type { ArtLayer } from '@shared/level/art'
import type { EntityKind } from '@shared/level/entities'
import { containsPoint, type Level, type Region } from '@shared/level/level'
import { findEntitySprites } from '@shared/level/sprite-owners'
import { clipToRegion } from '../device-pixels'
import { drawBackdrop } from '../sprites/backdrop'
import { drawCells } from '../sprites/cells'
import { getEntitySprite } from '../sprites/entities'
import type { Context2D } from '../sprites/primitives'
import { computeTileOverhang, drawArtLayer } from './layers'
import { applyParallax } from './parallax-view'
import type { TileImageCache } from './tile-images'
import { getLayerParallax } from '@shared/level/parallax'

/** Above this many cells, a picture takes too long to draw tile by tile. */
export const MAX_PICTURE_CELLS = 20_000

export const hasVisibleArt = ({ art }: Pick<Level, 'art'>): boolean => art.layers.some(({ visible }) => visible)

/** Draws the entities of `kinds` in `region` that the art does not show, in the units of `drawLevelPicture`. */
export function drawMarkers(
  context: Context2D,
  { entities, art }: Level,
  region: Region,
  density: number,
  isDark: boolean,
  kinds: readonly EntityKind[],
): void {
  for (const entity of entities)
    if (kinds.includes(entity.kind) && containsPoint(region, entity.x, entity.y) && !findEntitySprites(art, entity))
      context.drawImage(getEntitySprite(entity, density, isDark), entity.x * density, entity.y * density)
}

/**
 * Draws `region` (in whole cells) of `level` as the canvas does for a view centred on it, without entities or
 * animation. `context` uses device pixels from the level origin.
 */
export function drawLevelPicture(
  context: Context2D,
  level: Level,
  tileImages: TileImageCache,
  region: Region,
  density: number,
  isDark: boolean,
): void {
  const overhang = computeTileOverhang(level.art)
  function drawLayer(layer: ArtLayer): void {
    context.save()
    const view = applyParallax(context, level, getLayerParallax(layer), { region, density }, region)
    drawArtLayer(context, level, tileImages, layer, view.region, view.density, overhang)
    context.restore()
  }
  const layers = level.art.layers.filter(({ visible }) => visible)
  context.save()
  clipToRegion(context, region, density)
  context.save()
  context.scale(density, density)
  drawBackdrop(context, level, region, isDark, { includesScenery: false })
  context.restore()
  layers.filter(({ front }) => !front).forEach(drawLayer)
  if (level.views.collision.visible) {
    context.globalAlpha = level.views.collision.opacity
    drawCells(context, { ...getCollisionGrid(level), shapes: level.shapes }, region, density, isDark)
  }
  layers.filter(({ front }) => front).forEach(drawLayer)
  context.restore()
}
