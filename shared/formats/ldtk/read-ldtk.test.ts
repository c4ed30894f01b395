import { expect, test } from 'vitest'
import { formatLdtk, createLdtkRoom, readFiles, formatRows, SAMPLE_MAPS } from '../testing/sample-maps'

test('a room opened alone is hatched where it meets another', async () => {
  const { level, guessedMap } = await readFiles(SAMPLE_MAPS.ldtk, { level: 'Hall' })
  expect(formatRows(level)).toEqual(['#.P?', '####'])
  expect(guessedMap.map.levelSelection.levels).toEqual(['Hall+', 'Island', 'Hall', 'Shaft'])
  await expect(readFiles(SAMPLE_MAPS.ldtk, { level: 'Attic' })).rejects.toThrow(
    /no level called "Attic"; it has "Hall\+"/,
  )
})

test('between rooms there is sky above, a fall below, and otherwise wall', async () => {
  const levels = [createLdtkRoom('Low', 0, 16, ['1..', '11.']), createLdtkRoom('Tall', 48, 0, ['.', '.', '.', '1'])]
  expect(formatRows((await readFiles({ 'a.ldtk': formatLdtk({ levels }) })).level)).toEqual([
    '#...',
    '#...',
    '##..',
    '##^#',
  ])
})

test('opens the world that has the player, and keeps linear levels separate', async () => {
  const rooms = [
    createLdtkRoom('One', -1, -1, ['..', '11']),
    createLdtkRoom('Two', -1, -1, ['..', '.1'], [['Player', 1, 0]]),
  ]
  const worlds = [
    { identifier: 'Menu', levels: [rooms[0]] },
    { identifier: 'Game', worldLayout: 'LinearHorizontal', levels: rooms },
  ]
  const files = { 'a.ldtk': formatLdtk({ worlds }) }
  expect((await readFiles(files)).level.name).toBe('Game/Two')
  expect(formatRows((await readFiles(files, { level: 'Menu' })).level)).toEqual(['..', '##'])
})

test('stacked tiles are all drawn', async () => {
  const [grid, spriteLayer] = (await readFiles(SAMPLE_MAPS.ldtk, { level: 'Hall' })).level.art.layers
  expect(grid.tiles[4]).toBe(0x80000001)
  expect(spriteLayer.sprites).toEqual([{ tile: 0x80000002, x: 0, y: 16, width: 16, height: 16 }])
})

test('reports the path of a missing level file', async () => {
  await expect(readFiles({ 'a.ldtk': SAMPLE_MAPS.ldtk['a.ldtk'] })).rejects.toThrow(
    /"a\/Shaft\.ldtkl", which cannot be read/,
  )
})

test('a stacked tile does not hide a tagged one', async () => {
  const [PLAIN, SOLID, SPIKES, WATER] = [0, 1, 2, 3]
  const stacks = [[SOLID, PLAIN], [PLAIN, SPIKES], [SPIKES, PLAIN, WATER], [PLAIN], [SOLID]]
  const gridTiles = stacks.flatMap((stack, x) => stack.map((t) => ({ px: [16 * x, 0], src: [0, 0], f: 0, t })))
  const layer = { __identifier: 'Tiles', __type: 'Tiles', layerDefUid: 1, __tilesetDefUid: 3, gridTiles }
  const room = {
    ...createLdtkRoom('Hall', 0, 0, ['.....']),
    layerInstances: [{ ...layer, __cWid: 5, __cHei: 1, __gridSize: 16 }],
  }
  const enumTags = Object.entries({ Solid: SOLID, Spikes: SPIKES, Water: WATER }).map(([enumValueId, id]) => ({
    enumValueId,
    tileIds: [id],
  }))
  const tilesets = [{ uid: 3, identifier: 'Art', relPath: 'art.png', tileGridSize: 16, pxWid: 64, pxHei: 16, enumTags }]
  const { level } = await readFiles({ 'a.ldtk': formatLdtk({ defs: { layers: [], tilesets }, levels: [room] }) })
  expect(formatRows(level)).toEqual(['#^^.#'])
})
