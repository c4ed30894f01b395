import { expect, it } from 'vitest'
import { formatTextLevel, parseTextLevel } from '../formats/text/text-level'
import { FLIP_X, findTileImage, type TileLayer } from '../level/art'
import { addLayer, addTileset, updateLayer, setLayerView, rescaleArt } from './art'
import { parseStamp, createStamp } from './stamp'
import { parseClipText, formatClipText, copyRegion, flipClip, pasteClip, listPasteErrors } from './clip'
import { addEntities } from './entities'
import {
  createCutSelection,
  flipFloatingSelection,
  moveFloatingSelection,
  placeFloatingSelection,
  deleteFloatingSelection,
} from './floating-selection'
import { LevelDocument } from './document'
import { getBoundsRegion, getRowSpans } from '../level/geometry'
import { getTileGrid, toGridCoordinates } from './grid'

const appendTileLayer = (document: LevelDocument) => {
  addLayer(document, 16, 16)
  return document.level.art.layers.at(-1) as TileLayer
}
const createDocument = () => new LevelDocument(parseTextLevel('Po..\n#=.~'))
const getTextRows = ({ level }: LevelDocument) => formatTextLevel(level).trimEnd().split('\n')

const moveRegion = (document, region, to) =>
  placeFloatingSelection(document, moveFloatingSelection(createCutSelection(document.level, region), to), '')
const flipRegion = (document, region, axis) =>
  placeFloatingSelection(document, flipFloatingSelection(createCutSelection(document.level, region), axis), '')

it('restores the content under a floating selection when it moves again, and undoes each move separately', () => {
  const rows = ['P#.....', '.o..=G~', '....###']
  const document = new LevelDocument(parseTextLevel(rows.join('\n')))
  const floatingSelection = moveRegion(document, { x: 0, y: 0, width: 2, height: 2 }, { x: 4, y: 1 })
  expect(getTextRows(document)).toEqual(['.......', '....PG~', '....#o#'])
  const first = getTextRows(document)
  placeFloatingSelection(document, moveFloatingSelection(floatingSelection, { x: 2, y: 0 }), '')
  expect(getTextRows(document)).toEqual(['..P#...', '...o=G~', '....###'])
  document.undo()
  expect(getTextRows(document)).toEqual(first)
  document.undo()
  expect(getTextRows(document)).toEqual(rows)
})

it('clears a solid cell for a moved start, and keeps overlapping entities', () => {
  const document = new LevelDocument(parseTextLevel('Poo#Go'))
  const listEntities = () => document.level.entities.map(({ kind, x }) => `${x} ${kind}`).sort()
  moveRegion(document, { x: 0, y: 0, width: 3, height: 1 }, { x: 3, y: 0 })
  expect([listEntities(), document.level.cells[3]]).toEqual([['3 start', '4 coin', '4 goal', '5 coin'], 0])
  moveRegion(document, { x: 4, y: 0, width: 1, height: 1 }, { x: 3, y: 0 })
  expect(listEntities()).toEqual(['3 coin', '3 goal', '3 start', '5 coin'])
})

it('distinguishes two layers with the same name, and extends a layer that is too small for moved tiles', () => {
  const source = createDocument()
  for (const tile of [1, 2]) {
    appendTileLayer(source).tiles[tile] = tile
    updateLayer(source, tile - 1, { name: 'Walls' }, 'Rename')
  }
  const target = createDocument()
  const getFirstRows = () => target.level.art.layers.map((layer) => (layer as TileLayer).tiles.slice(0, 4).join(''))
  pasteClip(target, copyRegion(source.level, getBoundsRegion(source.level)), { x: 0, y: 0 }, /* isOpaque */ true)
  expect(getFirstRows()).toEqual(['0100', '0020'])
  updateLayer(target, 0, { offsetX: 16, columns: 1, rows: 1, tiles: Uint32Array.of(1) }, 'Crop')
  moveRegion(target, { x: 1, y: 0, width: 2, height: 1 }, { x: 0, y: 0 })
  expect(getFirstRows()).toEqual(['1000', '0200'])
})

it('moves and flips cells, entities and art together', () => {
  const document = createDocument()
  const { tiles } = appendTileLayer(document)
  tiles[4] = 3
  moveRegion(document, { x: 0, y: 0, width: 2, height: 2 }, { x: 1, y: 0 })
  expect([getTextRows(document), tiles.indexOf(3)]).toEqual([['.Po.', '.#=~'], 5])
  flipRegion(document, getBoundsRegion(document.level), 'x')
  expect([getTextRows(document), tiles.indexOf(FLIP_X + 3)]).toEqual([['.oP.', '~=#.'], 6])
  flipRegion(document, getBoundsRegion(document.level), 'y')
  expect(getTextRows(document)).toEqual(['~=#.', '.oP.'])
})

