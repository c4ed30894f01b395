import { expect, test } from 'vitest'
import {
  formatLdtk,
  createLdtkRoom,
  formatObjectLayer,
  readFiles,
  formatRows,
  formatTileLayer,
  formatTileset,
  formatTmx,
} from '../../testing/sample-maps'
import { getNoteTexts } from '../../read-context'
import { classifyName } from './keywords'

const formatProperty = (name: string, value = 'true') =>
  `<properties><property name="${name}" value="${value}"/></properties>`
const readGuessedRows = async (...body: string[]) =>
  formatRows((await readFiles({ 'a.tmx': formatTmx(4, 2, ...body) })).level)
const FULL_ROWS = ['1111', '1111']
const LEFT_FLOOR_ROWS = ['....', '11..']
const RIGHT_FLOOR_ROWS = ['....', '..11']

test.each([
  ['PlayerDeathZone', 'hazard'],
  ['wall_shadows', 'scenery'],
  ['Background collision', 'solid'],
  ['enemySpawn2', 'actor'],
  ['No-Collision', 'passable'],
  ['jumpThru', 'oneWay'],
  ['Moving Platforms', 'hatched'],
  ['movingplatform', 'hatched'],
  ['legend', null],
  ['EndOfLevel', 'goal'],
  ['end_zone', 'goal'],
  ['ground_left_end', 'ground'],
  ['Ladder end', 'ladder'],
  ['PlayerWall', 'ground'],
  ['StartingPlatform', 'platform'],
  ['PlayerDetector', null],
])('%s means %s', (name, category) => expect(classifyName(name)).toBe(category))

test.each([
  [
    'a layer by its name',
    [
      formatTileLayer('Sky', FULL_ROWS),
      formatTileLayer('Terrain', LEFT_FLOOR_ROWS),
      formatTileLayer('Props', RIGHT_FLOOR_ROWS),
    ],
  ],
  [
    'a collision layer over a ground layer',
    [formatTileLayer('Ground', RIGHT_FLOOR_ROWS), formatTileLayer('Collisions', LEFT_FLOOR_ROWS)],
  ],
  [
    'a layer outside the background group',
    [
      `<group name="Background">${formatTileLayer('Walls', RIGHT_FLOOR_ROWS)}</group>`,
      formatTileLayer('Ground', LEFT_FLOOR_ROWS),
    ],
  ],
  [
    'ground beside obstacles',
    [formatTileLayer('Ground', ['....', '1...']), formatTileLayer('Obstacles', ['....', '.1..'])],
  ],
  [
    'ground inside a frame',
    [formatTileLayer('Ground', LEFT_FLOOR_ROWS), formatObjectLayer('A', 'name="Bounds" width="128" height="64"')],
  ],
  [
    'a layer by its property',
    [formatTileLayer('A', RIGHT_FLOOR_ROWS), formatTileLayer('B', LEFT_FLOOR_ROWS, formatProperty('collidable'))],
  ],
  [
    'the layer without collides=false',
    [
      formatTileLayer('A', ['1.1.', '1111'], formatProperty('collides', 'false')),
      formatTileLayer('B', LEFT_FLOOR_ROWS),
    ],
  ],
  [
    'tiles by their property',
    [formatTileset(`<tile id="0">${formatProperty('solid')}</tile>`), formatTileLayer('Ground', ['....', '1122'])],
  ],
  [
    'tiles by their shapes',
    [
      formatTileset('<tile id="0"><objectgroup><object width="32" height="32"/></objectgroup></tile>'),
      formatTileLayer('A', ['....', '112.']),
    ],
  ],
  [
    'rectangles over tiles',
    [
      formatTileLayer('Ground', ['....', '1111']),
      formatObjectLayer('Collision', 'x="0" y="32" width="64" height="32"'),
    ],
  ],
  [
    'the likeliest unnamed layer',
    [
      formatTileLayer('Tile Layer 1', FULL_ROWS),
      formatTileLayer('Tile Layer 2', LEFT_FLOOR_ROWS),
      formatTileLayer('Tile Layer 3', ['....', '...1']),
    ],
  ],
  ['all but the sky of one full layer', [formatTileLayer('Tile Layer 1', ['1111', '2311'])]],
])('finds solid %s', async (_, body) => expect(await readGuessedRows(...body)).toEqual(['....', '##..']))

