import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { formatLevelFile, parseLevelFile } from '../formats/foothold/level-file'
import { parseTextLevel } from '../formats/text/text-level'
import type { TileLayer } from '../level/art'
import { Cell } from '../level/cells'
import { getBoundsRegion, intersectRegions } from '../level/geometry'
import type { Region } from '../level/level'
import { addLayer, addTileset, updateLayer, extendLayerToLevel, rescaleArt } from './art'
import { computeAutoTileEdits } from './auto-tile'
import { AUTO_TILE_LAYOUT } from './auto-tile-layouts'
import { clearRegion, copyRegion, pasteClip } from './clip'
import { LevelDocument } from './document'
import {
  createCutSelection,
  flipFloatingSelection,
  moveFloatingSelection,
  placeFloatingSelection,
} from './floating-selection'
import { resizeLevel, spliceLevel } from './resize'

const AUTO_TILE_RULE = { cell: 'solid', tiles: AUTO_TILE_LAYOUT.map((_, index) => index + 1) }
const SHEET = { name: 'a', image: 'a.png', tileWidth: 16, tileHeight: 16, margin: 0, spacing: 0 }

function createDocument(tileSize: number): LevelDocument {
  const document = new LevelDocument(parseTextLevel('......\nP.#...\n..###.\n######\n######\n######'))
  addTileset(document, { ...SHEET, columns: 4, tileCount: 20 })
  addLayer(document, tileSize, tileSize)
  return document
}

/** Asserts that recomputing all auto-tiles would produce no edit. */
function expectTiled({ level }: LevelDocument): void {
  const reloaded = new LevelDocument(parseLevelFile(formatLevelFile(level)))
  extendLayerToLevel(reloaded, reloaded.level.art.layers[0] as TileLayer)
  expect(computeAutoTileEdits(reloaded.level)).toEqual([])
}

const EDITS: Record<string, (document: LevelDocument, region: Region) => unknown> = {
  fill: (document, region) => document.paintCells(region, Cell.solid, 'Fill'),
  clear: clearRegion,
  paste: (document, region) =>
    pasteClip(document, copyRegion(document.level, region), { x: 2, y: 1 }, /* isOpaque */ true),
  move: (document, region) =>
    placeFloatingSelection(
      document,
      moveFloatingSelection(createCutSelection(document.level, region), { x: 0, y: 0 }),
      '',
    ),
  flip: (document, region) =>
    placeFloatingSelection(document, flipFloatingSelection(createCutSelection(document.level, region), 'y'), ''),
  crop: resizeLevel,
  grow: (document, { x, y }) => resizeLevel(document, { x: -x, y: -y, width: 9, height: 9 }),
  duplicate: (document, { x, width }) =>
    spliceLevel(document, { axis: 'x', position: x, count: width, duplicatesLines: true }),
  remove: (document, { y }) => y > 0 && spliceLevel(document, { axis: 'y', position: y, count: -1 }),
  rescale: (document, { width }) => rescaleArt(document, 8 * width),
  undo: (document) => document.undo(),
  redo: (document) => document.redo(),
}

it('keeps auto-tiles consistent with the cells after any edits, for any tile size', async () => {
  const [coordinate, length] = [fc.nat(5), fc.integer({ min: 1, max: 3 })]
  const edit = fc.record({
    name: fc.constantFrom(...Object.keys(EDITS)),
    x: coordinate,
    y: coordinate,
    width: length,
    height: length,
  })
  await fc.assert(
    fc.property(fc.constantFrom(8, 16, 24, 32, 48), fc.array(edit), (tileSize, edits) => {
      const initialDocument = createDocument(tileSize)
      updateLayer(initialDocument, 0, { auto: AUTO_TILE_RULE }, 'Auto-tiling')
      const document = new LevelDocument(initialDocument.level)
      for (const { name, ...requestedRegion } of edits) {
        const region = intersectRegions(requestedRegion, getBoundsRegion(document.level))
        if (region) EDITS[name](document, region)
        expectTiled(document)
      }
    }),
    { numRuns: 500 },
  )
})

it('extends an imported partial layer to the whole level when auto-tiling is enabled', () => {
  const document = createDocument(16)
  updateLayer(document, 0, { offsetX: 32, offsetY: 32, columns: 1, rows: 1, tiles: Uint32Array.of(1) }, 'Crop')
  updateLayer(document, 0, { auto: AUTO_TILE_RULE }, 'Auto-tiling')
  expect((document.level.art.layers[0] as TileLayer).tiles.filter(Boolean)).toHaveLength(22)
})
