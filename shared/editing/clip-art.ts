import { sortByKey } from '../formats/foothold/native-file'
import { TILE_ID_MASK, findTileset, type Art, type ArtLayer, type TileLayer, type Tileset } from '../level/art'
import { getBoundsRegion, getRowSpans, type Size } from '../level/geometry'
import { containsPoint, type Level, type Region } from '../level/level'
import {
  addLayer,
  updateLayer,
  extendLayerToLevel,
  isEditable,
  getNextFirstTile,
  getLayerEditError,
  createTileRemapper,
  setArt,
} from './art'
import { flipTiles, readBlock, getLayerBlock, type Axis } from './block'
import type { LevelDocument } from './document'
import { getTileGrid, toGridCoordinates, type LayerGrid } from './grid'
import { paintBlock } from './paint-block'

/** The tile layers of a clip, relative to its top-left corner, and the tilesets that they use. */
export interface ClipArt extends Art {
  layers: TileLayer[]
  /** Visible sprite or auto-tiled layers that have content in the copied region. They are not copied. */
  skippedLayers?: { name: string; auto: boolean }[]
}

export const EMPTY_CLIP_ART: ClipArt = { pixelsPerCell: 16, background: null, tilesets: [], layers: [] }

/** The tile layers without an auto-tiling rule. The others are recomputed from the cells. */
const listManualLayers = ({ art }: Level): TileLayer[] =>
  art.layers.flatMap((layer) => (layer.kind === 'tiles' && !layer.auto ? [layer] : []))

export const hasTiles = ({ tiles }: TileLayer): boolean => tiles.some(Boolean)

function listSkippedLayers(level: Level, region: Region): ClipArt['skippedLayers'] {
  const { layers, pixelsPerCell } = level.art
  const isDrawnInRegion = (layer: ArtLayer) => {
    if (layer.kind === 'sprites')
      return layer.sprites.some(({ x, y }) => containsPoint(region, x / pixelsPerCell, y / pixelsPerCell))
    const grid = getTileGrid(level, layer)
    return layer.auto && readBlock(grid, toGridCoordinates(grid, region)).values.some(Boolean)
  }
  return layers
    .filter((layer) => layer.visible && isDrawnInRegion(layer))
    .map(({ name, kind }) => ({ name, auto: kind === 'tiles' }))
}

export function copyArt(level: Level, region: Region): ClipArt {
  const layers = listManualLayers(level)
    .filter(isEditable)
    .map((layer) => {
      const grid = getTileGrid(level, layer)
      const { width, height, values } = readBlock(grid, toGridCoordinates(grid, region))
      return { ...layer, offsetX: 0, offsetY: 0, columns: width, rows: height, tiles: new Uint32Array(values) }
    })
  const { tilesets, pixelsPerCell } = level.art
  const ids = layers.flatMap(({ tiles }) => [...new Set(tiles)].map((tile) => tile & TILE_ID_MASK))
  const usedTilesets = new Set(ids.map((id) => findTileset(tilesets, id)))
  return {
    pixelsPerCell,
    background: null,
    tilesets: tilesets.filter((tileset) => usedTilesets.has(tileset)),
    layers,
    skippedLayers: listSkippedLayers(level, region),
  }
}

export function clearArt(document: LevelDocument, region: Region): void {
  for (const layer of listManualLayers(document.level).filter(isEditable)) {
    const grid = getTileGrid(document.level, layer)
    document.paintGrid(grid, getRowSpans(toGridCoordinates(grid, region)), 0, 'Delete')
  }
}

export const flipArt = (art: ClipArt, axis: Axis): ClipArt => ({
  ...art,
  layers: art.layers.map((layer) => ({
    ...layer,
    tiles: new Uint32Array(flipTiles(getLayerBlock(layer), axis).values),
  })),
})

const isMatchingLayer = (a: TileLayer, b: TileLayer) =>
  a.name === b.name && a.tileWidth === b.tileWidth && a.tileHeight === b.tileHeight

/** The layer of `level` with the name and tile size of `layer`. Several matches are paired in order. */
function findTargetLayer(level: Level, art: ClipArt, layer: TileLayer): TileLayer | undefined {
  const matchingLayers = listManualLayers(level).filter((other) => isMatchingLayer(other, layer))
  const editableFirst = [...matchingLayers.filter(isEditable), ...matchingLayers.filter((other) => !isEditable(other))]
  const matchIndex = art.layers.filter((other) => isMatchingLayer(other, layer)).indexOf(layer)
  return editableFirst[matchIndex]
}

