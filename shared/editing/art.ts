import { InputError } from '../errors'
import {
  TILE_ID_MASK,
  countSheetTiles,
  type Art,
  type ArtLayer,
  type LayerView,
  type AnimationFrame,
  type SheetTileset,
  type Sprite,
  type TileLayer,
  type Tileset,
} from '../level/art'
import { mapSlotTiles, type AutoTileSlot } from '../level/auto-tile-slots'
import { mapImagePaths } from '../level/image-paths'
import type { Level } from '../level/level'
import { checkLevelSize } from '../limits'
import { clamp } from '../numbers'
import { readBlock, getLayerBlock } from './block'
import type { LevelDocument } from './document'
import { adaptArtToTileSize, findUsedSheets, type TileSize } from './tile-size'
import { getBoundsRegion, getRowSpans, type Size } from '../level/geometry'
import { getTileGrid } from './grid'

export const COLLISION_LOCKED_MESSAGE = 'The collision layer is locked.'

export type SheetLayout = Pick<SheetTileset, 'tileWidth' | 'tileHeight' | 'margin' | 'spacing'>
/** The index of an art layer, or the name of one of the two built-in layers. */
export type LayerId = number | keyof Level['views']

export const isEditable = ({ visible, locked }: LayerView): boolean => visible && !locked

/** Returns the message to show if `layer` is locked or hidden, or else null. */
export const getLayerEditError = (layer?: ArtLayer | null): string | null =>
  layer && !isEditable(layer) ? `The layer “${layer.name}” is ${layer.locked ? 'locked' : 'hidden'}.` : null

export function setArt(document: LevelDocument, changes: Partial<Art>, label: string): void {
  document.setFields({ art: { ...document.level.art, ...changes } }, label)
}

export function updateLayer(document: LevelDocument, index: number, changes: Partial<TileLayer>, label: string): void {
  const layers = document.level.art.layers.map((layer, layerIndex) =>
    layerIndex === index ? ({ ...layer, ...changes } as ArtLayer) : layer,
  )
  document.transact(label, () => {
    setArt(document, { layers }, label)
    if (changes.auto) retileLevel(document)
  })
}

export function setLayerView(document: LevelDocument, id: LayerId, changes: Partial<LayerView>, label: string): void {
  if (typeof id === 'number') return updateLayer(document, id, changes, label)
  const { views } = document.level
  document.setFields({ views: { ...views, [id]: { ...views[id], ...changes } } }, label)
}

/** Makes the collision layer visible, so that an edit to the cells can be seen. */
export function showCollision(document: LevelDocument): void {
  if (!document.level.views.collision.visible) setLayerView(document, 'collision', { visible: true }, 'Show layer')
}

/** Appends an empty tile layer in front of the others, and returns its index. */
export function addLayer(document: LevelDocument, tileWidth: number, tileHeight: number): number {
  const { width, height, art } = document.level
  const columns = Math.ceil((width * art.pixelsPerCell) / tileWidth)
  const rows = Math.ceil((height * art.pixelsPerCell) / tileHeight)
  checkLevelSize(columns, rows)
  let nameNumber = art.layers.length + 1
  while (art.layers.some(({ name }) => name === `Art ${nameNumber}`)) nameNumber++
  const layer: TileLayer = {
    kind: 'tiles',
    name: `Art ${nameNumber}`,
    front: true,
    visible: true,
    locked: false,
    opacity: 1,
    tileWidth,
    tileHeight,
    offsetX: 0,
    offsetY: 0,
    columns,
    rows,
    tiles: new Uint32Array(columns * rows),
  }
  setArt(document, { layers: [...art.layers, layer] }, 'Add layer')
  return art.layers.length
}

/** Pads `layer` with empty rows and columns until it covers `width` × `height` art pixels. */
function extendLayerToCover(layer: TileLayer, width: number, height: number): TileLayer {
  const { tileWidth, tileHeight, offsetX, offsetY } = layer
  const left = Math.max(Math.ceil(offsetX / tileWidth), 0)
  const top = Math.max(Math.ceil(offsetY / tileHeight), 0)
  const columns = left + Math.max(Math.ceil((width - offsetX) / tileWidth), layer.columns)
  const rows = top + Math.max(Math.ceil((height - offsetY) / tileHeight), layer.rows)
  if (columns === layer.columns && rows === layer.rows) return layer
  checkLevelSize(columns, rows)
  const { values } = readBlock(getLayerBlock(layer), { x: -left, y: -top, width: columns, height: rows })
  const offsets = { offsetX: offsetX - left * tileWidth, offsetY: offsetY - top * tileHeight }
  return { ...layer, ...offsets, columns, rows, tiles: new Uint32Array(values) }
}

