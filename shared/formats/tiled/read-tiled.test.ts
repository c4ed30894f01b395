import { gzipSync, zlibSync } from 'fflate'
import { fromUint8Array } from 'js-base64'
import { expect, test } from 'vitest'
import { getNoteTexts } from '../read-context'
import { FLIP_X, findTileImage } from '../../level/art'
import { formatLevelFile } from '../foothold/level-file'
import {
  formatObjectLayer,
  readFiles,
  formatRows,
  SAMPLE_MAPS,
  formatTileLayer,
  formatTileset,
  formatTmx,
} from '../testing/sample-maps'

const GIDS = [0, 2 + FLIP_X, 1, 1]
const BYTES = new Uint8Array(Uint32Array.from(GIDS).buffer)
/** Wraps `bytes` in a Zstandard frame with one uncompressed block. */
const encodeZstdFrame = (bytes: Uint8Array) =>
  Uint8Array.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, (bytes.length << 3) | 1, 0, 0, ...bytes])
const formatBase64Data = (bytes: Uint8Array, compression = '') =>
  `<data encoding="base64" compression="${compression}">\n ${fromUint8Array(bytes)}\n</data>`
const createMapFiles = (data: string) => ({
  'a.tmx': formatTmx(2, 2, formatTileset(), `<layer name="Ground" width="2" height="2">${data}</layer>`),
})

test.each([
  [
    'elements',
    `<data>\n<tile/>\n${GIDS.slice(1)
      .map((gid) => `<tile gid="${gid}"/>`)
      .join('\n')}</data>`,
  ],
  ['CSV', `<data encoding="csv">\n${GIDS.join(',\n')}\n</data>`],
  ['base64', formatBase64Data(BYTES)],
  ['zlib', formatBase64Data(zlibSync(BYTES), 'zlib')],
  ['gzip', formatBase64Data(gzipSync(BYTES), 'gzip')],
  ['zstd', formatBase64Data(encodeZstdFrame(BYTES), 'zstd')],
])('reads tiles stored as %s', async (_, data) => {
  const { level } = await readFiles(createMapFiles(data))
  expect([...level.art.layers[0].tiles]).toEqual(GIDS)
  expect(formatRows(level)).toEqual(['.#', '##'])
})

test.each([
  [
    'too few tiles',
    createMapFiles('<data encoding="csv">1,1</data>'),
    /a\.tmx: layer "Ground": it has 2 tiles, and should have 4/,
  ],
  [
    'too few zstd tiles',
    createMapFiles(formatBase64Data(encodeZstdFrame(BYTES.subarray(4)), 'zstd')),
    /fewer than its 4 tiles/,
  ],
  [
    'a decompression bomb',
    createMapFiles(formatBase64Data(zlibSync(new Uint8Array(2 ** 24)), 'zlib')),
    /more than its 4 tiles/,
  ],
  ['damaged data', createMapFiles(formatBase64Data(BYTES, 'gzip')), /layer "Ground": it/],
  ['an unknown compression', createMapFiles(formatBase64Data(BYTES, 'lzma')), /"lzma", is not zlib/],
  ['a huge map', { 'a.tmx': formatTmx(100_000, 2) }, /1 to 4096 cells/],
  ['deep groups', { 'a.tmx': formatTmx(2, 2, '<group>'.repeat(99), '</group>'.repeat(99)) }, /nested more than 64/],
  [
    'an isometric map',
    { 'a.tmx': formatTmx(2, 2).replace('orthogonal', 'isometric') },
    /"isometric"; Foothold reads only orthogonal/,
  ],
  ['broken XML', { 'a.tmx': formatTmx(2, 2, '<layer>') }, /a\.tmx, line \d: not valid XML/],
  ['a damaged tileset', { ...SAMPLE_MAPS.tmx, 'sets/art.tsx': '<tileset' }, /^sets\/art\.tsx.*not valid XML/],
  [
    'a path to anything else',
    { 'a.tmx': formatTmx(2, 2, '<tileset firstgid="1" source="notes.md"/>'), 'notes.md': '' },
    /not a tileset/,
  ],
])('rejects %s', (_, files, message) => expect(readFiles(files)).rejects.toThrow(message))

