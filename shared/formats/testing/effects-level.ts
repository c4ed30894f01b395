import { addLayer, addTileset, setTileAnimation, updateLayer } from '../../editing/art'
import { LevelDocument } from '../../editing/document'
import type { TileLayer } from '../../level/art'
import type { Level } from '../../level/level'
import { parseTextLevel } from '../text/text-level'

/** A level whose layers have a tint, parallax about different origins, and an animated tile. Its image is 64 × 64. */
export function createEffectsLevel(): Level {
  const document = new LevelDocument({ ...parseTextLevel('P..G\n####'), cellSize: 16 })
  const layout = { tileWidth: 16, tileHeight: 16, margin: 0, spacing: 0, columns: 4, tileCount: 16 }
  addTileset(document, { name: 'tiles', image: 'tiles.png', ...layout })
  const frames = [1, 3, 9].map((tile, index) => ({ tile, duration: 100 + 50 * index }))
  setTileAnimation(document, document.level.art.tilesets[0], 1, frames)
  const layers: Partial<TileLayer>[] = [
    {
      name: 'Far',
      tint: '#8040c0',
      parallax: { x: 0.5, y: 0.75, originX: 32, originY: 16 },
      tiles: Uint32Array.of(6, 0, 0, 0, 0, 0, 0, 0),
    },
    { name: 'Near', parallax: { x: 1.5, y: 1, originX: 0, originY: 0 }, tiles: Uint32Array.of(7, 0, 0, 0, 0, 0, 0, 0) },
    { name: 'Torches', tiles: Uint32Array.of(2, 1, 0, 0, 0, 0, 0, 0) },
  ]
  for (const layer of layers) updateLayer(document, addLayer(document, 16, 16), layer, 'Layer')
  return document.level
}
