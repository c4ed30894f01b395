import { getBoundsRegion, expandRegion, intersectRegions } from '@shared/level/geometry'
import { readBlock } from '@shared/editing/block'
import { getTileGrid, toCellCoordinates, toGridCoordinates } from '@shared/editing/grid'
import {
  FLIP_DIAGONAL,
  findTileImage,
  getTileScale,
  TILE_ID_MASK,
  type Art,
  type ArtLayer,
  type Sprite,
  type SpriteLayer,
  type TileLayer,
} from '@shared/level/art'
import type { Region } from '@shared/level/level'
import { getFrameAt } from '@shared/level/tile-animation'
import type { AnimationTracker } from './animation-tracker'
import type { Context2D } from '../sprites/primitives'
import { drawTile, TileImageCache } from './tile-images'

type ArtOwner = { art: Art }

/** The distinct tiles of `layer`, or only those in `region` (in cells). */
function listUsedTiles(art: Art, layer: TileLayer, region?: Region): Set<number> {
  const grid = getTileGrid({ art }, layer)
  const { values } = region ? readBlock(grid, toGridCoordinates(grid, region)) : grid
  const tiles = new Set<number>()
  for (let index = 0; index < values.length; index++)
    if (values[index] && values[index] !== values[index - 1]) tiles.add(values[index])
  return tiles
}

/**
 * Maximum distance, in cells, by which a tile's image extends beyond its grid position. A collection may hold whole
 * backdrops, so only those of its pictures count that a tile layer has, in `region` if that is given.
 */
export function computeTileOverhang(art: Art, region?: Region): number {
  const { tilesets, layers, pixelsPerCell } = art
  const sheets = tilesets.filter((tileset) => tileset.kind === 'sheet')
  let maxOverhangPixels = 0
  for (const layer of layers) {
    if (layer.kind !== 'tiles') continue
    const usedTiles = sheets.length < tilesets.length ? listUsedTiles(art, layer, region) : []
    for (const tile of [...sheets.map(({ firstTile }) => firstTile), ...usedTiles]) {
      const { tileset, picture } = findTileImage(tilesets, tile) ?? {}
      if (!tileset || !picture) continue
      const sideLength =
        Math.max(picture.width, picture.height) * Math.max(getTileScale(layer).x, getTileScale(layer).y)
      const excessPixels = Math.max(sideLength - Math.min(layer.tileWidth, layer.tileHeight), 0)
      const offsetPixels = Math.max(Math.abs(tileset.offset?.x ?? 0), Math.abs(tileset.offset?.y ?? 0))
      maxOverhangPixels = Math.max(maxOverhangPixels, excessPixels + offsetPixels)
    }
  }
  return Math.ceil(maxOverhangPixels / pixelsPerCell)
}

/** `zoom` is device pixels per art pixel. Edges are rounded to whole pixels to avoid seams between tiles. */
export function drawLayerTile(
  context: Context2D,
  tileImages: TileImageCache,
  layer: TileLayer,
  tile: number,
  column: number,
  row: number,
  zoom: number,
): void {
  const tileImage = tileImages.getImage(tile)
  if (!tileImage) return
  const isTransposed = tile & FLIP_DIAGONAL
  const tileScale = getTileScale(layer)
  const tileWidth = tileScale.x * (isTransposed ? tileImage.height : tileImage.width) || layer.tileWidth
  const tileHeight = tileScale.y * (isTransposed ? tileImage.width : tileImage.height) || layer.tileHeight
  const left = layer.offsetX + column * layer.tileWidth + (tileImage.tileset?.offset?.x ?? 0)
  const bottom = layer.offsetY + (row + 1) * layer.tileHeight + (tileImage.tileset?.offset?.y ?? 0)
  const [x, y] = [Math.round(left * zoom), Math.round((bottom - tileHeight) * zoom)]
  const width = Math.round((left + tileWidth) * zoom) - x
  drawTile(context, tileImage, tile, { x, y, width, height: Math.round(bottom * zoom) - y })
}

/** What one call of `drawArtLayer` draws with. */
interface LayerDrawing {
  context: Context2D
  level: ArtOwner
  tileImages: TileImageCache
  /** In cells. */
  region: Region
  /** Device pixels per art pixel. */
  zoom: number
  tracker?: AnimationTracker
}

