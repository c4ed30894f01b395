import { describe, expect, it } from 'vitest'
import { formatLevelFile, parseLevelFile } from '../formats/foothold/level-file'
import { parseTextLevel } from '../formats/text/text-level'
import type { SheetTileset, TileLayer } from '../level/art'
import {
  ALL_SLOPE_SLOTS,
  BLOB_MASKS,
  getBlobSlot,
  NEIGHBOUR_OFFSETS,
  reduceMask,
  replaceSlots,
  SLOPE_NEIGHBOUR_SLOTS,
  type AutoTileSlot,
} from '../level/auto-tile-slots'
import { Cell } from '../level/cells'
import { addLayer, addTileset, replaceTileset, setAutoTiling } from './art'
import { findLayouts, keepSlopeTiles } from './auto-tile-layouts'
import { LevelDocument } from './document'
import { spliceLevel } from './resize'

const SHEET = { name: 'a', image: 'a.png', tileWidth: 16, tileHeight: 16, margin: 0, spacing: 0 }
/** The tile of each of the 47 slots is its mask plus 1. */
const BLOB_RULE = replaceSlots(
  [],
  BLOB_MASKS.map((mask) => [getBlobSlot(mask), mask + 1]),
)

function createDocument(rows: string[], tiles: AutoTileSlot[]): LevelDocument {
  const document = new LevelDocument(parseTextLevel(rows.join('\n')))
  addTileset(document, { ...SHEET, columns: 20, tileCount: 400 })
  setAutoTiling(document, addLayer(document, 16, 16), { cell: 'solid', tiles })
  return document
}

function getTileRows({ level }: LevelDocument): number[][] {
  const { tiles, columns, rows } = level.art.layers[0] as TileLayer
  return Array.from({ length: rows }, (_, y) => [...tiles.subarray(y * columns, (y + 1) * columns)])
}

const createBlock = (width: number, height: number) => ({
  width,
  height,
  values: new Uint32Array(width * height).map((_, index) => index + 1),
})

describe('a 47-tile set', () => {
  it('gives each of the 256 neighbourhoods the tile of its reduced mask', () => {
    for (let mask = 0; mask < 256; mask++) {
      const document = createDocument(['P....', '.....', '..#..', '.....', '.....'], BLOB_RULE)
      for (const [bit, { dx, dy }] of NEIGHBOUR_OFFSETS.entries())
        if (mask & (1 << bit)) document.paintCells({ x: 2 + dx, y: 2 + dy, width: 1, height: 1 }, Cell.solid, 'Paint')
      expect(getTileRows(document)[2][2]).toBe(reduceMask(mask) + 1)
    }
  })

  it.each([
    ['Godot, 12 × 4', 12, 4, { full: 34, alone: 37, topLeft: 9 }],
    ['Tilesetter, 11 × 5', 11, 5, { full: 13, alone: 37, topLeft: 1 }],
    ['Wang blob, 7 × 7', 7, 7, { full: 33, alone: 1, topLeft: 25 }],
    ['GameMaker, blank tile first', 8, 6, { full: 2, alone: 48, topLeft: 36 }],
  ])('is read in the layout %s', (name, width, height, { full, alone, topLeft }) => {
    const block = createBlock(width, height)
    const [layout] = findLayouts(block)
    const slots = layout.extractTiles(block)
    expect(layout.name).toBe(name)
    expect(new Set(BLOB_MASKS.map((mask) => slots[getBlobSlot(mask)]).filter(Boolean)).size).toBe(47)
    const rows = getTileRows(createDocument(['P......', '.###.#.', '.###...', '.###...', '.......'], slots))
    expect([rows[2][2], rows[1][5], rows[1][1]]).toEqual([full, alone, topLeft])
  })

  it('is not offered for a patch of side tiles', () => {
    expect(findLayouts(createBlock(4, 8)).map(({ name }) => name)).toEqual(['Sides, 3 × 3 to 4 × 8'])
  })
})

describe('slopes', () => {
  const slopeRule = replaceSlots(
    BLOB_RULE,
    ALL_SLOPE_SLOTS.map((index) => [index, 300 + index]),
  )
  const getLabel = (tile: number) => SLOPE_NEIGHBOUR_SLOTS.find(({ index }) => index === tile - 300)?.label

  it('have their own tiles under, over and beside them, except where they meet a wall', () => {
    const rows = getTileRows(createDocument(["..##'...", 'P.....#.', './#../#.', '########'], slopeRule))
    expect([rows[3][1], rows[2][2], rows[0][3], rows[2][6], rows[3][2]].map(getLabel)).toEqual([
      'Under slope, up to the right',
      'Beside slope, up to the right',
      'Beside ceiling, down to the left',
      undefined,
      undefined,
    ])
    expect(rows[2][1]).toBe(320)
  })

  it('keep their tiles when the other tiles are replaced', () => {
    expect(keepSlopeTiles(BLOB_RULE, slopeRule)).toEqual(slopeRule)
  })
})

describe('variants', () => {
  const createRule = (...weights: number[]) =>
    replaceSlots(BLOB_RULE, [[getBlobSlot(255), weights.map((weight, index) => ({ tile: 301 + index, weight }))]])
  const rows = ['P'.padEnd(60, '.'), ...Array(60).fill('#'.repeat(60))]
  const getShare = (document: LevelDocument, tile: number) =>
    getTileRows(document)
      .flat()
      .filter((other) => other === tile).length /
    (60 * 59)

  it('follow their weights, also after a change, which can be undone', () => {
    const document = createDocument(rows, createRule(3, 1, 0))
    const initialRows = getTileRows(document)
    expect([301, 302, 303].map((tile) => getShare(document, tile))).toEqual([
      expect.closeTo(0.75, 1),
      expect.closeTo(0.25, 1),
      0,
    ])
    setAutoTiling(document, 0, { cell: 'solid', tiles: createRule(1, 1, 8) })
    expect(getShare(document, 303)).toBeCloseTo(0.8, 1)
    document.undo()
    expect(getTileRows(document)).toEqual(initialRows)
  })

  it('stay on their cells through an edit elsewhere, an inserted column and a reload', () => {
    const document = createDocument(rows, createRule(1, 1, 1))
    const getFarTiles = (source: LevelDocument) => getTileRows(source).map((row) => row.slice(-40))
    const expectedTiles = getFarTiles(document)
    document.paintCells({ x: 3, y: 3, width: 4, height: 4 }, Cell.empty, 'Erase')
    spliceLevel(document, { axis: 'x', position: 10, count: 1 })
    const text = formatLevelFile(document.level)
    const reloaded = new LevelDocument(parseLevelFile(text))
    reloaded.updateAutoTiles()
    expect(getFarTiles(reloaded)).toEqual(expectedTiles)
    expect(JSON.parse(text).version).toBe(2)
  })

  it('are removed with their tileset', () => {
    const document = createDocument(rows, createRule(1, 1))
    replaceTileset(document, document.level.art.tilesets[0] as SheetTileset, null)
    expect((document.level.art.layers[0] as TileLayer).auto!.tiles.filter(Boolean)).toEqual([])
  })
})
