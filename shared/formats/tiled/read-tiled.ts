import { translateShape, uniteRegions } from '../../level/geometry'
import { InputError } from '../../errors'
import type { ArtLayer, Sprite } from '../../level/art'
import type { Point, Region } from '../../level/level'
import { createParallax } from '../../level/parallax'
import { formatTint, multiplyColours, NO_TINT, type ColourFactors } from '../../level/tint'
import {
  GridAllocator,
  PictureCollection,
  createPartStyle,
  createSpriteLayers,
  createTileLayer,
  repeatSprites,
  type LayerStyle,
} from '../map/art-builder'
import type { GameMap, MapGrid, MapLayer, MapReader, MapProperties, MapObject } from '../map/game-map'
import type { ReferenceResolver } from '../map/references'
import { transformShape } from '../map/shapes'
import { TiledClasses } from './read-classes'
import { parseMap } from './read-document'
import { decodeGids } from './read-layer-data'
import { describeTile, fitPicture, readObject, applyTemplate, resolveReferences } from './read-objects'
import { parseTiledColour, parseTiledTint, readImagePicture, TiledTilesets } from './read-tilesets'
import type { TiledLayer, TiledMap, TiledObject } from './tiled-schema'

/** A layer with the values that it inherits from its groups. */
interface FlattenedLayer extends LayerStyle {
  data: TiledLayer
  offset: Point
  colour: ColourFactors
  types: string[]
  properties: MapProperties
}

function flattenLayers(map: TiledMap, classes: TiledClasses, group?: FlattenedLayer): FlattenedLayer[] {
  return (group?.data ?? map).layers.flatMap((data) => {
    // Files that predate `offsetx` and `offsety` store an image layer's position in `x` and `y`.
    const legacyOffset = data.type === 'imagelayer' ? data : { x: 0, y: 0 }
    const ownColour = parseTiledTint(data.tintcolor)
    const colour = multiplyColours(group?.colour ?? NO_TINT, ownColour)
    const factors = { x: data.parallaxx * (group?.parallax?.x ?? 1), y: data.parallaxy * (group?.parallax?.y ?? 1) }
    const flattenedLayer = {
      data,
      name: data.name,
      visible: data.visible && (group?.visible ?? true),
      opacity: data.opacity * ownColour[3] * (group?.opacity ?? 1),
      colour,
      tint: formatTint(colour),
      offset: {
        x: (data.offsetx ?? legacyOffset.x) + (group?.offset.x ?? 0),
        y: (data.offsety ?? legacyOffset.y) + (group?.offset.y ?? 0),
      },
      parallax: createParallax(factors, { x: map.parallaxoriginx, y: map.parallaxoriginy }),
      types: [data.class, ...(group ? [group.name, ...group.types] : [])].filter(Boolean),
      properties: { ...group?.properties, ...classes.applyDefaults(data.class, 'layer', data.properties) },
    }
    return data.type === 'group' ? flattenLayers(map, classes, flattenedLayer) : [flattenedLayer]
  })
}

/** Returns a layer's extent in tiles. The header size of an infinite map is ignored. */
function getLayerExtent({ chunks, width, height }: TiledLayer, map: TiledMap): Region | null {
  if (chunks?.length)
    return chunks.reduce<Region>(uniteRegions, { x: chunks[0].x, y: chunks[0].y, width: 1, height: 1 })
  return map.infinite ? null : { x: 0, y: 0, width: width ?? map.width, height: height ?? map.height }
}

