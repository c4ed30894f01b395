import { expect, test } from 'vitest'
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from '../../level/art'
import { getBlobSlot } from '../../level/auto-tile-slots'
import { ReferenceResolver } from '../map/references'
import { createMemorySource } from '../testing/memory-source'
import { formatTileLayer, formatTileset, formatTmx, readFiles } from '../testing/sample-maps'
import { readTilesetFile } from './read-tilesets'

/** Neighbour masks. */
const [TOP_LEFT, TOP, TOP_RIGHT, FULL, LEDGE, ALONE] = [28, 124, 112, 255, 68, 0]

const formatWangSet = (type: string, colours: string[], wangIds: string[]) =>
  `<wangsets><wangset name="Cave" type="${type}">
${colours.map((name) => `<wangcolor name="${name}" color="#ff0000" probability="1"/>`).join('')}
${wangIds.map((wangId, id) => `<wangtile tileid="${id}" wangid="${[...wangId]}"/>`).join('')}
</wangset></wangsets>`

async function readTerrains(tilesetXml: string) {
  const { level } = await readFiles({
    'a.tmx': formatTmx(1, 1, formatTileset(tilesetXml), formatTileLayer('Ground', ['1'])),
  })
  return (level.art.tilesets[0].terrains ?? []).map(({ name, tiles }) => ({
    name,
    getSlots: (...masks: number[]) => masks.map((mask) => tiles[getBlobSlot(mask)]),
  }))
}

test('a corner set has weighted variants, and gives a thin ledge the top tile', async () => {
  const wangSet = formatWangSet('corner', ['Rock'], ['00010000', '00010100', '01010101', '01010101', '01010101'])
  const [{ name, getSlots }] = await readTerrains(
    `<tile id="3" probability="0.25"/><tile id="4" probability="0"/>${wangSet}`,
  )
  const variants = [
    { tile: 3, weight: 1 },
    { tile: 4, weight: 0.25 },
  ]
  expect(name).toBe('Cave: Rock')
  expect(getSlots(TOP_LEFT, TOP, FULL, LEDGE)).toEqual([1, 2, variants, 2])
})

test('an edge set ignores corners', async () => {
  const [{ getSlots }] = await readTerrains(formatWangSet('edge', ['Rock'], ['00101000', '00100010', '10101010']))
  expect(getSlots(TOP_LEFT, 20, LEDGE, FULL, 85)).toEqual([1, 1, 2, 3, 3])
})

test('a mixed set has one terrain for each colour, and never a tile without that colour', async () => {
  const wangIds = ['22111222', '22121222', '11111111', '22222222']
  const [rock, air] = await readTerrains(formatWangSet('mixed', ['Rock', 'Air'], wangIds))
  expect(rock.getSlots(TOP_LEFT, 20, FULL, ALONE)).toEqual([1, 2, 3, 2])
  expect(air.getSlots(FULL)).toEqual([4])
})

test.each([
  ['hflip="1"', FLIP_X, TOP_RIGHT],
  ['vflip="1"', FLIP_Y, 7],
  ['rotate="1"', FLIP_DIAGONAL + FLIP_X, TOP_RIGHT],
])('<transformations %s> supplies the missing corner', async (attribute, flips, mask) => {
  const wangSet = formatWangSet('corner', ['Rock'], ['00010000'])
  const [{ getSlots }] = await readTerrains(`<transformations ${attribute}/>${wangSet}`)
  expect(getSlots(TOP_LEFT, mask)).toEqual([1, 1 + flips])
})

test('reads the terrains of Tiled before 1.5, and skips its Wang sets', async () => {
  const terrains = await readTerrains(`<terraintypes><terrain name="Sand" tile="0"/></terraintypes>
<tile id="0" terrain=",,,0"/><tile id="1" terrain="0,0,0,0"/>
<wangsets><wangset name="Old"><wangcornercolor name="A"/><wangtile tileid="0" wangid="0x10101010"/></wangset></wangsets>`)
  expect(terrains.map(({ name, getSlots }) => [name, getSlots(TOP_LEFT, FULL)])).toEqual([['Sand', [1, 2]]])
})

test('reads a .tsj by itself, and names the field of an invalid Wang id', async () => {
  const readTileset = (wangid: number[]) => {
    const wangsets = [{ name: 'Rock', type: 'mixed', colors: [{ name: 'Rock' }], wangtiles: [{ tileid: 2, wangid }] }]
    const sheet = { name: 'a', image: '../a.png', tilewidth: 8, tileheight: 8, columns: 2, tilecount: 4 }
    const source = createMemorySource({ 'sets/a.tsj': JSON.stringify({ ...sheet, wangsets }) })
    return readTilesetFile(new ReferenceResolver('sets/a.tsj', source))
  }
  const tileset = await readTileset(Array(8).fill(1))
  expect(tileset).toMatchObject({ image: '../a.png', terrains: [{ name: 'Rock' }] })
  expect(tileset.terrains![0].tiles[getBlobSlot(FULL)]).toBe(3)
  await expect(readTileset([1, 1])).rejects.toThrow(/wangid/)
})