test('makes image paths relative to the map, and remaps template gids', async () => {
  const { art } = (await readFiles(SAMPLE_MAPS.tmx)).level
  const [ground, sky, objects] = art.layers
  expect(ground.offsetX).toBe(32)
  expect(sky.sprites.map(({ x }) => x)).toEqual([0, 64, 128])
  expect(objects.sprites).toEqual([{ tile: 5, x: 32, y: 32, width: 32, height: 32 }])
  expect(findTileImage(art.tilesets, 5).picture).toEqual({
    image: '../sets/art.png',
    x: 32,
    y: 32,
    width: 32,
    height: 32,
  })
})

test('accepts U+FFFD in a name, and still rejects malformed XML after it', async () => {
  const layer = formatTileLayer('Ground \ufffd', ['1'])
  expect(formatRows((await readFiles({ 'a.tmx': formatTmx(1, 1, layer) })).level)).toEqual(['#'])
  await expect(readFiles({ 'a.tmx': formatTmx(1, 1, layer, '<group name=a/>') })).rejects.toThrow('not valid XML')
})

test('rotates a tile object about its anchor', async () => {
  const centredTileset = formatTileset().replace('name="art"', 'name="art" objectalignment="center"')
  const map = formatTmx(
    3,
    3,
    centredTileset,
    formatObjectLayer('Walls', 'gid="1" x="48" y="48" width="96" height="32" rotation="90"'),
  )
  const { level } = await readFiles({ 'a.tmx': map })
  expect(formatRows(level)).toEqual(['.#.', '.#.', '.#.'])
  expect(level.art.layers[0].sprites[0]).toMatchObject({ x: expect.closeTo(64), y: expect.closeTo(0), rotation: 90 })
})

test('opens without its tileset, keeps the reference, and applies a relink', async () => {
  const files = {
    'a.tmx': formatTmx(2, 1, '<tileset firstgid="1" source="old/é.tsx"/>', formatTileLayer('Ground', ['12'])),
  }
  const unresolved = await readFiles(files)
  expect(formatRows(unresolved.level)).toEqual(['##'])
  expect(getNoteTexts(unresolved.notes).join()).toContain('Missing: old/é.tsx')
  expect(formatLevelFile(unresolved.level)).toContain('old/é.tsx')
  const rules = { relinked: { 'old/é.tsx': 'new.tsx' } }
  const relinked = await readFiles({ ...files, 'new.tsx': formatTileset('<tile id="1" type="lava"/>') }, { rules })
  expect(formatRows(relinked.level)).toEqual(['#^'])
})

test.each([
  ['', { x: 32, y: 32, width: 32, height: 32 }],
  ['fillmode="preserve-aspect-fit"', { x: 32, y: 40, width: 32, height: 16 }],
])('scales tiles to the grid with tilerendersize="grid" %s', async (fillMode, sprite) => {
  const tiles = `<tileset firstgid="1" name="large" tilewidth="128" tileheight="64" tilecount="1" columns="1"
tilerendersize="grid" ${fillMode}><image source="a.png" width="128" height="64"/>
<tile id="0"><objectgroup><object id="1" x="0" y="0" width="128" height="64"/></objectgroup></tile></tileset>`
  const { level } = await readFiles({ 'a.tmx': formatTmx(3, 2, tiles, formatTileLayer('Tiles', ['...', '.1.'])) })
  const isFull = sprite.height === 32
  expect(level.cells[4]).toBe(isFull ? 1 : 0)
  expect(level.shapes).toEqual(isFull ? [] : [{ role: 'solid', x: 1, y: 1.25, width: 1, height: 0.5 }])
  expect(level.art.layers.at(-1)).toMatchObject({ kind: 'sprites', sprites: [sprite] })
})
