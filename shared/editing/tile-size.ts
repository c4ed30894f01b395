import {
  TILE_ID_MASK,
  findTileset,
  type Art,
  type ArtLayer,
  type SheetTileset,
  type TileLayer,
  type Tileset,
} from '../level/art'
import { listVariants } from '../level/auto-tile-slots'
import { mapParallaxOrigin } from '../level/parallax'
import type { Level } from '../level/level'
import { checkLevelSize } from '../limits'

/** In art pixels. */
export type TileSize = Pick<TileLayer, 'tileWidth' | 'tileHeight'>

const isSameSize = (a: TileSize, b: TileSize) => a.tileWidth === b.tileWidth && a.tileHeight === b.tileHeight

const isSheet = (tileset?: Tileset): tileset is SheetTileset => tileset?.kind === 'sheet'

/** An auto-tiled layer counts by its rule, which determines what it draws. */
function listTiles(layer: ArtLayer): Iterable<number> {
  if (layer.kind === 'sprites') return layer.sprites.map(({ tile }) => tile)
  if (!layer.auto?.tiles.some(Boolean)) return layer.tiles
  return layer.auto.tiles.flatMap((slot) => listVariants(slot)).map(({ tile }) => tile)
}

/** The sheet tilesets that `layers` draw at least one tile from. */
export function findUsedSheets(tilesets: readonly Tileset[], layers: readonly ArtLayer[]): SheetTileset[] {
  const tiles = layers.flatMap((layer) => [...new Set(listTiles(layer))])
  return [...new Set(tiles.map((tile) => findTileset(tilesets, tile & TILE_ID_MASK)))].filter(isSheet)
}

/** Converts every length in art pixels, so that each tile and sprite stays on its cells. */
function scaleArt(art: Art, scaleLength: (pixels: number) => number): Art {
  const layers = art.layers.map((unscaledLayer): ArtLayer => {
    const layer = mapParallaxOrigin(unscaledLayer, ({ x, y }) => ({ x: scaleLength(x), y: scaleLength(y) }))
    if (layer.kind === 'tiles') {
      const size = { tileWidth: scaleLength(layer.tileWidth), tileHeight: scaleLength(layer.tileHeight) }
      return { ...layer, ...size, offsetX: scaleLength(layer.offsetX), offsetY: scaleLength(layer.offsetY) }
    }
    const sprites = layer.sprites.map((sprite) => {
      const size = { width: scaleLength(sprite.width), height: scaleLength(sprite.height) }
      return { ...sprite, ...size, x: scaleLength(sprite.x), y: scaleLength(sprite.y) }
    })
    return { ...layer, sprites }
  })
  return { ...art, pixelsPerCell: scaleLength(art.pixelsPerCell), layers }
}

/** Moves the tiles to a grid of `size`. Returns `layer` itself if a tile would overwrite another or lie between rows or columns. */
function regridLayer(layer: TileLayer, { tileWidth, tileHeight }: TileSize): TileLayer {
  const columns = Math.ceil((layer.columns * layer.tileWidth) / tileWidth)
  const rows = Math.ceil((layer.rows * layer.tileHeight) / tileHeight)
  checkLevelSize(columns, rows)
  const regridded = { ...layer, tileWidth, tileHeight, columns, rows, tiles: new Uint32Array(columns * rows) }
  if (layer.auto?.tiles.some(Boolean)) return regridded
  for (const [index, tile] of layer.tiles.entries()) {
    if (!tile) continue
    const column = ((index % layer.columns) * layer.tileWidth) / tileWidth
    const row = (Math.floor(index / layer.columns) * layer.tileHeight) / tileHeight
    if (!Number.isInteger(column) || !Number.isInteger(row)) return layer
    regridded.tiles[row * columns + column] = tile
  }
  return regridded
}

/** Whether `pixelsPerCell` was chosen for tiles of `size`, and no tile of that width is drawn any more. */
function definesScale({ art, cellsPerTile = 1 }: Level, size: TileSize): boolean {
  const { tileWidth } = size
  const coversOneTile = tileWidth === art.pixelsPerCell || tileWidth === art.pixelsPerCell * cellsPerTile
  const isOnlyGrid =
    art.tilesets.length === 1 && art.layers.every((layer) => layer.kind !== 'tiles' || layer.tileWidth === tileWidth)
  const isStillDrawn = findUsedSheets(art.tilesets, art.layers).some((sheet) => sheet.tileWidth === tileWidth)
  return (coversOneTile || isOnlyGrid) && !isStillDrawn
}

/** The level's art, aligned with the collision cells again after tiles of size `next` replaced those of size `previous`. */
export function adaptArtToTileSize(level: Level, previous: TileSize, next: TileSize): Art {
  if (isSameSize(previous, next)) return level.art
  const art = definesScale(level, previous)
    ? scaleArt(level.art, (pixels) => (pixels * next.tileWidth) / previous.tileWidth)
    : level.art
  const cellSizes = [1, level.cellsPerTile ?? 1].map((cellCount) => cellCount * art.pixelsPerCell)
  const validGrids = [
    ...cellSizes.map((side) => ({ tileWidth: side, tileHeight: side })),
    ...art.tilesets.filter(isSheet),
  ]
  const layers = art.layers.map((layer, index) => {
    if (layer.kind !== 'tiles' || validGrids.some((grid) => isSameSize(grid, layer))) return layer
    const isAffected = isSameSize(level.art.layers[index] as TileLayer, previous) || !layer.tiles.some(Boolean)
    return isAffected ? regridLayer(layer, next) : layer
  })
  return { ...art, layers }
}