test('a platform is one-way only beside other solids', async () => {
  const platform = 'type="platform" x="64" y="32" width="64" height="32"'
  expect(await readGuessedRows(formatObjectLayer('A', platform))).toEqual(['....', '..##'])
  expect(
    await readGuessedRows(formatObjectLayer('A', platform, 'type="wall" x="0" y="32" width="32" height="32"')),
  ).toEqual(['....', '#.=='])
})

test('a platform that moves is hatched, and a rock is not terrain', async () => {
  const movingPlatform = `type="platform" x="64" y="32" width="64" height="32">${formatProperty('speed', '40')}`
  const rock = 'type="rock" x="0" y="0" width="32" height="32"'
  expect(
    await readGuessedRows(formatTileLayer('Ground', LEFT_FLOOR_ROWS), formatObjectLayer('A', movingPlatform, rock)),
  ).toEqual(['....', '##??'])
})

test('a player object takes precedence over other spawns, and ignored objects are listed', async () => {
  const objects = formatObjectLayer(
    'Spawns',
    'name="Goblin spawn" x="16" y="32"',
    'name="Player" x="48" y="32"',
    'type="Enemy" x="80" y="16"',
  )
  const { level, notes } = await readFiles({
    'a.tmx': formatTmx(4, 2, formatTileLayer('Ground', LEFT_FLOOR_ROWS), objects),
  })
  expect(formatRows(level)).toEqual(['.P..', '##..'])
  expect(getNoteTexts(notes).find((note) => note.startsWith('Ignored'))).toContain('Goblin spawn')
  expect(getNoteTexts(notes).find((note) => note.startsWith('Enemy'))).toContain('object:Enemy')
})

test('a few collision tiles add to the ground', async () => {
  const layers = [formatTileLayer('Floor', ['....', '1111']), formatTileLayer('Wall collision', ['...1', '....'])]
  expect(await readGuessedRows(...layers)).toEqual(['...#', '####'])
})

test.each([
  ['Enemies', 'spawn'],
  ['Things', 'Zombie spawn'],
])('an object in the layer "Player" is the start, and not one in %s called %s', async (layer, name) => {
  const others = formatObjectLayer(layer, `name="${name}" x="112" y="32"`)
  const rows = await readGuessedRows(
    formatTileLayer('Ground', LEFT_FLOOR_ROWS),
    others,
    formatObjectLayer('Player', 'x="16" y="32"'),
  )
  expect(rows).toEqual(['P...', '##..'])
})

test('a point on the floor marks the cell above it', async () => {
  const points = formatObjectLayer('A', 'name="coin" x="16" y="33"', 'name="goal" x="128" y="32"')
  expect(await readGuessedRows(formatTileLayer('Ground', ['....', '1111']), points)).toEqual(['o..G', '####'])
})

test('an exit just outside the map is at its edge', async () => {
  const exit = formatObjectLayer('A', 'name="exit" x="128" y="0" width="32" height="32"')
  expect(await readGuessedRows(formatTileLayer('Ground', LEFT_FLOOR_ROWS), exit)).toEqual(['...G', '##..'])
})

test('in a grid of values, ice beside dirt collides and a cobweb does not', async () => {
  const intGridValues = ['Dirt', 'Ice', 'Cobweb'].map((identifier, index) => ({ value: index + 1, identifier }))
  const defs = { layers: [{ uid: 1, intGridValues }], tilesets: [] }
  const { level } = await readFiles({
    'a.ldtk': formatLdtk({ defs, levels: [createLdtkRoom('A', 0, 0, ['...', '123'])] }),
  })
  expect(formatRows(level)).toEqual(['...', '#_.'])
})
