import { expect, test } from 'vitest'
import {
  formatObjectLayer,
  readFiles,
  formatRows,
  formatTileLayer,
  formatTileset,
  formatTmx,
} from '../testing/sample-maps'

const createClass = (name: string, useAs: string[], ...members: object[]) => ({ name, type: 'class', useAs, members })
const DEADLY_MEMBER = { name: 'deadly', type: 'bool', value: true }
const PROJECT_JSON = JSON.stringify({
  folders: ['maps'],
  propertyTypes: [
    createClass('Magma', ['tile', 'object', 'layer'], DEADLY_MEMBER, { name: 'nextLevel', type: 'string', value: '' }),
    createClass('Surface', ['property'], DEADLY_MEMBER),
    createClass('Tar', ['tile'], { name: 'look', type: 'class', propertyType: 'Surface', value: {} }),
    createClass('Loop', ['tile'], { name: 'again', type: 'class', propertyType: 'Loop', value: {} }),
    { name: 'Direction', type: 'enum', values: ['left'] },
  ],
})

async function readRows(...body: string[]) {
  return formatRows(
    (await readFiles({ 'maps/a.tmx': formatTmx(2, 1, ...body), 'game.tiled-project': PROJECT_JSON })).level,
  )
}

const formatProperty = (attributes: string) => `<properties><property ${attributes}/></properties>`

test.each([
  ['its class', '<tile id="1" type="Magma"/>', '#^'],
  [
    'its own value over its class',
    `<tile id="1" type="Magma">${formatProperty('name="deadly" type="bool" value="false"')}</tile>`,
    '##',
  ],
  ['the class of a member', '<tile id="1" type="Tar"/>', '#^'],
  [
    'the class of a property',
    `<tile id="1">${formatProperty('name="look" type="class" propertytype="Surface"')}</tile>`,
    '#^',
  ],
  ['no class that is not for tiles', '<tile id="1" type="Surface"/>', '##'],
  ['a class that contains itself', '<tile id="1" type="Loop"/>', '##'],
])('a tile has the defaults of %s', async (_, tile, expected) => {
  expect(await readRows(formatTileset(tile), formatTileLayer('Ground', ['12']))).toEqual([expected])
})

test('objects and layers have the defaults of their class', async () => {
  const ground = formatTileLayer('Ground', ['1.'])
  expect(await readRows(ground, formatObjectLayer('A', 'type="Magma" x="32" y="0" width="32" height="32"'))).toEqual([
    '#^',
  ])
  expect(await readRows(ground, formatTileLayer('B" class="Magma', ['.1']))).toEqual(['#^'])
})

test('of several projects, the one that lists the map is used', async () => {
  const map = formatTmx(2, 1, formatTileset('<tile id="1" type="Magma"/>'), formatTileLayer('Ground', ['12']))
  const files = { 'maps/a.tmx': map, 'a.tiled-project': '{ "folders": ["other"] }', 'b.tiled-project': PROJECT_JSON }
  expect(formatRows((await readFiles(files)).level)).toEqual(['#^'])
})

test('an invalid project file is reported by path', async () => {
  const files = { 'a.tmx': formatTmx(1, 1, formatTileLayer('Ground', ['1'])), 'game.tiled-project': '{' }
  await expect(readFiles(files)).rejects.toThrow(/game\.tiled-project/)
})
