import { getCollisionGrid } from '@shared/editing/grid'
import { renderLevelImage } from '@shared/formats/common/picture'
import type { ComposedWorld } from '@shared/formats/world/compose-world'
import { getBoundsRegion, roundRegionOutward } from '@shared/level/geometry'
import { findShapesInRegion } from '@shared/level/shape-index'
import { isStaticShape } from '@shared/level/shapes'
import { drawLevelPicture, hasVisibleArt, MAX_PICTURE_CELLS } from '@renderer/canvas/art/level-picture'
import { TileImageCache } from '@renderer/canvas/art/tile-images'
import { createOffscreenContext } from '@renderer/canvas/draw'
import { drawCells } from '@renderer/canvas/sprites/cells'
import { getPalette } from '@renderer/canvas/sprites/palette'
import { drawShape } from '@renderer/canvas/sprites/shapes'

/** For all rooms together. */
const MAX_PIXEL_COUNT = 8_000_000
/** In pixels per cell. Below `minSprites`, the cells are flat colours. */
const DENSITY = { minSprites: 6, max: 24 }
const MAX_PICTURE_SIDE = 8192
/** For all rooms together. */
const MAX_ART_CELLS = 2 * MAX_PICTURE_CELLS

/** Renders the room at `roomIndex` of `world`: its art, or else its collision cells, and its shapes. */
export function renderRoomPicture(
  { level, rooms, roomLevels }: ComposedWorld,
  roomIndex: number,
  isDark: boolean,
): OffscreenCanvas {
  const totalCellCount = rooms.reduce((sum, room) => sum + room.region.width * room.region.height, 0)
  const region = roundRegionOutward(rooms[roomIndex].region)
  const { width, height } = region
  const { shapes } = level
  const { skyTop, skyBottom } = getPalette(isDark)
  const maxDensity = Math.min(Math.sqrt(MAX_PIXEL_COUNT / totalCellCount), MAX_PICTURE_SIDE / Math.max(width, height))
  const density = maxDensity < 1 ? maxDensity : Math.min(Math.floor(maxDensity), DENSITY.max)
  if (density < DENSITY.minSprites) {
    const image = renderLevelImage(level, density, skyBottom, region)
    const context = createOffscreenContext(image.width, image.height)
    context.putImageData(new ImageData(image.data, image.width, image.height), 0, 0)
    return context.canvas
  }
  const context = createOffscreenContext(width * density, height * density)
  const sky = context.createLinearGradient(0, 0, 0, height * density)
  sky.addColorStop(0, skyTop)
  sky.addColorStop(1, skyBottom)
  context.fillStyle = sky
  context.fillRect(0, 0, width * density, height * density)
  context.translate(-region.x * density, -region.y * density)
  const artLevel = roomLevels?.[roomIndex] ?? level
  if (hasVisibleArt(artLevel) && totalCellCount <= MAX_ART_CELLS) {
    const artRegion = roomLevels ? getBoundsRegion(artLevel) : region
    const tileImages = new TileImageCache(artLevel.art.tilesets, rooms[roomIndex].path)
    context.save()
    context.translate((region.x - artRegion.x) * density, (region.y - artRegion.y) * density)
    drawLevelPicture(context, artLevel, tileImages, artRegion, density, isDark)
    context.restore()
  } else drawCells(context, { ...getCollisionGrid(level), shapes }, region, density, isDark)
  context.scale(density, density)
  for (const shape of findShapesInRegion(shapes, region).filter((candidate) => !isStaticShape(candidate))) {
    context.globalAlpha = shape.switch?.presentWhen === 'on' ? 0.45 : 1
    drawShape(context, shape, density, isDark)
  }
  return context.canvas
}
