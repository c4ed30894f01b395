import { describe, expect, it } from 'vitest'
import { formatLevelFile, parseLevelFile } from '../formats/foothold/level-file'
import { parseTextLevel } from '../formats/text/text-level'
import { FLIP_Y, findTileImage, type SheetTileset, type TileLayer } from '../level/art'
import { Cell } from '../level/cells'
import {
  addLayer,
  addTileset,
  updateLayer,
  moveLayer,
  replaceTileset,
  setAutoTiling,
  getSheetDimensions,
  getLayerStack,
} from './art'
import { extractAutoTiles } from './auto-tile-layouts'
import { LevelDocument } from './document'
import { getTileGrid } from './grid'

const createSheetFields = (image: string) => ({
  name: image,
  image,
  tileWidth: 8,
  tileHeight: 8,
  margin: 0,
  spacing: 0,
  columns: 2,
  tileCount: 4,
})
const getFirstLayerTiles = ({ level }: LevelDocument) => (level.art.layers[0] as TileLayer).tiles

it('counts the whole tiles of an image with a margin and spacing', () => {
  const layout = { tileWidth: 16, tileHeight: 8, margin: 1, spacing: 2 }
  expect(getSheetDimensions({ width: 54, height: 18 }, layout)).toEqual({ columns: 3, tileCount: 3 })
  expect(getSheetDimensions({ width: 10, height: 50 }, layout).tileCount).toBe(0)
})

it('auto-tiles from a 3 × 3 block, and updates after each cell edit', () => {
  const document = new LevelDocument(parseTextLevel('P....\n.###.\n.###.\n.###.\n.....'))
  addLayer(document, 16, 16)
  const tiles = extractAutoTiles({ width: 3, height: 3, values: Uint32Array.of(1, 2, 3, 4, 5, 6, 7, 8, 9) })
  updateLayer(document, 0, { auto: { cell: 'solid', tiles } }, 'Auto')
  expect(getFirstLayerTiles(document).join('')).toBe('00000' + '01230' + '04560' + '07890' + '00000')
  document.paintCells({ x: 1, y: 1, width: 3, height: 1 }, Cell.empty, 'Erase')
  expect(getFirstLayerTiles(document).join('')).toBe('00000' + '00000' + '01230' + '07890' + '00000')
})

it('preserves the tiles of other tilesets when one is enlarged or removed', () => {
  const document = new LevelDocument(parseTextLevel('P.'))
  for (const image of ['a.png', 'b.png']) addTileset(document, createSheetFields(image))
  addLayer(document, 8, 8)
  getFirstLayerTiles(document).set([4, FLIP_Y + 6])
  const listPictures = () =>
    Array.from(getFirstLayerTiles(document), (tile) => findTileImage(document.level.art.tilesets, tile)?.picture)
  const before = listPictures()
  const getFirstTileset = () => document.level.art.tilesets[0] as SheetTileset
  replaceTileset(document, getFirstTileset(), { ...getFirstTileset(), tileCount: 40 })
  expect(listPictures()).toEqual(before)
  replaceTileset(document, getFirstTileset(), null)
  expect([listPictures(), getFirstLayerTiles(document)[1] & FLIP_Y]).toEqual([[undefined, before[1]], FLIP_Y])
})

it('moves a layer behind another layer and behind the collision layer', () => {
  const document = new LevelDocument(parseTextLevel('P.'))
  addLayer(document, 16, 16)
  const index = moveLayer(document, moveLayer(document, addLayer(document, 16, 16), -1), -1)
  const { art } = document.level
  expect(art.layers[index].name).toBe('Art 2')
  expect(getLayerStack(art).map((id) => art.layers[id]?.name ?? id)).toEqual([
    'Art 2',
    'collision',
    'entities',
    'Art 1',
  ])
})

it('uses an inner corner tile where only a diagonal neighbour is empty, if the rule has one', () => {
  const getCentreTiles = (height: number) => {
    const document = new LevelDocument(parseTextLevel('P....\n.###.\n.###.\n.###.\n.....'))
    addLayer(document, 16, 16)
    const values = new Uint32Array(4 * height).map((_, index) => index + 1)
    updateLayer(document, 0, { auto: { cell: 'solid', tiles: extractAutoTiles({ width: 4, height, values }) } }, 'Auto')
    return [1, 3].flatMap((y) =>
      [1, 3].map((x) => {
        document.paintCells({ x, y, width: 1, height: 1 }, 0, 'Erase')
        const tile = (document.level.art.layers[0] as TileLayer).tiles[12]
        document.undo()
        return tile
      }),
    )
  }
  expect([getCentreTiles(5), getCentreTiles(4)]).toEqual([
    [17, 18, 19, 20],
    [6, 6, 6, 6],
  ])
})

const createRule = (tile: number) => Array<number>(16).fill(tile)