/** Pads `layer` to cover the whole level, and returns the result. An imported layer may cover only its used tiles. */
export function extendLayerToLevel(document: LevelDocument, layer: TileLayer): TileLayer {
  const { width, height, art } = document.level
  const extendedLayer = extendLayerToCover(layer, width * art.pixelsPerCell, height * art.pixelsPerCell)
  if (extendedLayer !== layer)
    setArt(document, { layers: art.layers.map((other) => (other === layer ? extendedLayer : other)) }, 'Paint')
  return extendedLayer
}

/** Extends each auto-tiled layer to the whole level, and recomputes all of its tiles. */
export function retileLevel(document: LevelDocument): void {
  for (const layer of document.level.art.layers)
    if (layer.kind === 'tiles' && layer.auto) extendLayerToLevel(document, layer)
  document.updateAutoTiles()
}

/** Sets `pixelsPerCell`. Tile layers are extended to cover the level, and are never cropped. */
export function rescaleArt(document: LevelDocument, pixelsPerCell: number): void {
  const { width, height, art } = document.level
  const layers = art.layers.map((layer) =>
    layer.kind === 'tiles' ? extendLayerToCover(layer, width * pixelsPerCell, height * pixelsPerCell) : layer,
  )
  document.transact('Art scale', () => {
    setArt(document, { pixelsPerCell, layers }, 'Art scale')
    document.updateAutoTiles()
  })
}

/** Keeps the art on its cells after tiles of size `next` replaced those of size `previous`. */
function changeTileSize(document: LevelDocument, previous: TileSize, next: TileSize): void {
  const art = adaptArtToTileSize(document.level, previous, next)
  if (art === document.level.art) return
  setArt(document, art, 'Tile size')
  retileLevel(document)
}

/**
 * Sets the auto-tiling rule of the tile layer at `index` to cells of kind `cell`, or disables it if `cell` is null.
 * Without `tiles` it reuses the tiles of the last rule, and falls back to `defaultTiles`.
 */
export function setAutoTiling(
  document: LevelDocument,
  index: number,
  { cell, tiles, defaultTiles }: { cell: string | null; tiles?: AutoTileSlot[]; defaultTiles?: AutoTileSlot[] },
): void {
  const layer = document.level.art.layers[index] as TileLayer
  const lastTiles = [layer.auto?.tiles, layer.inactiveAutoTiles].find((rule) => rule?.some(Boolean))
  if (!cell) return updateLayer(document, index, { auto: undefined, inactiveAutoTiles: lastTiles }, 'Auto-tiling')
  const auto = { cell, tiles: tiles ?? lastTiles ?? defaultTiles ?? [] }
  document.transact('Auto-tiling', () => {
    // A cell keeps its variant when it is retiled, so new weights apply only to an empty layer.
    const grid = getTileGrid(document.level, layer)
    if (auto.tiles.some(Array.isArray)) document.paintGrid(grid, getRowSpans(getBoundsRegion(grid)), 0, 'Auto-tiling')
    updateLayer(document, index, { auto, inactiveAutoTiles: undefined }, 'Auto-tiling')
    const [sheet] = findUsedSheets(document.level.art.tilesets, [{ ...layer, auto }])
    if (sheet) changeTileSize(document, layer, sheet)
  })
}

export function removeLayer(document: LevelDocument, index: number): void {
  const layers = document.level.art.layers.filter((_, layerIndex) => layerIndex !== index)
  setArt(document, { layers }, 'Delete layer')
}

/** Returns the ids of all layers in drawing order, back to front. */
export function getLayerStack({ layers }: Art): LayerId[] {
  const backIndices = layers.flatMap((layer, index) => (layer.front ? [] : [index]))
  const frontIndices = layers.flatMap((layer, index) => (layer.front ? [index] : []))
  return [...backIndices, 'collision', 'entities', ...frontIndices]
}

