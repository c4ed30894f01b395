import { findTileset, TILE_ID_MASK, type ArtLayer, type Tileset } from '../../level/art'
import { translateShape } from '../../level/geometry'
import type { Point } from '../../level/level'
import { mapParallaxOrigin } from '../../level/parallax'
import type { GameMap } from '../map/game-map'

export interface PlacedMap extends Point {
  name: string
  map: GameMap
}

function countTiles(tileset: Tileset): number {
  if (tileset.kind === 'sheet') return tileset.tileCount
  return Object.keys(tileset.pictures).reduce((count, index) => Math.max(count, Number(index) + 1), 0)
}

function placeLayer(mapLayer: ArtLayer, { name, x, y }: PlacedMap, convertTile: (tile: number) => number): ArtLayer {
  const layer = mapParallaxOrigin(mapLayer, (origin) => translateShape(origin, x, y))
  const layerName = `${name}: ${layer.name}`
  if (layer.kind === 'tiles')
    return {
      ...layer,
      name: layerName,
      offsetX: layer.offsetX + x,
      offsetY: layer.offsetY + y,
      tiles: layer.tiles.map(convertTile),
    }
  const sprites = layer.sprites.map((sprite) => ({ ...translateShape(sprite, x, y), tile: convertTile(sprite.tile) }))
  return { ...layer, name: layerName, sprites }
}

/** The art of every map in its place. A tileset that several maps use is listed once. */
export function mergeArt(maps: readonly PlacedMap[]): GameMap['art'] {
  const tilesetsByContent = new Map<string, Tileset>()
  let nextTile = 1
  function addTileset(tileset: Tileset): Tileset {
    const key = JSON.stringify({ ...tileset, firstTile: 0 })
    if (!tilesetsByContent.has(key)) {
      tilesetsByContent.set(key, { ...tileset, firstTile: nextTile })
      nextTile += Math.max(1, countTiles(tileset))
    }
    return tilesetsByContent.get(key)!
  }

  const layers = maps.flatMap((placedMap) => {
    const { tilesets, layers: ownLayers } = placedMap.map.art
    const shifts = new Map(tilesets.map((tileset) => [tileset, addTileset(tileset).firstTile - tileset.firstTile]))
    const convertTile = (tile: number) => {
      const tileset = findTileset(tilesets, tile & TILE_ID_MASK)
      return tileset ? tile + shifts.get(tileset)! : 0
    }
    return ownLayers.map((layer) => placeLayer(layer, placedMap, convertTile))
  })
  return { background: maps[0].map.art.background, tilesets: [...tilesetsByContent.values()], layers }
}
