import { InputError } from '../../errors'
import {
  FLIP_DIAGONAL,
  findTileImage,
  getTileScale,
  TILE_ID_MASK,
  type ArtLayer,
  type LayerView,
} from '../../level/art'
import type { Sprite, TileLayer, Tileset } from '../../level/art'
import { getEntityTypeName } from '../../level/entity-types'
import { translateShape } from '../../level/geometry'
import type { Level, Point } from '../../level/level'
import { getLayerParallax, getParallaxOffset } from '../../level/parallax'
import {
  COLLISION_TILES,
  createCollisionSheet,
  getLevelProperties,
  transformSpritePoint,
  replaceDiagonalFlip,
} from '../common/engine-export'
import type { WriteTarget, OutputFile } from '../common/writer'
import { Cell, CELL_POLYGONS, isSolidCell } from '../../level/cells'
import {
  createEntityProperties,
  createProperties,
  type TiledOutputObject,
  type TiledOutputProperty,
} from './write-properties'
import { createOutlineFields, createShapeObjects } from './write-shapes'

// Converts a level to the structure of Tiled's JSON format, which the XML writer also serialises.

export interface TiledOutputLayer {
  type: 'tilelayer' | 'objectgroup'
  data?: Uint32Array
  objects?: TiledOutputObject[]
  properties?: TiledOutputProperty[]
  [attribute: string]: unknown
}

export interface TiledOutputTile {
  id: number
  image?: string
  objectgroup?: TiledOutputLayer
  animation?: { tileid: number; duration: number }[]
  properties?: TiledOutputProperty[]
  [attribute: string]: unknown
}

export interface TiledOutputTileset {
  image?: string
  imagewidth?: number
  imageheight?: number
  transparentcolor?: string
  tileoffset?: { x: number; y: number }
  tiles?: TiledOutputTile[]
  [attribute: string]: unknown
}

export interface TiledOutputMap {
  width: number
  properties?: TiledOutputProperty[]
  tilesets: TiledOutputTileset[]
  layers: TiledOutputLayer[]
  [attribute: string]: unknown
}

const getTileIdCount = (tileset: Tileset) =>
  tileset.kind === 'sheet' ? tileset.tileCount : Number(Object.keys(tileset.pictures).at(-1) ?? -1) + 1

const convertAnimation = ({ animations }: Tileset, id: string) =>
  animations?.[Number(id)]?.map(({ tile, duration }) => ({ tileid: tile, duration: Math.ceil(duration) }))

function convertTileset(tileset: Tileset): TiledOutputTileset {
  const commonFields = { firstgid: tileset.firstTile, name: tileset.name, tileoffset: tileset.offset }
  if (tileset.kind === 'collection') {
    const tiles = Object.entries(tileset.pictures).map(([id, { image, x, y, width, height }]) => {
      return { id: Number(id), image, x, y, width, height, animation: convertAnimation(tileset, id) }
    })
    const getMaxSide = (side: 'width' | 'height') => tiles.reduce((maximum, tile) => Math.max(maximum, tile[side]), 1)
    const size = { tilewidth: getMaxSide('width'), tileheight: getMaxSide('height') }
    return { ...commonFields, ...size, margin: 0, spacing: 0, tilecount: tiles.length, columns: 0, tiles }
  }
  const { image, tileWidth, tileHeight, margin, spacing, columns, tileCount } = tileset
  const getImageLength = (tiles: number, size: number) => 2 * margin + tiles * (size + spacing) - spacing
  return {
    ...commonFields,
    ...{ tilewidth: tileWidth, tileheight: tileHeight, margin, spacing, tilecount: tileCount, columns, image },
    imagewidth: getImageLength(columns, tileWidth),
    imageheight: getImageLength(Math.ceil(tileCount / (columns || 1)), tileHeight),
    transparentcolor: tileset.transparent,
    tiles:
      tileset.animations &&
      Object.keys(tileset.animations).map((id) => ({ id: Number(id), animation: convertAnimation(tileset, id) })),
  }
}