/** Moves the layer at `index` one position forward (1) or back (-1) in the stack, and returns its new index. */
export function moveLayer(document: LevelDocument, index: number, step: 1 | -1): number {
  const { art } = document.level
  const stack = getLayerStack(art).filter((id) => id !== 'entities')
  const position = stack.indexOf(index)
  if (stack[position + step] === undefined) return index
  stack.splice(position, 1)
  stack.splice(position + step, 0, index)
  const collisionPosition = stack.indexOf('collision')
  const layers = stack.flatMap((id, stackIndex) =>
    typeof id === 'number' ? [{ ...art.layers[id], front: stackIndex > collisionPosition }] : [],
  )
  setArt(document, { layers }, 'Move layer')
  return stack.filter((id) => id !== 'collision').indexOf(index)
}

/** Returns the column count and tile count of `image`. Partial tiles are excluded. */
export function getSheetDimensions(image: Size, { tileWidth, tileHeight, margin, spacing }: SheetLayout) {
  const columns = countSheetTiles(image.width, tileWidth, margin, spacing)
  return { columns, tileCount: columns * countSheetTiles(image.height, tileHeight, margin, spacing) }
}

/** The length of the range of tile ids that `tileset` occupies. */
const countTileIds = (tileset: Tileset) =>
  tileset.kind === 'sheet'
    ? tileset.tileCount
    : Object.keys(tileset.pictures).reduce((count, key) => Math.max(count, +key + 1), 0)

export const getNextFirstTile = (tilesets: readonly Tileset[]): number =>
  tilesets.reduce((next, tileset) => Math.max(next, tileset.firstTile + countTileIds(tileset)), 1)

/** Returns a function that maps a tile's id with `mapId` and keeps its flip bits. An id of 0 removes the tile. */
export const createTileRemapper = (mapId: (id: number) => number) => (tile: number) => {
  const id = tile && mapId(tile & TILE_ID_MASK)
  return id && ((tile & ~TILE_ID_MASK) | id) >>> 0
}

function remapLayerTiles(layers: ArtLayer[], mapId: (id: number) => number): ArtLayer[] {
  const remapTile = createTileRemapper(mapId)
  function remapSprite(sprite: Sprite): Sprite {
    const poses = Object.entries(sprite.poseTiles ?? {}).map(([pose, tile]) => [pose, remapTile(tile)])
    return {
      ...sprite,
      tile: remapTile(sprite.tile),
      ...(sprite.poseTiles && { poseTiles: Object.fromEntries(poses) }),
    }
  }
  return layers.map((layer) => {
    if (layer.kind === 'sprites')
      return { ...layer, sprites: layer.sprites.map(remapSprite).filter(({ tile }) => tile) }
    const auto = layer.auto && { auto: { ...layer.auto, tiles: mapSlotTiles(layer.auto.tiles, remapTile) } }
    const inactive = layer.inactiveAutoTiles && { inactiveAutoTiles: mapSlotTiles(layer.inactiveAutoTiles, remapTile) }
    return { ...layer, ...auto, ...inactive, tiles: layer.tiles.map(remapTile) }
  })
}

function checkHasTiles({ tileCount, name }: Pick<SheetTileset, 'tileCount' | 'name'>): void {
  if (!tileCount) throw new InputError(`No whole tile of that size fits in ${name}.`)
}

/** Appends `tileset` with unused tile ids. A first sheet also sets `pixelsPerCell`, so that one tile covers one cell. */
export function appendTileset(document: LevelDocument, tileset: Tileset): void {
  if (tileset.kind === 'sheet') checkHasTiles(tileset)
  const { tilesets, pixelsPerCell } = document.level.art
  const added = { ...tileset, firstTile: getNextFirstTile(tilesets) }
  document.transact('Add tileset', () => {
    setArt(document, { tilesets: [...tilesets, added] }, 'Add tileset')
    if (!tilesets.length && added.kind === 'sheet')
      changeTileSize(document, { tileWidth: pixelsPerCell, tileHeight: pixelsPerCell }, added)
  })
}

export function addTileset(document: LevelDocument, sheet: Omit<SheetTileset, 'kind' | 'firstTile'>): void {
  appendTileset(document, { kind: 'sheet', firstTile: 1, ...sheet })
}

/** Sets the animation of the tile at `index` of `tileset`, or removes it if `frames` is null. */
export function setTileAnimation(
  document: LevelDocument,
  tileset: Tileset,
  index: number,
  frames: AnimationFrame[] | null,
): void {
  const entries = Object.entries({ ...tileset.animations, [index]: frames }).filter(([, value]) => value)
  const animations = entries.length ? (Object.fromEntries(entries) as Tileset['animations']) : undefined
  const tilesets = document.level.art.tilesets.map((other) => (other === tileset ? { ...tileset, animations } : other))
  setArt(document, { tilesets }, 'Tile animation')
}