/** Returns the frame to draw for `tile`, with its flips. `getBounds` gives the cells that an animated tile covers. */
function resolveFrame({ tileImages, tracker }: LayerDrawing, tile: number, getBounds: () => Region): number {
  const frames = tileImages.getAnimation(tile)
  if (!frames) return tile
  const frame = getFrameAt(frames, tracker?.time ?? 0)
  tracker?.recordTile(getBounds(), frame.endTime)
  return ((tile & ~TILE_ID_MASK) | frame.tile) >>> 0
}

function drawTiles(drawing: LayerDrawing, layer: TileLayer, overhang: number): void {
  const { context, level, tileImages, region, zoom } = drawing
  const grid = getTileGrid(level, layer)
  const gridRegion = intersectRegions(toGridCoordinates(grid, expandRegion(region, overhang)), getBoundsRegion(grid))
  if (!gridRegion) return
  for (let row = gridRegion.y; row < gridRegion.y + gridRegion.height; row++)
    for (let column = gridRegion.x; column < gridRegion.x + gridRegion.width; column++) {
      const tile = layer.tiles[row * layer.columns + column]
      if (!tile) continue
      const getBounds = () =>
        expandRegion(toCellCoordinates(grid, { x: column, y: row, width: 1, height: 1 }), overhang)
      drawLayerTile(context, tileImages, layer, resolveFrame(drawing, tile, getBounds), column, row, zoom)
    }
}

/** A region in cells that contains `sprite` at any rotation. */
export function getSpriteBounds({ x, y, width, height, rotation }: Sprite, pixelsPerCell: number): Region {
  const margin = rotation ? width + height : 0
  return {
    x: (x - margin) / pixelsPerCell,
    y: (y - margin) / pixelsPerCell,
    width: (width + 2 * margin) / pixelsPerCell,
    height: (height + 2 * margin) / pixelsPerCell,
  }
}

function drawSprites(drawing: LayerDrawing, layer: SpriteLayer): void {
  const { context, level, tileImages, region, zoom } = drawing
  for (const sprite of layer.sprites) {
    const bounds = getSpriteBounds(sprite, level.art.pixelsPerCell)
    if (!intersectRegions(bounds, region)) continue
    const { x, y, width, height, rotation, opacity = 1 } = sprite
    const tile = resolveFrame(drawing, sprite.tile, () => bounds)
    const tileImage = tileImages.getTintedCache(sprite.tint).getImage(tile)
    if (!tileImage) continue
    const [cornerX, cornerY] = [Math.round(x * zoom), Math.round(y * zoom)]
    const size = { width: Math.round((x + width) * zoom) - cornerX, height: Math.round((y + height) * zoom) - cornerY }
    context.save()
    context.globalAlpha *= opacity
    context.translate(cornerX, cornerY)
    if (rotation) context.rotate((rotation * Math.PI) / 180)
    context.imageSmoothingEnabled = size.width < tileImage.width
    drawTile(context, tileImage, tile, { x: 0, y: 0, ...size })
    context.restore()
  }
}

/**
 * Draws the part of `layer` that overlaps `region` (in cells), without parallax. `context` uses device pixels from the
 * level origin. Without a `tracker`, each animated tile shows its first frame.
 */
export function drawArtLayer(
  context: Context2D,
  level: ArtOwner,
  tileImages: TileImageCache,
  layer: ArtLayer,
  region: Region,
  density: number,
  overhang: number,
  tracker?: AnimationTracker,
): void {
  const zoom = density / level.art.pixelsPerCell
  const drawing = { context, level, tileImages: tileImages.getTintedCache(layer.tint), region, zoom, tracker }
  context.globalAlpha = layer.opacity
  // Disable smoothing when upscaling pixel art.
  context.imageSmoothingEnabled = zoom * getTileScale(layer).x < 1
  if (layer.kind === 'tiles') drawTiles(drawing, layer, overhang)
  else drawSprites(drawing, layer)
  context.globalAlpha = 1
}

/** Draws the art layers of `clip`, in the same units as `drawArtLayer`. */
export function drawClipArt(context: Context2D, clip: ArtOwner, region: Region, density: number, opacity = 1): void {
  const tileImages = new TileImageCache(clip.art.tilesets)
  for (const layer of clip.art.layers)
    drawArtLayer(context, clip, tileImages, { ...layer, opacity }, region, density, 0)
}
