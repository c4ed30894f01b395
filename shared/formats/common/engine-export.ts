import { InputError } from '../../errors'
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE_ID_MASK, type Sprite } from '../../level/art'
import { Cell, CELL_KINDS } from '../../level/cells'
import { SIDES, type Level, type Point } from '../../level/level'
import { getShapeBounds, type Shape } from '../../level/shapes'
import { LIMITS } from '../../limits'
import { capitaliseFirstLetter } from '../../text-format'
import { renderLevelImage } from './picture'
import { encodePng } from './encode-png'
import type { OutputFile } from './writer'
import { getSettingValues } from '../../mechanics/settings'

// Helpers shared by the Tiled and Godot writers.

/** Tiles of the collision sheet. A cell's tile index is its value minus 1. */
export const COLLISION_TILES = CELL_KINDS.slice(Cell.empty + 1)

export const getCollisionSheetName = (stem: string): string => `${stem}.collision.png`

/** Creates the collision layer's tileset image: one row of flat-coloured tiles, each `tileSize` pixels square. */
export function createCollisionSheet(stem: string, tileSize: number): OutputFile {
  const width = COLLISION_TILES.length
  if (tileSize * width > LIMITS.imageSide) throw new InputError(`cells of ${tileSize} pixels are too large to export`)
  const cells = Uint8Array.from(COLLISION_TILES, ({ id }) => Cell[id])
  const image = renderLevelImage({ width, height: 1, cells, entities: [] }, tileSize, '#00000000')
  return { name: getCollisionSheetName(stem), content: encodePng(image) }
}

/**
 * Returns the level fields that are exported as custom properties. `cellSize: 0` means that the profile sets the scale.
 */
export function getLevelProperties(level: Level): Record<string, string | number> {
  const edges = SIDES.map((side) => [`edge${capitaliseFirstLetter(side)}`, level.edges[side]])
  return {
    ...(level.name && { name: level.name }),
    ...(level.profile && { profile: level.profile }),
    cellSize: level.cellSize ?? 0,
    ...(level.cellsPerTile && { cellsPerTile: level.cellsPerTile }),
    ...Object.fromEntries(edges),
    ...getSettingValues(level),
  }
}

/** The centre of the shape's bounds, in cells. It is the origin of an exported shape's path. */
export function getShapeCentre(shape: Shape): Point {
  const { x, y, width, height } = getShapeBounds(shape)
  return { x: x + width / 2, y: y + height / 2 }
}

/** Converts an offset from a sprite's unrotated top-left corner to map coordinates. */
export function transformSpritePoint(
  { x, y, rotation = 0 }: Sprite,
  offsetX: number,
  offsetY: number,
): { x: number; y: number } {
  const [sin, cos] = [Math.sin, Math.cos].map((trigFunction) => trigFunction((rotation * Math.PI) / 180))
  const roundCoordinate = (value: number) => Math.round(value * 1e6) / 1e6
  return {
    x: roundCoordinate(x + offsetX * cos - offsetY * sin),
    y: roundCoordinate(y + offsetX * sin + offsetY * cos),
  }
}

/** Replaces a diagonal flip with an equivalent 90° rotation: neither Tiled nor Godot flips a sprite diagonally. */
export function replaceDiagonalFlip(sprite: Sprite): Sprite {
  const { tile, width, height, rotation = 0 } = sprite
  if (!(tile & FLIP_DIAGONAL)) return sprite
  return {
    ...sprite,
    ...transformSpritePoint(sprite, width, 0),
    tile: (tile & TILE_ID_MASK) + (tile & FLIP_Y ? FLIP_X : 0) + (tile & FLIP_X ? 0 : FLIP_Y),
    width: height,
    height: width,
    rotation: rotation + 90,
  }
}
