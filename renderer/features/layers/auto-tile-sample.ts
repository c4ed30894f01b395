import { addLayer, setAutoTiling } from '@shared/editing/art'
import { LevelDocument } from '@shared/editing/document'
import { parseTextLevel } from '@shared/formats/text/text-level'
import type { Art, TileLayer } from '@shared/level/art'
import { Cell, type CellId } from '@shared/level/cells'
import type { Level } from '@shared/level/level'

const SAMPLE_ROWS = [
  "#####]%..&[##'..`#",
  '##...............#',
  '#...#..####..##..#',
  '#P.......#...###..',
  '#..../#\\.#........',
  '#.({#####...##})..',
  '######.###.#######',
  '##################',
]

/** A small level with every kind of edge and slope, tiled by the rule of `layer`. */
export function createSampleLevel(
  { tilesets, background }: Art,
  { auto, tileWidth, tileHeight, tint }: TileLayer,
): Level {
  const level = parseTextLevel(SAMPLE_ROWS.join('\n'))
  level.art = { tilesets, background, pixelsPerCell: tileWidth, layers: [] }
  if (!auto) return level
  const cell = Cell[auto.cell as CellId]
  if (cell !== Cell.solid) level.cells = level.cells.map((value) => (value === Cell.solid ? cell : Cell.empty))
  const document = new LevelDocument(level)
  const index = addLayer(document, tileWidth, tileHeight)
  setAutoTiling(document, index, auto)
  level.art.layers[index].tint = tint
  return level
}
