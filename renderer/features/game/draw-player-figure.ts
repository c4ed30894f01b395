import { measureFeel } from '@shared/feel/measure'
import { parseTextLevel } from '@shared/formats/text/text-level'
import { createWorld } from '@shared/mechanics'
import type { Art } from '@shared/level/art'
import { findPlayerSprites } from '@shared/level/sprite-owners'
import { getProfileScale, type Profile } from '@shared/physics/profile'
import { Simulation } from '@shared/physics/simulation'
import { spawnBodyNear, type PlaytestBody } from '@shared/playtest/body'
import type { JumpMeasurement } from '@shared/feel/jumps'
import { drawOwnedSprites } from '@renderer/canvas/art/owned-sprites'
import { TileImageCache } from '@renderer/canvas/art/tile-images'
import { fillBox, fillEllipse } from '@renderer/canvas/sprites/primitives'
import { drawCharacter } from '@renderer/features/playtest/painters/character'

/** In CSS pixels. */
const FLOOR_HEIGHT = 18
const MARGIN = 20
const MAX_TILE_PIXELS = 44
const ARC_DOT_COUNT = 28
const FIGURE_COLOURS = {
  light: { grid: '#1b23400f', floor: '#7c89a3', arc: '#4a5be0' },
  dark: { grid: '#ffffff0d', floor: '#56627d', arc: '#8b9bff' },
}
/** Large enough for the largest body. */
const EMPTY_ROW = `${'.'.repeat(41)}\n`
const OPEN_LEVEL_TEXT = `${EMPTY_ROW.repeat(34)}${'.'.repeat(20)}P\n${'#'.repeat(41)}`

export interface PlayerFigure {
  body: PlaytestBody | null
  jump: JumpMeasurement
  /** In the game's pixels. */
  tileSize: number
}

export function createPlayerFigure(profile: Profile): PlayerFigure {
  const world = createWorld(parseTextLevel(OPEN_LEVEL_TEXT))
  const body = spawnBodyNear(new Simulation(world, profile), world.start!)
  return { body, jump: measureFeel(profile).jumps.running, tileSize: getProfileScale(profile).tile }
}

/** Draws the player on a floor of the game's tiles, with its running jump. `art` is that of one of its levels. */
export function drawPlayerFigure(
  context: CanvasRenderingContext2D,
  { body, jump, tileSize }: PlayerFigure,
  art: Art | undefined,
  isDark: boolean,
): void {
  if (!body) return
  const size = { width: context.canvas.clientWidth, height: context.canvas.clientHeight }
  context.scale(devicePixelRatio, devicePixelRatio)
  const colours = FIGURE_COLOURS[isDark ? 'dark' : 'light']
  const floorY = size.height - FLOOR_HEIGHT
  const tilePixels = Math.min(
    MAX_TILE_PIXELS,
    (size.width - 2 * MARGIN) / (jump.distanceTiles + body.width),
    (floorY - MARGIN) / Math.max(jump.apexTiles, body.height),
  )
  const left = (size.width - jump.distanceTiles * tilePixels) / 2
  context.fillStyle = colours.grid
  const gridPixels = Math.max(tilePixels, 4)
  for (let y = floorY; y > 0; y -= gridPixels) context.fillRect(0, Math.round(y), size.width, 1)
  for (let x = (left + gridPixels / 2) % gridPixels; x < size.width; x += gridPixels)
    context.fillRect(Math.round(x), 0, 1, floorY)
  fillBox(context, colours.floor, [0, floorY, size.width, FLOOR_HEIGHT])

  context.translate(left, floorY)
  context.scale(tilePixels, tilePixels)
  const tickStride = Math.ceil(jump.path.length / ARC_DOT_COUNT)
  for (const [tick, { x, y }] of jump.path.entries())
    if (tick % tickStride === 0) fillEllipse(context, colours.arc, x, -y, 1.6 / tilePixels)
  const position = { x: 0, y: 0 }
  const sprites = art && findPlayerSprites(art)
  if (!sprites) return drawCharacter(context, body, position, { pose: 'stand', seconds: 0, squash: 0, isGhost: false })
  const tileDevicePixels = tilePixels * devicePixelRatio
  const density = (tileDevicePixels * art.pixelsPerCell) / tileSize
  context.scale(1 / tileDevicePixels, 1 / tileDevicePixels)
  drawOwnedSprites(context, { art, tileImages: new TileImageCache(art.tilesets), density }, sprites, { position })
}