it('flips a hitbox with its entity', () => {
  const box = { x: 0.25, y: 0, width: 1, height: 0.5 }
  const clip = { ...parseClipText('..'), entities: [{ kind: 'coin', x: 0, y: 0, hitbox: { inner: box, outer: box } }] }
  expect(flipClip(clip, 'x').entities).toMatchObject([{ x: 1, hitbox: { outer: { x: -0.25, y: 0 } } }])
  expect(flipClip(clip, 'y').entities).toMatchObject([{ x: 0, hitbox: { inner: { x: 0.25, y: 0.5 } } }])
})

it('moves the marks that the region contains', () => {
  const document = createDocument()
  const straddlingMark = { x: 1, y: 1, width: 3, height: 1 }
  document.setFields({ marks: [{ x: 1, y: 0, width: 1, height: 1, note: 'Later' }, straddlingMark] }, 'Mark')
  moveRegion(document, { x: 0, y: 0, width: 2, height: 2 }, { x: 2, y: 0 })
  expect(document.level.marks).toEqual([straddlingMark, { x: 3, y: 0, width: 1, height: 1, note: 'Later' }])
  flipRegion(document, getBoundsRegion(document.level), 'x')
  expect(document.level.marks.map(({ x }) => x)).toEqual([0, 0])
  document.undo()
  document.undo()
  expect(document.level.marks.map(({ x }) => x)).toEqual([1, 1])
})

it('restores the content under a floating selection when it is deleted', () => {
  const document = new LevelDocument(parseTextLevel('P#.G\n.=.~'))
  deleteFloatingSelection(document, moveRegion(document, { x: 1, y: 0, width: 1, height: 2 }, { x: 3, y: 0 }))
  expect(getTextRows(document)).toEqual(['P..G', '...~'])
})

it('copies the clipped part of an unmodelled region by paste or stamp, without duplicates', () => {
  const source = createDocument()
  const slope = { type: 'slope', treatedAs: null, x: 0, y: 1, width: 2, height: 1 }
  source.setFields({ unmodelled: [slope] }, 'Import')
  const clip = copyRegion(source.level, { x: 1, y: 0, width: 2, height: 2 })
  for (const pastedClip of [clip, parseStamp(JSON.parse(JSON.stringify(createStamp('Slope', clip))))]) {
    const document = createDocument()
    for (let repetition = 0; repetition < 2; repetition++)
      pasteClip(document, pastedClip, { x: 2, y: 0 }, /* isOpaque */ false)
    expect(document.level.unmodelled).toEqual([{ ...slope, x: 2, width: 1 }])
  }
  pasteClip(source, clip, { x: 1, y: 0 }, /* isOpaque */ false)
  expect(source.level.unmodelled).toEqual([slope])
  source.setFields({ unmodelled: [{ ...slope, treatedAs: 'steps' }] }, 'Treat')
  pasteClip(source, clip, { x: 1, y: 0 }, /* isOpaque */ true)
  expect(source.level.unmodelled.map(({ treatedAs }) => treatedAs)).toEqual(['steps', null])
})

it('splits an unmodelled region when some of its cells are moved', () => {
  const document = createDocument()
  const slope = { type: 'slope', treatedAs: null, x: 0, y: 0, width: 2, height: 2 }
  document.setFields({ unmodelled: [slope] }, 'Import')
  moveRegion(document, { x: 1, y: 1, width: 1, height: 1 }, { x: 3, y: 1 })
  const cell = { ...slope, y: 1, width: 1, height: 1 }
  expect(document.level.unmodelled).toEqual([{ ...slope, height: 1 }, cell, { ...cell, x: 3 }])
})

it('reports the JSON path, without a line number, for an invalid stamp', () => {
  expect(() => parseStamp({ name: 'Bad', rows: ['#'], marks: [{ x: 0 }] })).toThrow(/^marks\[0\]\.y: /)
})

it('does not modify locked layers', () => {
  const document = createDocument()
  setLayerView(document, 'entities', { locked: true }, 'Lock')
  flipRegion(document, getBoundsRegion(document.level), 'x')
  expect(getTextRows(document)).toEqual(['Po..', '~.=#'])
})

it.each(['#P\n.G', '#p\r\n g\r\n\r\n', '\uFEFF#P\n.G', '```text\n#P\n.G\n```\n', '\n\n#P  \n.G  \n  '])(
  'pastes %j',
  (text) => {
    const document = createDocument()
    pasteClip(document, parseClipText(text), { x: 0, y: 0 }, /* isOpaque */ true)
    expect(getTextRows(document)).toEqual(['#P..', '.G.~'])
  },
)

it('formats a clip as a text level, and reports the position of invalid text', () => {
  expect(formatClipText(copyRegion(createDocument().level, { x: 1, y: 0, width: 3, height: 2 }))).toBe('o..\n=.~\n')
  expect(() => parseClipText('##\n#?')).toThrow(/line 2, column 2/)
})