it('keeps the rule and the tiles while auto-tiling is disabled', () => {
  const document = new LevelDocument(parseTextLevel('P.\n##'))
  for (const image of ['a.png', 'b.png']) addTileset(document, createSheetFields(image))
  addLayer(document, 8, 8)
  setAutoTiling(document, 0, { cell: 'solid', defaultTiles: createRule(6) })
  setAutoTiling(document, 0, { cell: null })
  expect([...getFirstLayerTiles(document)]).toEqual([0, 0, 6, 6])
  const [getFirstTileset] = document.level.art.tilesets as SheetTileset[]
  replaceTileset(document, getFirstTileset, { ...getFirstTileset, tileCount: 6 })
  const reopened = new LevelDocument(parseLevelFile(formatLevelFile(document.level)))
  setAutoTiling(reopened, 0, { cell: 'solid', defaultTiles: createRule(1) })
  expect([...getFirstLayerTiles(reopened)]).toEqual([0, 0, 8, 8])
})

it('does not erase painted tiles for a rule that has no tiles yet', () => {
  const document = new LevelDocument(parseTextLevel('P.\n##'))
  addLayer(document, 16, 16)
  getFirstLayerTiles(document).set([1, 2, 3, 4])
  setAutoTiling(document, 0, { cell: 'solid' })
  expect([...getFirstLayerTiles(document)]).toEqual([1, 2, 3, 4])
})

describe('a change of tile size', () => {
  /** An image of 64 × 64 pixels. */
  const createSheet = (tileWidth: number, tileHeight = tileWidth) => {
    const layout = { tileWidth, tileHeight, margin: 0, spacing: 0 }
    return {
      ...createSheetFields(`${tileWidth}.png`),
      ...layout,
      ...getSheetDimensions({ width: 64, height: 64 }, layout),
    }
  }
  function createDocument(tileWidth: number, tileHeight = tileWidth): LevelDocument {
    const document = new LevelDocument(parseTextLevel('P.\n##'))
    addTileset(document, createSheet(tileWidth, tileHeight))
    addLayer(document, tileWidth, tileHeight)
    return document
  }
  function resliceTileset(document: LevelDocument, index: number, side: number): void {
    const previous = document.level.art.tilesets[index] as SheetTileset
    replaceTileset(document, previous, { ...previous, ...createSheet(side) })
  }
  function expectOneTilePerCell({ level }: LevelDocument, side: number): void {
    expect(level.art.pixelsPerCell).toBe(side)
    expect(getTileGrid(level, level.art.layers[0] as TileLayer).tileBounds).toEqual({ x: 0, y: 0, width: 1, height: 1 })
  }

  it.each([
    [8, [1, 0, 0, 55]],
    [32, [1, 0, 0, 4]],
  ])('from 16 to %i keeps each tile on its cell and its part of the image, in one undo step', (side, expected) => {
    const document = createDocument(16)
    getFirstLayerTiles(document).set([1, 0, 0, 16])
    const before = formatLevelFile(document.level)
    resliceTileset(document, 0, side)
    expectOneTilePerCell(document, side)
    expect([...getFirstLayerTiles(document)]).toEqual(expected)
    document.undo()
    expect(formatLevelFile(document.level)).toBe(before)
  })

  it('updates the layer when only tileHeight changes', () => {
    const document = createDocument(16, 32)
    setAutoTiling(document, 0, { cell: 'solid', tiles: createRule(1) })
    resliceTileset(document, 0, 16)
    expectOneTilePerCell(document, 16)
    expect([...getFirstLayerTiles(document)]).toEqual([0, 0, 1, 1])
  })

  it.each(['before', 'after'])(
    'adopts the tile size of a tileset that is added %s the previous one is removed',
    (order) => {
      const document = createDocument(16)
      getFirstLayerTiles(document).fill(1)
      if (order === 'before') addTileset(document, createSheet(32))
      replaceTileset(document, document.level.art.tilesets[0], null)
      if (order === 'after') addTileset(document, createSheet(32))
      expectOneTilePerCell(document, 32)
    },
  )

  it('adopts the tile size of another tileset that the auto-tiling rule uses', () => {
    const document = createDocument(16)
    setAutoTiling(document, 0, { cell: 'solid', tiles: createRule(1) })
    addTileset(document, createSheet(32))
    setAutoTiling(document, 0, { cell: 'solid', tiles: createRule(17) })
    expectOneTilePerCell(document, 32)
    expect([...getFirstLayerTiles(document)]).toEqual([0, 0, 17, 17])
  })

  it('keeps pixelsPerCell when a second tileset is resliced', () => {
    const document = createDocument(16)
    getFirstLayerTiles(document).fill(1)
    addTileset(document, createSheet(16))
    resliceTileset(document, 1, 32)
    expectOneTilePerCell(document, 16)
  })
})
