import { expect, it } from 'vitest'
import { formatTextLevel, parseTextLevel } from '../formats/text/text-level'
import { countTileSlots, type TileLayer } from '../level/art'
import { Cell } from '../level/cells'
import { createLevel } from '../level/level'
import { LIMITS } from '../limits'
import { parseInputs } from '../physics/buttons'
import { createTestSimulation } from '../testing/play'
import { checkRuns, recordRun } from '../playtest/runs'
import { addLayer, setLayerView, setArt } from './art'
import type { Axis } from './block'
import { LevelDocument } from './document'
import { resizeLevel, spliceLevel } from './resize'

const createDocument = () => new LevelDocument(parseTextLevel('P.oG\n#^##'))
const getTextRows = ({ level }: LevelDocument) => formatTextLevel(level).trimEnd().split('\n')

it('widens a gap with empty or repeated columns, and narrows it again', () => {
  const document = createDocument()
  spliceLevel(document, { axis: 'x', position: 1, count: 1, duplicatesLines: true })
  expect(getTextRows(document)).toEqual(['P..oG', '#^^##'])
  spliceLevel(document, { axis: 'x', position: 3, count: 2 })
  expect(getTextRows(document)).toEqual(['P....oG', '#^^..##'])
  spliceLevel(document, { axis: 'x', position: 2, count: -4 })
  expect(getTextRows(document)).toEqual(['P.G', '#^#'])
})

it('moves the last goal out of deleted columns, and deletes any other', () => {
  const document = new LevelDocument(parseTextLevel('P#.GG\n#####'))
  spliceLevel(document, { axis: 'x', position: 4, count: -1 })
  expect(document.level.entities).toHaveLength(2)
  spliceLevel(document, { axis: 'x', position: 3, count: -1 })
  expect(getTextRows(document)).toEqual(['P#G', '###'])
})

it('resizes from any edge, and keeps the start and the goal', () => {
  const document = createDocument()
  resizeLevel(document, { x: -1, y: -1, width: 4, height: 4 })
  expect(getTextRows(document)).toEqual(['....', '.P.G', '.#^#', '....'])
  resizeLevel(document, { x: 2, y: 1, width: 2, height: 2 })
  expect(getTextRows(document)).toEqual(['PG', '^#'])
})

it('resizes, shifts and deletes marks', () => {
  const document = createDocument()
  const createMark = (x: number, width: number) => ({ x, y: 0, width, height: 1 })
  document.setFields({ marks: [createMark(0, 2), createMark(1, 2), createMark(2, 1)] }, 'Mark')
  spliceLevel(document, { axis: 'x', position: 2, count: 3 })
  expect(document.level.marks).toEqual([createMark(0, 2), createMark(1, 5), createMark(5, 1)])
  spliceLevel(document, { axis: 'x', position: 0, count: -2 })
  expect(document.level.marks).toEqual([createMark(0, 4), createMark(3, 1)])
})

it('duplicates an unmodelled region with its columns, for any overlap of the two ranges', () => {
  const intervals = [0, 1, 2, 3].flatMap((from) => [1, 2, 3, 4].slice(0, 4 - from).map((length) => [from, length]))
  for (const [x, width] of intervals)
    for (const [position, count] of intervals) {
      const document = new LevelDocument(parseTextLevel('P..G\n####'))
      document.level.cells.fill(Cell.hazard, 4 + x, 4 + x + width)
      document.setFields({ unmodelled: [{ x, y: 1, width, height: 1, type: 'slope', treatedAs: null }] }, 'Hatch')
      spliceLevel(document, { axis: 'x', position, count, duplicatesLines: true })
      const floor = Array<string>(4 + count).fill('#')
      for (const region of document.level.unmodelled) floor.fill('^', region.x, region.x + region.width)
      expect(floor.join('')).toBe(getTextRows(document)[1])
    }
})

it('keeps a saved run that ends below the level valid when rows above it are inserted or deleted', () => {
  const document = new LevelDocument(parseTextLevel('......\nP.....\n#.....'))
  const createLevelSimulation = () => createTestSimulation('asymmetric', getTextRows(document))
  const run = recordRun(createLevelSimulation(), 'Fall', parseInputs('20R 100-'))
  expect(run).toMatchObject({ outcome: 'dead', end: { y: 3 } })
  document.setFields({ runs: [run] }, 'Save run')
  for (const count of [2, -3]) {
    spliceLevel(document, { axis: 'y', position: 0, count })
    expect(checkRuns(createLevelSimulation(), document.level.runs)).toMatchObject([{ holds: true }])
  }
})