const isScaleCompatible = ({ art }: Level, { pixelsPerCell }: ClipArt) =>
  art.pixelsPerCell === pixelsPerCell || art.layers.length === 0

function listTilePasteErrors(level: Level, art: ClipArt): string[] {
  const layers = art.layers.filter(hasTiles)
  if (layers.length && !isScaleCompatible(level, art))
    return [`The tiles have ${art.pixelsPerCell} pixels of art to a cell, and this level ${level.art.pixelsPerCell}.`]
  return layers.flatMap((layer) => getLayerEditError(findTargetLayer(level, art, layer)) ?? [])
}

/** Returns one message for each layer of `art` that cannot be pasted into `level`. */
export function listArtPasteErrors(level: Level, art: ClipArt): string[] {
  const hasAutoTiledLayer = level.art.layers.some((layer) => layer.kind === 'tiles' && layer.auto)
  const skippedLayerErrors = (art.skippedLayers ?? [])
    .filter(({ auto }) => !(auto && hasAutoTiledLayer))
    .map(
      ({ name, auto }) => `The layer “${name}” ${auto ? 'is auto-tiled, and none is here' : 'holds loose pictures'}.`,
    )
  return [...listTilePasteErrors(level, art), ...skippedLayerErrors]
}

const getTilesetKey = (tileset: Tileset) =>
  JSON.stringify(sortByKey({ ...tileset, name: '', firstTile: 0, animations: null, terrains: null }))

/** Adds the clip's tilesets that the level lacks, and returns a function from the clip's tiles to the level's. */
function importTilesets(document: LevelDocument, { tilesets }: ClipArt): (tile: number) => number {
  const idOffsets = new Map<Tileset | undefined, number>()
  for (const tileset of tilesets) {
    const levelTilesets = document.level.art.tilesets
    const matchingFirstTiles = levelTilesets
      .filter((other) => getTilesetKey(other) === getTilesetKey(tileset))
      .map(({ firstTile }) => firstTile)
    const firstTile =
      matchingFirstTiles.find((first) => first === tileset.firstTile) ??
      matchingFirstTiles.at(0) ??
      getNextFirstTile(levelTilesets)
    if (!matchingFirstTiles.length)
      setArt(document, { tilesets: [...levelTilesets, { ...tileset, firstTile }] }, 'Paste')
    idOffsets.set(tileset, firstTile - tileset.firstTile)
  }
  return createTileRemapper((id) => id + (idOffsets.get(findTileset(tilesets, id)) ?? 0))
}

/**
 * The destination in `grid` coordinates. A block of tiles larger than a cell is shifted back to stay inside the level.
 */
function getPasteRegion(level: Level, grid: LayerGrid, region: Region, { width, height }: Size): Region {
  const [touchedRegion, levelRegion] = [region, getBoundsRegion(level)].map((cells) => toGridCoordinates(grid, cells))
  const getStart = (axis: Axis, extent: keyof Size, length: number) =>
    region[axis] + region[extent] > level[extent]
      ? touchedRegion[axis]
      : Math.min(touchedRegion[axis], levelRegion[axis] + Math.max(levelRegion[extent] - length, 0))
  return { x: getStart('x', 'width', width), y: getStart('y', 'height', height), width, height }
}

/** Pastes `art` at `region`, and adds any layers and tilesets that it needs. */
export function pasteArt(document: LevelDocument, art: ClipArt, region: Region, isOpaque: boolean): void {
  const { level } = document
  if (!isScaleCompatible(level, art)) return
  if (art.layers.some(hasTiles) && !level.art.layers.length)
    setArt(document, { pixelsPerCell: art.pixelsPerCell }, 'Paste')
  const remapTile = importTilesets(document, art)
  for (const layer of art.layers) {
    const { name, front, opacity, tint, parallax, tileScale, tileWidth, tileHeight } = layer
    while (!findTargetLayer(level, art, layer) && hasTiles(layer)) {
      const layerIndex = addLayer(document, tileWidth, tileHeight)
      updateLayer(document, layerIndex, { name, front, opacity, tint, parallax, tileScale }, 'Paste')
    }
    const target = findTargetLayer(level, art, layer)
    if (!target || !isEditable(target)) continue
    const grid = getTileGrid(level, hasTiles(layer) ? extendLayerToLevel(document, target) : target)
    const block = { ...getLayerBlock(layer), values: layer.tiles.map(remapTile) }
    const pasteRegion = getPasteRegion(level, grid, region, block)
    paintBlock(document, grid, getRowSpans(pasteRegion), block, pasteRegion, isOpaque)
  }
}
