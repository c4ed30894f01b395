import type { AutoTileSlot } from './auto-tile-slots'
import type { EntityKind } from './entities'

/**
 * A tile value is 0 for none, or its tileset's `firstTile` plus its index, combined with these flip bits as in Tiled.
 */
export const FLIP_X = 0x80000000
export const FLIP_Y = 0x40000000
/** Swaps x and y. It is applied before the other two flips. */
export const FLIP_DIAGONAL = 0x20000000
export const TILE_ID_MASK = 0x0fffffff

/** A rectangle of an image, in its pixels. Image paths are relative to the level's own file, with forward slashes. */
export interface TileImageRect {
  image: string
  x: number
  y: number
  width: number
  height: number
}

export interface AnimationFrame {
  /** An index within the tileset. */
  tile: number
  /** In milliseconds, and positive. */
  duration: number
}

/** A ready-made auto-tiling rule. Its tiles are numbered as if the tileset's `firstTile` were 1. */
export interface TilesetTerrain {
  name: string
  tiles: AutoTileSlot[]
}

interface TilesetBase {
  name: string
  firstTile: number
  /** The drawing offset of each tile, in art pixels. */
  offset?: { x: number; y: number }
  /** A colour that is drawn as transparent, as `#rrggbb`. */
  transparent?: string
  /** By index within the tileset: the frames that are drawn in place of that tile, in a loop. */
  animations?: Record<number, AnimationFrame[]>
  terrains?: TilesetTerrain[]
}

export interface SheetTileset extends TilesetBase {
  kind: 'sheet'
  image: string
  tileWidth: number
  tileHeight: number
  margin: number
  spacing: number
  columns: number
  tileCount: number
}

export interface CollectionTileset extends TilesetBase {
  kind: 'collection'
  /** By index within the tileset. Indices may have gaps. */
  pictures: Record<number, TileImageRect>
}

export type Tileset = SheetTileset | CollectionTileset

export interface LayerView {
  visible: boolean
  locked: boolean
  opacity: number
}

/** See `getParallaxOffset`. */
export interface Parallax {
  /** The scroll factors: 1 moves with the level, and 0 stays fixed in the view. */
  x: number
  y: number
  /** In art pixels: the centre of the view for which the layer is not displaced. */
  originX: number
  originY: number
  /** Scales the layer about the origin. */
  scale?: number
}

interface ArtLayerBase extends LayerView {
  name: string
  /** Whether it is drawn in front of the collision layer and the player. */
  front: boolean
  /** Multiplies the layer's colours, as `#rrggbb`. */
  tint?: string
  parallax?: Parallax
}

/** A grid of tiles. Lengths are in art pixels. A tile image larger than the tile size extends up and to the right. */
export interface TileLayer extends ArtLayerBase {
  kind: 'tiles'
  tileWidth: number
  tileHeight: number
  /** Multiplies the size of each tile's image. */
  tileScale?: { x: number; y: number }
  offsetX: number
  offsetY: number
  columns: number
  rows: number
  tiles: Uint32Array
  /** The auto-tiling rule for cells of kind `cell`. `auto-tile-slots.ts` defines the indices of `tiles`. */
  auto?: { cell: string; tiles: AutoTileSlot[] }
  /** The `tiles` of the last `auto` rule, kept while auto-tiling is disabled. */
  inactiveAutoTiles?: AutoTileSlot[]
}

export const SPRITE_POSES = ['stand', 'run', 'rise', 'fall', 'slide', 'climb', 'swim', 'dash', 'dead'] as const
export type SpritePose = (typeof SPRITE_POSES)[number]

/** The entities or shapes whose built-in look a sprite replaces. See `sprite-owners.ts`. */
export interface SpriteOwner {
  kind: EntityKind | 'shape'
  /**
   * In cells from the sprite's corner: the cell of each entity, the top-left corner of each shape, or the player's feet.
   * The sprite moves and disappears with the first.
   */
  anchors: { x: number; y: number }[]
}

/** A tile scaled to a box in art pixels, then rotated clockwise by `rotation` degrees about its top-left corner. */
export interface Sprite {
  tile: number
  x: number
  y: number
  width: number
  height: number
  rotation?: number
  opacity?: number
  /** Multiplies the sprite's colours, as `#rrggbb`. */
  tint?: string
  attachedTo?: SpriteOwner
  /** Of the player: the tiles that replace `tile` in play. */
  poseTiles?: Partial<Record<SpritePose, number>>
}

/** Art that is not on a grid: tile objects, background images and stacked tiles. */
export interface SpriteLayer extends ArtLayerBase {
  kind: 'sprites'
  sprites: Sprite[]
}

export type ArtLayer = TileLayer | SpriteLayer

export interface Art {
  /** The size of a collision cell in art pixels. It does not affect the physics. */
  pixelsPerCell: number
  background: string | null
  tilesets: Tileset[]
  /** Back to front. */
  layers: ArtLayer[]
}

const UNIT_SCALE = { x: 1, y: 1 }

export const getTileScale = (layer: ArtLayer): { x: number; y: number } =>
  (layer.kind === 'tiles' && layer.tileScale) || UNIT_SCALE

export function findTileset(tilesets: readonly Tileset[], id: number): Tileset | undefined {
  let tileset: Tileset | undefined
  for (const candidate of tilesets)
    if (candidate.firstTile <= id && candidate.firstTile > (tileset?.firstTile ?? 0)) tileset = candidate
  return tileset
}

/** Returns the tileset and the image rectangle of `tile`, or null if no tileset contains it. */
export function findTileImage(
  tilesets: readonly Tileset[],
  tile: number,
): { tileset: Tileset; picture: TileImageRect } | null {
  const id = tile & TILE_ID_MASK
  const tileset = findTileset(tilesets, id)
  if (!tileset) return null
  const index = id - tileset.firstTile
  if (tileset.kind === 'collection')
    return tileset.pictures[index] ? { tileset, picture: tileset.pictures[index] } : null
  if (index >= tileset.tileCount) return null
  const { image, margin, spacing, columns, tileWidth: width, tileHeight: height } = tileset
  const x = margin + (index % columns) * (width + spacing)
  const y = margin + Math.floor(index / columns) * (height + spacing)
  return { tileset, picture: { image, x, y, width, height } }
}

/** The number of whole tiles along one side of a sheet. */
export function countSheetTiles(imageLength: number, tileLength: number, margin: number, spacing: number): number {
  return Math.max(Math.floor((imageLength - margin + spacing) / (tileLength + spacing)), 0)
}

/** The total of columns × rows over the tile layers. */
export const countTileSlots = (
  layers: readonly ({ kind: 'sprites' } | Pick<TileLayer, 'kind' | 'columns' | 'rows'>)[],
): number => layers.reduce((sum, layer) => sum + (layer.kind === 'tiles' ? layer.columns * layer.rows : 0), 0)