it('keeps art of any tile size over the same cells', () => {
  const document = createDocument()
  for (const size of [8, 32]) {
    const index = addLayer(document, size, size)
    const layer = document.level.art.layers[index] as TileLayer
    layer.tiles[layer.columns - 1] = 7
  }
  const sprites = [{ tile: 1, x: 48, y: 0, width: 16, height: 16 }]
  const { layers } = document.level.art
  setArt(document, { layers: [...layers, { ...layers[0], kind: 'sprites', sprites }] }, 'Sprites')
  const getPixelPositions = () =>
    document.level.art.layers.map((layer) =>
      layer.kind === 'tiles'
        ? layer.offsetX + (layer.tiles.indexOf(7) % layer.columns) * layer.tileWidth
        : layer.sprites[0].x,
    )
  expect(getPixelPositions()).toEqual([56, 32, 48])
  resizeLevel(document, { x: -3, y: 0, width: 7, height: 2 })
  expect(getPixelPositions()).toEqual([104, 80, 96])
  spliceLevel(document, { axis: 'x', position: 0, count: -1 })
  expect(getPixelPositions()).toEqual([88, 64, 80])
})

/** A level of 12 × 12 cells of 16 pixels, with one layer of distinct tiles. */
function createTiledDocument(size: number): LevelDocument {
  const document = new LevelDocument(parseTextLevel(`P${'.'.repeat(11)}${'\n............'.repeat(11)}`))
  const index = addLayer(document, size, size)
  const { tiles } = document.level.art.layers[index] as TileLayer
  tiles.set(tiles.map((_, tileIndex) => tileIndex + 1))
  return document
}

/** Returns sorted pairs of a tile and its position along `axis`, in pixels. */
function listTilePositions({ level }: LevelDocument, axis: Axis): number[][] {
  return (level.art.layers as TileLayer[])
    .flatMap(({ tiles, columns, offsetX, offsetY, tileWidth, tileHeight }) =>
      [...tiles].map((tile, tileIndex) => [
        tile,
        axis === 'x'
          ? offsetX + (tileIndex % columns) * tileWidth
          : offsetY + Math.floor(tileIndex / columns) * tileHeight,
      ]),
    )
    .filter(([tile]) => tile)
    .sort((a, b) => a[0] - b[0] || a[1] - b[1])
}

it.each([8, 12, 16, 24, 32, 48])(
  'keeps each tile of %d pixels on its cells after a splice inside the level',
  (size) => {
    for (const axis of ['x', 'y'] as const)
      for (const position of [3, 4, 6])
        for (const [count, duplicatesLines] of [[1], [2], [-1], [-2], [-3], [1, true], [3, true]] as [
          number,
          boolean?,
        ][]) {
          const document = createTiledDocument(size)
          const [before, art] = [listTilePositions(document, axis), structuredClone(document.level.art)]
          spliceLevel(document, { axis, position, count, duplicatesLines })
          const expected = before.flatMap(([tile, from]) => {
            if (from < position * 16) return [[tile, from]]
            const isWithin = from + size <= (position + Math.abs(count)) * 16
            if (isWithin && count < 0) return []
            return [...(isWithin && duplicatesLines ? [[tile, from]] : []), [tile, from + count * 16]]
          })
          expect(listTilePositions(document, axis)).toEqual(expected)
          document.undo()
          expect(document.level.art).toEqual(art)
        }
  },
)

it('splits a layer only while its tiles are misaligned', () => {
  const document = createTiledDocument(32)
  const listLayerNames = () => document.level.art.layers.map(({ name }) => name)
  const before = listTilePositions(document, 'x')
  spliceLevel(document, { axis: 'x', position: 5, count: 1 })
  expect(listLayerNames()).toEqual(['Art 1', 'Art 1 (shifted)'])
  spliceLevel(document, { axis: 'x', position: 5, count: -1 })
  expect([listLayerNames(), listTilePositions(document, 'x')]).toEqual([['Art 1'], before])

  for (const position of [2, 5, 8, 11])
    for (const axis of ['x', 'y'] as const) spliceLevel(document, { axis, position, count: 1 })
  expect(new Set(listLayerNames()).size).toBe(4)
  expect([listLayerNames().length, listTilePositions(document, 'x').length]).toEqual([4, 36])
})

it('splices locked layers too, so that the layers stay aligned', () => {
  const document = createDocument()
  addLayer(document, 16, 16)
  const getLayer = () => document.level.art.layers[0] as TileLayer
  getLayer().tiles[3] = 7
  for (const id of ['collision', 'entities', 0] as const) setLayerView(document, id, { locked: true }, 'Lock')
  spliceLevel(document, { axis: 'x', position: 1, count: -1 })
  expect([getTextRows(document), getLayer().tiles.indexOf(7)]).toEqual([['PoG', '###'], 2])
})

it('rejects an edit that would exceed LIMITS.artTiles', () => {
  const document = new LevelDocument(createLevel(2048, 2048))
  for (let layer = 0; layer < 4; layer++) addLayer(document, 8, 8)
  expect(countTileSlots(document.level.art.layers)).toBe(LIMITS.artTiles)
  expect(() => addLayer(document, 16, 16)).toThrow(/Delete a layer/)
  expect(() => spliceLevel(document, { axis: 'y', position: 9, count: 1 })).toThrow(/Delete a layer/)
  expect([document.level.height, document.level.art.layers.length]).toEqual([2048, 4])
})