function createCollisionTileset(firstgid: number, image: string, cellSize: number): TiledOutputTileset {
  const tiles = COLLISION_TILES.map(({ id: type }, id): TiledOutputTile => {
    const points = CELL_POLYGONS[Cell[type]]
    if (!points && !isSolidCell(Cell[type])) return { id, type }
    const outline = createOutlineFields(points ? { points } : { x: 0, y: 0, width: 1, height: 1 }, cellSize)
    const objects = [{ id: 1, name: '', ...outline }]
    const objectgroup = { type: 'objectgroup' as const, name: '', x: 0, y: 0, opacity: 1, visible: true, objects }
    return { id, type, properties: createProperties({ collides: true }), objectgroup }
  })
  return {
    ...{ firstgid, name: 'collision', tilewidth: cellSize, tileheight: cellSize, margin: 0, spacing: 0 },
    ...{
      tilecount: tiles.length,
      columns: tiles.length,
      image,
      imagewidth: tiles.length * cellSize,
      imageheight: cellSize,
      tiles,
    },
  }
}

/**
 * Resamples a coarser `layer` to the map's grid, each tile in the bottom-left cell of its block. Null if it does not
 * fit.
 */
function resampleToMapGrid(layer: TileLayer, { width, height }: Level, cellSize: number): Uint32Array | null {
  const [columnScale, rowScale] = [layer.tileWidth / cellSize, layer.tileHeight / cellSize]
  if (columnScale % 1 || rowScale % 1 || layer.columns * columnScale > width || layer.rows * rowScale > height)
    return null
  const data = new Uint32Array(width * height)
  layer.tiles.forEach((tile, index) => {
    data[((Math.floor(index / layer.columns) + 1) * rowScale - 1) * width + (index % layer.columns) * columnScale] =
      tile
  })
  return data
}

function convertToSprites(layer: TileLayer, tilesets: Tileset[]): Sprite[] {
  const sprites: Sprite[] = []
  layer.tiles.forEach((tile, index) => {
    const picture = tile && findTileImage(tilesets, tile)?.picture
    if (!picture) return
    const sides = tile & FLIP_DIAGONAL ? [picture.height, picture.width] : [picture.width, picture.height]
    const [width, height] = [sides[0] * getTileScale(layer).x, sides[1] * getTileScale(layer).y]
    const x = layer.offsetX + (index % layer.columns) * layer.tileWidth
    const y = layer.offsetY + (Math.floor(index / layer.columns) + 1) * layer.tileHeight - height
    sprites.push({ tile, x, y, width, height })
  })
  return sprites
}

const scaleSprite = (sprite: Sprite, scale: number): Sprite => ({
  ...sprite,
  ...{ x: sprite.x * scale, y: sprite.y * scale, width: sprite.width * scale, height: sprite.height * scale },
})

/** A Tiled map has one parallax origin. It is that of the first layer with parallax. */
function findParallaxOrigin(layers: readonly ArtLayer[]): Point | undefined {
  const parallax = layers.map(getLayerParallax).find(Boolean)
  return parallax && { x: parallax.originX, y: parallax.originY }
}