function createDocumentWithTilesets(...images: string[]) {
  const document = createDocument()
  const sheet = { name: 'a', tileWidth: 16, tileHeight: 16, margin: 0, spacing: 0, columns: 2, tileCount: 4 }
  for (const image of images) addTileset(document, { ...sheet, image })
  return document
}
const getPictureAt = ({ level: { art } }: LevelDocument, tileIndex: number) =>
  findTileImage(art.tilesets, (art.layers[0] as TileLayer).tiles[tileIndex])?.picture

it.each([[[]], [['a.png']], [['b.png']], [['b.png', 'a.png']]])(
  'pastes the same picture into a level with the tilesets %j, and a stamp does too',
  (images) => {
    const source = createDocumentWithTilesets('unused.png', 'a.png')
    appendTileLayer(source).tiles[0] = FLIP_X + 6
    const clip = copyRegion(source.level, { x: 0, y: 0, width: 1, height: 1 })
    for (const pastedClip of [clip, parseStamp(JSON.parse(JSON.stringify(createStamp('One', clip))))]) {
      const document = createDocumentWithTilesets(...images)
      pasteClip(document, pastedClip, { x: 2, y: 0 }, /* isOpaque */ true)
      expect(getPictureAt(document, 2)).toEqual(getPictureAt(source, 0))
      expect((document.level.art.layers[0] as TileLayer).tiles[2]).toBeGreaterThan(FLIP_X)
      expect(document.level.art.tilesets.map(({ image }) => image)).toEqual([...new Set([...images, 'a.png'])])
    }
  },
)

it('lists the parts of a clip that cannot be pasted', () => {
  const [source, target] = [createDocumentWithTilesets('a.png'), createDocumentWithTilesets('a.png')]
  for (const document of [source, target]) appendTileLayer(document).tiles[0] = 1
  const clip = copyRegion(source.level, getBoundsRegion(source.level))
  expect(listPasteErrors(target.level, clip)).toEqual([])
  setLayerView(target, 0, { visible: false }, 'Hide')
  setLayerView(target, 'collision', { locked: true }, 'Lock')
  expect(listPasteErrors(target.level, clip)).toEqual([
    'The collision layer is locked.',
    'The layer “Art 1” is hidden.',
  ])
  rescaleArt(target, 8)
  expect(listPasteErrors(target.level, clip)[1]).toMatch(/16 pixels of art to a cell, and this level 8/)
})

it('reports that sprite layers are not copied', () => {
  const { level } = createDocumentWithTilesets('a.png')
  const sprites = [{ tile: 1, x: 40, y: 8, width: 16, height: 16 }]
  level.art.layers = [{ ...appendTileLayer(createDocument()), kind: 'sprites', name: 'Trees', sprites }]
  const listPasteErrorsAt = (x: number) => listPasteErrors(level, copyRegion(level, { x, y: 0, width: 2, height: 2 }))
  expect([listPasteErrorsAt(0), listPasteErrorsAt(2)]).toEqual([[], ['The layer “Trees” holds loose pictures.']])
})

it('stores in a stamp the entities that text cannot represent, except the start', () => {
  const document = createDocument()
  const others = [
    { kind: 'checkpoint', x: 2, y: 0 },
    { kind: 'coin', x: 3, y: 1 },
  ] as const
  addEntities(document, [...others])
  const stamp = createStamp('All', copyRegion(document.level, getBoundsRegion(document.level)))
  expect(stamp.rows).toEqual(['.o..', '#=.~'])
  expect(parseStamp(stamp).entities).toEqual([{ kind: 'coin', x: 1, y: 0 }, ...others])
})

it('keeps every tile larger than a cell, wherever in the level a selection is moved', () => {
  for (const size of [24, 32, 48])
    for (let from = 0; from <= 4; from++)
      for (let to = 0; to <= 4; to++) {
        const document = new LevelDocument(parseTextLevel(['P.....', ...Array(5).fill('......')].join('\n')))
        const getLayer = () => document.level.art.layers[0] as TileLayer
        addLayer(document, size, size)
        const region = { x: from, y: from, width: 2, height: 2 }
        const grid = getTileGrid(document.level, getLayer())
        document.paintGrid(grid, getRowSpans(toGridCoordinates(grid, region)), 1, 'Paint')
        const countTiles = () => getLayer().tiles.filter(Boolean).length
        const before = countTiles()
        moveRegion(document, region, { x: to, y: to })
        expect({ size, from, to, count: countTiles() }).toEqual({ size, from, to, count: before })
      }
})

it('stores in a stamp every entity of one cell, in order', () => {
  const document = createDocument()
  const entities = (['goal', 'coin'] as const).map((kind) => ({ kind, x: 2, y: 0 }))
  for (const stacked of [entities, entities.toReversed()]) {
    document.setFields({ entities: stacked }, 'Place')
    const stamp = createStamp('Stack', copyRegion(document.level, getBoundsRegion(document.level)))
    expect(parseStamp(stamp).entities).toEqual(stacked)
  }
})
