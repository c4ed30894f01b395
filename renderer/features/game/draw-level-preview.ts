import { getBoundsRegion, intersectRegions, roundRegionOutward } from '@shared/level/geometry'
import type { Level } from '@shared/level/level'
import { findPlayerSprites } from '@shared/level/sprite-owners'
import { clamp } from '@shared/numbers'
import type { PlaytestBody } from '@shared/playtest/body'
import { drawLevelPicture, drawMarkers } from '@renderer/canvas/art/level-picture'
import { drawOwnedSprites } from '@renderer/canvas/art/owned-sprites'
import { TileImageCache } from '@renderer/canvas/art/tile-images'
import { drawBackdrop } from '@renderer/canvas/sprites/backdrop'
import { drawCharacter } from '@renderer/features/playtest/painters/character'

const VISIBLE_ROW_COUNT = 12
/** The height of the player's feet, as a share of the picture from its top. */
const FEET_POSITION = 0.7

/** Centres a `viewLength` that exceeds `levelLength`. Otherwise it keeps the view inside the level. */
const clampViewStart = (start: number, viewLength: number, levelLength: number) =>
  viewLength > levelLength ? (levelLength - viewLength) / 2 : clamp(start, 0, levelLength - viewLength)

function omitPlayerSprites(level: Level): Level {
  const layers = level.art.layers.map((layer) =>
    layer.kind === 'sprites'
      ? { ...layer, sprites: layer.sprites.filter(({ attachedTo }) => attachedTo?.kind !== 'start') }
      : layer,
  )
  return { ...level, art: { ...level.art, layers } }
}

/** Fills the canvas with the part of `level` around the standing `body`, in the level's own art. */
export function drawLevelPreview(
  context: CanvasRenderingContext2D,
  level: Level,
  body: PlaytestBody | null,
  isDark: boolean,
): void {
  const { canvas } = context
  const density = Math.max(1, Math.round(canvas.height / VISIBLE_ROW_COUNT))
  const [width, height] = [canvas.width / density, canvas.height / density]
  const focus = body?.feet ?? { x: 0, y: level.height }
  const x = clampViewStart(focus.x - width / 3, width, level.width)
  const y = Math.min(focus.y - height * FEET_POSITION, level.height - height)
  const view = roundRegionOutward({ x, y, width, height })
  const region = intersectRegions(view, getBoundsRegion(level))
  if (!region) return
  context.translate(Math.round(-x * density), Math.round(-y * density))

  // `view` may extend beyond the level, where `drawLevelPicture` draws no backdrop.
  context.save()
  context.scale(density, density)
  drawBackdrop(context, level, view, isDark, { includesScenery: false })
  context.restore()
  const { art } = level
  const tileImages = new TileImageCache(art.tilesets)
  drawLevelPicture(context, body ? omitPlayerSprites(level) : level, tileImages, region, density, isDark)
  drawMarkers(context, level, region, density, isDark, ['goal', 'coin'])
  if (!body) return
  const sprites = findPlayerSprites(art)
  if (sprites) return drawOwnedSprites(context, { art, tileImages, density }, sprites, { position: body.feet })
  context.scale(density, density)
  drawCharacter(context, body, body.feet, { pose: 'stand', seconds: 0, squash: 0, isGhost: false })
}
