import { InputError, attachFilePath } from '../../errors'
import { splitFileName } from '../../file-kinds'
import { translateShape } from '../../level/geometry'
import type { Point } from '../../level/level'
import { basename } from '../../paths'
import { formatCount } from '../../text-format'
import type { GridLayer, MapElementType, MapLayer, MapObject, MapReader } from '../map/game-map'
import type { ReferenceResolver } from '../map/references'
import { transformShape } from '../map/shapes'
import { computeWorldBounds } from '../map/world-bounds'
import { mergeArt, type PlacedMap } from './merge-art'
import { readTiled } from './read-tiled'
import { listWorldMaps, type WorldMap } from './world-maps'

async function readPlacedMap({ fileName, x, y }: WorldMap, references: ReferenceResolver): Promise<PlacedMap> {
  const path = references.resolvePath(fileName)
  const text = await references.loadDocument(path, String)
  if (text === null) throw new InputError(`its map ${JSON.stringify(path)} cannot be read`)
  try {
    return {
      name: splitFileName(basename(path)).stem,
      x,
      y,
      map: await readTiled(text, references.createResolverFor(path)),
    }
  } catch (error) {
    throw attachFilePath(references.getFullPath(path), error)
  }
}

/** It changes `object` in place, since other objects refer to it. */
function placeObject(object: MapObject, { name, x, y }: PlacedMap): MapObject {
  const translate = (point: Point) => translateShape(point, x, y)
  return Object.assign(object, {
    id: `${name}/${object.id}`,
    box: translateShape(object.box, x, y),
    shapes: object.shapes.map((shape) => transformShape(shape, translate)),
    waypoints: object.waypoints?.map(translate),
  })
}

/** Each map numbers its tiles in its own way, so the merged layer numbers them by their content. */
function mergeGridLayers(parts: [GridLayer, PlacedMap][]): GridLayer {
  const elementTypes: MapElementType[] = []
  const valuesByContent = new Map<string, number>()
  function getValue(elementType: MapElementType): number {
    const key = JSON.stringify(elementType)
    if (!valuesByContent.has(key)) valuesByContent.set(key, elementTypes.push(elementType))
    return valuesByContent.get(key)!
  }

  const grids = parts.flatMap(([layer, { x, y }]) =>
    layer.grids.map((grid) => {
      const gids = [...new Set(grid.values)]
      const valuesByGid = new Map(gids.map((gid) => [gid, gid && getValue(layer.getElementType(gid))]))
      return { ...translateShape(grid, x, y), values: grid.values.map((gid) => valuesByGid.get(gid)!) }
    }),
  )
  return { ...parts[0][0], grids, getElementType: (value) => elementTypes[value - 1] }
}

/** Layers that are alike but for their content become one, so that each gets one role in the whole world. */
function mergeLayers(maps: readonly PlacedMap[]): MapLayer[] {
  const groups = new Map<string, [MapLayer, PlacedMap][]>()
  for (const placedMap of maps)
    for (const layer of placedMap.map.layers) {
      const key = JSON.stringify([layer.kind, layer.name, layer.types, layer.properties, layer.parallax])
      groups.set(key, [...(groups.get(key) ?? []), [layer, placedMap]])
    }
  return [...groups.values()].map((parts) => {
    const [[first]] = parts
    if (first.kind !== 'objects') return mergeGridLayers(parts as [GridLayer, PlacedMap][])
    const objects = parts.flatMap(([layer, placedMap]) =>
      (layer as typeof first).objects.map((object) => placeObject(object, placedMap)),
    )
    return { ...first, objects }
  })
}

/** Reads the maps of a `.world` file as the rooms of one map. */
export const readTiledWorld: MapReader = async (text, references) => {
  const maps: PlacedMap[] = []
  for (const worldMap of await listWorldMaps(text, () => references.findProjectFiles('tiledWorld')))
    maps.push(await readPlacedMap(worldMap, references))
  const [first] = maps
  const formatTileSize = ({ map }: PlacedMap) => `${map.tileWidth} × ${map.tileHeight}`
  const other = maps.find((each) => formatTileSize(each) !== formatTileSize(first))
  if (other)
    throw new InputError(
      `a world has one tile size, but it is ${formatTileSize(first)} in ${first.name} and ${formatTileSize(other)} in ${other.name}`,
    )
  const rooms = maps.map(({ name, x, y, map }) => ({ name, ...translateShape(map.bounds, x, y) }))
  // A map's own name and edges are not the world's.
  const properties = Object.entries(first.map.properties).filter(([name]) => !/^(name$|edge)/.test(name))
  return {
    ...first.map,
    isUnbounded: false,
    bounds: computeWorldBounds(rooms, first.map.tileWidth, first.map.tileHeight),
    properties: Object.fromEntries(properties),
    layers: mergeLayers(maps),
    art: mergeArt(maps),
    rooms,
    notes: [`${formatCount(maps.length, 'map')} read as one world`],
  }
}