export function createTiledMap(
  level: Level,
  { stem, gameCellSize, entityTypes = [] }: WriteTarget,
): { map: TiledOutputMap; sheet: OutputFile } {
  const { width, height, art, views } = level
  const cellSize = Math.ceil(art.layers.length ? art.pixelsPerCell : (gameCellSize ?? art.pixelsPerCell))
  const sheet = createCollisionSheet(stem, cellSize)
  const firstgid = art.tilesets.reduce(
    (next, tileset) => Math.max(next, tileset.firstTile + getTileIdCount(tileset)),
    1,
  )
  if (firstgid + COLLISION_TILES.length > TILE_ID_MASK)
    throw new InputError('the tilesets have more tiles than Tiled can number')
  const parallaxOrigin = findParallaxOrigin(art.layers)
  let objectCount = 0

  const createLayerFields = (name: string, { visible, locked, opacity }: LayerView) => ({
    name,
    x: 0,
    y: 0,
    visible,
    locked,
    opacity,
  })
  const createTileLayerFields = (data: Uint32Array) => ({ type: 'tilelayer' as const, width, height, data })
  const createObjectGroupFields = (list: TiledOutputObject[]) => ({
    type: 'objectgroup' as const,
    draworder: 'index',
    objects: list,
  })
  const createTileObject = (sprite: Sprite): TiledOutputObject => ({
    ...{ id: ++objectCount, name: '', gid: sprite.tile, ...transformSpritePoint(sprite, 0, sprite.height) },
    ...{ width: sprite.width, height: sprite.height, rotation: sprite.rotation ?? 0, visible: true },
  })
  const convertArtLayer = (layer: ArtLayer): TiledOutputLayer => {
    const parallax = getLayerParallax(layer)
    const { x, y } = parallax ? getParallaxOffset(parallax, parallaxOrigin!) : { x: 0, y: 0 }
    const scale = parallax?.scale ?? 1
    const commonFields = {
      ...createLayerFields(layer.name, layer),
      ...{ tintcolor: layer.tint, parallaxx: parallax?.x, parallaxy: parallax?.y },
      properties: createProperties({ role: 'ignored' }),
    }
    const data = layer.kind === 'tiles' && scale === 1 && !layer.tileScale && resampleToMapGrid(layer, level, cellSize)
    if (data)
      return { ...commonFields, offsetx: layer.offsetX + x, offsety: layer.offsetY + y, ...createTileLayerFields(data) }
    const sprites = (layer.kind === 'tiles' ? convertToSprites(layer, art.tilesets) : layer.sprites).map((sprite) =>
      translateShape(scaleSprite(sprite, scale), x, y),
    )
    return { ...commonFields, ...createObjectGroupFields(sprites.map(replaceDiagonalFlip).map(createTileObject)) }
  }
  const entities = level.entities.map((entity) => ({
    ...{
      id: ++objectCount,
      name: entity.text ?? '',
      type: getEntityTypeName(entity) ?? entity.kind,
      x: entity.x * cellSize,
      y: entity.y * cellSize,
    },
    ...{
      width: cellSize,
      height: cellSize,
      rotation: 0,
      visible: true,
      properties: createEntityProperties(entity, entityTypes),
    },
  }))
  const shapes = level.shapes.flatMap((shape) => createShapeObjects(shape, cellSize, () => ++objectCount))
  const collision = new Uint32Array(level.cells).map((value) => value && firstgid + value - 1)
  const layers = [
    ...art.layers.filter((layer) => !layer.front).map(convertArtLayer),
    { ...createLayerFields('Collision', views.collision), ...createTileLayerFields(collision) },
    ...(shapes.length ? [{ ...createLayerFields('Shapes', views.collision), ...createObjectGroupFields(shapes) }] : []),
    { ...createLayerFields('Entities', views.entities), ...createObjectGroupFields(entities) },
    ...art.layers.filter((layer) => layer.front).map(convertArtLayer),
  ].map((layer, index) => ({ id: index + 1, ...layer }))

  const tilesets = [...art.tilesets].sort((a, b) => a.firstTile - b.firstTile).map(convertTileset)
  const map = {
    ...{ version: '1.8', orientation: 'orthogonal', renderorder: 'right-down', width, height },
    ...{ tilewidth: cellSize, tileheight: cellSize, infinite: false, backgroundcolor: art.background ?? undefined },
    ...{ parallaxoriginx: parallaxOrigin?.x, parallaxoriginy: parallaxOrigin?.y },
    ...{
      nextlayerid: layers.length + 1,
      nextobjectid: objectCount + 1,
      properties: createProperties(getLevelProperties(level)),
    },
    tilesets: [...tilesets, createCollisionTileset(firstgid, sheet.name, cellSize)],
    layers,
  }
  return { map, sheet }
}