function readGrid({ data: layer, offset }: FlattenedLayer, map: TiledMap, allocator: GridAllocator): MapGrid | null {
  const extent = getLayerExtent(layer, map)
  if (!extent) return null
  const { width: columns, height: rows } = extent
  try {
    const values = allocator.allocateGrid(columns, rows)
    if (!layer.chunks?.length) decodeGids(layer.data ?? [], layer, values)
    for (const { x, y, width, height, data } of layer.chunks ?? []) {
      const gids = allocator.allocateGrid(width, height)
      decodeGids(data, layer, gids)
      for (let row = 0; row < height; row++)
        values.set(gids.subarray(row * width, (row + 1) * width), (y - extent.y + row) * columns + x - extent.x)
    }
    const { tilewidth: cellWidth, tileheight: cellHeight } = map
    return {
      x: offset.x + extent.x * cellWidth,
      y: offset.y + extent.y * cellHeight,
      cellWidth,
      cellHeight,
      columns,
      rows,
      values,
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    throw new InputError(`layer ${JSON.stringify(layer.name)}: ${error.reason}`, {}, error.code)
  }
}

function getMapBounds(map: TiledMap, layers: FlattenedLayer[]): Region {
  const extents = map.infinite ? layers.flatMap(({ data }) => getLayerExtent(data, map) ?? []) : []
  const { x, y, width, height } = extents.length
    ? extents.reduce(uniteRegions)
    : { x: 0, y: 0, width: map.width, height: map.height }
  return { x: x * map.tilewidth, y: y * map.tileheight, width: width * map.tilewidth, height: height * map.tileheight }
}

async function readImageSprites(
  { data, offset, parallax }: FlattenedLayer,
  bounds: Region,
  pictures: PictureCollection,
  references: ReferenceResolver,
): Promise<Sprite[]> {
  if (!data.image) return []
  const picture = await readImagePicture(references.resolvePath(data.image), data, references)
  const { width, height } = picture
  if (!(width > 0 && height > 0)) return []
  const tile = pictures.registerPicture(picture)
  const period = { x: data.repeatx ? width : 0, y: data.repeaty ? height : 0 }
  return repeatSprites([{ tile, ...offset, width, height }], period, bounds, parallax)
}

/** A tile in a tile layer. Its shapes and `frame`, the box of its picture, are measured from its cell's top left. */
function describeLayerTile(gid: number, map: TiledMap, tilesets: TiledTilesets, classes: TiledClasses) {
  const tile = describeTile(gid, tilesets, classes)
  const { width, height } = tilesets.getRenderSize(gid, tile)
  const cell = { x: 0, y: map.tileheight - height, width, height }
  const isScaled = tile.width > 0 && tile.height > 0 && (width !== tile.width || height !== tile.height)
  const { size, transform } = isScaled
    ? fitPicture(tile, cell, tilesets.findTile(gid)?.tileset.data.fillmode)
    : {
        size: { width, height },
        transform: (point: Point) => translateShape(point, tile.offset.x, tile.offset.y + cell.y),
      }
  const frame = { ...transform({ x: 0, y: 0 }), ...size }
  return { ...tile, shapes: tile.shapes.map((shape) => transformShape(shape, transform)), frame, isScaled }
}

/** A tile layer draws each picture at its own size, so tiles that are scaled to the grid become sprites. */
function createTileArt(
  layerStyle: LayerStyle,
  grid: MapGrid,
  getElementType: (gid: number) => { frame: Region; isScaled: boolean },
) {
  const { x, y, cellWidth, cellHeight, columns } = grid
  const tiles = new Map([...new Set(grid.values)].filter(Boolean).map((gid) => [gid, getElementType(gid)]))
  const sprites: Sprite[] = []
  const values = grid.values.map((gid, index) => {
    const tile = tiles.get(gid)
    if (!tile?.isScaled) return gid
    const [left, top] = [x + (index % columns) * cellWidth, y + Math.floor(index / columns) * cellHeight]
    sprites.push({ tile: gid, ...translateShape(tile.frame, left, top) })
    return 0
  })
  return [
    createTileLayer(layerStyle, { ...grid, values }),
    ...createSpriteLayers(createPartStyle(layerStyle, 'scaled'), sprites),
  ]
}

export const readTiled: MapReader = async (text, references): Promise<GameMap> => {
  const map = parseMap(text)
  if (map.orientation !== 'orthogonal')
    throw new InputError(
      `the map is ${JSON.stringify(map.orientation)}; Foothold reads only orthogonal maps, seen from the side`,
    )
  const tilesets = await new TiledTilesets(map, references).loadTilesets()
  const classes = await TiledClasses.load(references)
  const flattenedLayers = flattenLayers(map, classes)
  for (const { data } of flattenedLayers)
    for (const [index, object] of data.objects.entries())
      data.objects[index] = await applyTemplate(object, tilesets, references)

  const bounds = getMapBounds(map, flattenedLayers)
  const allocator = new GridAllocator()
  const images: PictureCollection[] = []
  const layers: MapLayer[] = []
  const art: ArtLayer[] = []
  const objectSources = new Map<MapObject, TiledObject>()
  const getElementType = (gid: number) => describeLayerTile(gid, map, tilesets, classes)
  for (const layer of flattenedLayers) {
    const { data, name, types, properties, offset } = layer
    const parallax = layer.parallax !== undefined
    if (data.type === 'imagelayer') {
      const pictures = new PictureCollection(name, tilesets.nextGid + images.length)
      const transparent = parseTiledColour(data.transparentcolor)
      if (transparent) pictures.tileset.transparent = transparent
      images.push(pictures)
      art.push(...createSpriteLayers(layer, await readImageSprites(layer, bounds, pictures, references)))
    } else if (data.type === 'objectgroup') {
      const parsedObjects = data.objects.map((object, index) => ({
        ...readObject(object, index, offset, tilesets, classes),
        y: object.y ?? 0,
      }))
      for (const [index, { object }] of parsedObjects.entries()) objectSources.set(object, data.objects[index])
      layers.push({
        kind: 'objects',
        name,
        types,
        properties,
        parallax,
        objects: parsedObjects.map(({ object }) => object),
      })
      if (data.draworder !== 'index') parsedObjects.sort((a, b) => a.y - b.y)
      art.push(
        ...createSpriteLayers(
          layer,
          parsedObjects.flatMap(({ sprite }) => sprite ?? []),
        ),
      )
    } else {
      const grid = readGrid(layer, map, allocator)
      if (!grid) continue
      layers.push({ kind: 'tiles', name, types, properties, parallax, grids: [grid], getElementType })
      const mayScale = tilesets.entries.some(({ data }) => data.tilerendersize === 'grid')
      art.push(...(mayScale ? createTileArt(layer, grid, getElementType) : [createTileLayer(layer, grid)]))
    }
  }
  resolveReferences(objectSources)
  return {
    name: '',
    tileWidth: map.tilewidth,
    tileHeight: map.tileheight,
    hasPixelSize: true,
    isUnbounded: map.infinite,
    bounds,
    properties: classes.applyDefaults(map.class, 'map', map.properties),
    layers,
    art: {
      background: parseTiledColour(map.backgroundcolor) ?? null,
      tilesets: [...tilesets.entries.map((tileset) => tileset.art), ...images.flatMap((pictures) => pictures.tilesets)],
      layers: art,
    },
    notes: [],
  }
}