/** The index in `next` of the tile that contains the centre of tile `index` of `previous`. Both slice one image. */
function findReslicedIndex(previous: SheetTileset, next: SheetTileset, index: number): number {
  // An image that was only resized has the same tiles in the same order.
  if (previous.columns === next.columns && previous.tileCount <= next.tileCount) return index
  const convertLine = (line: number, side: keyof TileSize, lineCount: number) => {
    const centre = previous.margin + line * (previous[side] + previous.spacing) + (previous[side] - 1) / 2
    return clamp(Math.floor((centre - next.margin) / (next[side] + next.spacing)), 0, lineCount - 1)
  }
  const column = convertLine(index % previous.columns, 'tileWidth', next.columns)
  const row = convertLine(Math.floor(index / previous.columns), 'tileHeight', Math.floor(next.tileCount / next.columns))
  return row * next.columns + column
}

/** Returns `next` with the indices in its animations and terrains converted from those of `previous`. */
function resliceTileData(previous: SheetTileset, next: SheetTileset): SheetTileset {
  const convertIndex = (index: number) => findReslicedIndex(previous, next, index)
  const convertTile = createTileRemapper((id) => convertIndex(id - 1) + 1)
  const animations = Object.entries(next.animations ?? {}).map(([index, frames]) => [
    convertIndex(Number(index)),
    frames.map((frame) => ({ ...frame, tile: convertIndex(frame.tile) })),
  ])
  const terrains = next.terrains?.map((terrain) => ({ ...terrain, tiles: mapSlotTiles(terrain.tiles, convertTile) }))
  return {
    ...next,
    ...(next.animations && { animations: Object.fromEntries(animations) }),
    ...(terrains && { terrains }),
  }
}

/**
 * The sheet whose tile size replaces a removed one's: that of an auto-tiling rule, or the first if no sheet is used.
 */
function findReplacementSheet({ tilesets, layers }: Art): SheetTileset | undefined {
  const autoLayers = layers.filter((layer) => layer.kind === 'tiles' && layer.auto)
  if (findUsedSheets(tilesets, layers).length) return findUsedSheets(tilesets, autoLayers).at(0)
  return tilesets.find((tileset) => tileset.kind === 'sheet')
}

/**
 * Replaces `previous` with `next`, or removes it and its tiles if `next` is null. Other tilesets' tiles are preserved.
 */
export function replaceTileset(document: LevelDocument, previous: Tileset, next: SheetTileset | null): void {
  if (next) checkHasTiles(next)
  const { tilesets, layers } = document.level.art
  const { firstTile } = previous
  const end = firstTile + countTileIds(previous)
  const shift = Math.max(firstTile + (next?.tileCount ?? 0) - end, 0)
  const shiftTileset = (tileset: Tileset) =>
    tileset.firstTile > firstTile ? { ...tileset, firstTile: tileset.firstTile + shift } : tileset
  const convertId = (id: number) => {
    if (id < firstTile) return id
    if (id >= end) return id + shift
    return next && previous.kind === 'sheet' ? firstTile + findReslicedIndex(previous, next, id - firstTile) : 0
  }
  const replacement = next && previous.kind === 'sheet' ? resliceTileData(previous, next) : next
  const changes = {
    tilesets: tilesets.flatMap((tileset) => (tileset === previous ? (replacement ?? []) : shiftTileset(tileset))),
    layers: remapLayerTiles(layers, convertId),
  }
  const label = next ? 'Edit tileset' : 'Remove tileset'
  document.transact(label, () => {
    setArt(document, changes, label)
    const successor = next ?? findReplacementSheet(document.level.art)
    if (successor && previous.kind === 'sheet') changeTileSize(document, previous, successor)
  })
}

export const listTilesetImages = (tileset: Tileset): string[] =>
  tileset.kind === 'sheet' ? [tileset.image] : [...new Set(Object.values(tileset.pictures).map(({ image }) => image))]

/** Replaces `oldPath` with `newPath` in every tileset. */
export function relinkImage(document: LevelDocument, oldPath: string, newPath: string): void {
  const { tilesets } = mapImagePaths(document.level, (path) => (path === oldPath ? newPath : path)).art
  setArt(document, { tilesets }, 'Relink image')
}
