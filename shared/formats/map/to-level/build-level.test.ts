import { expect, test } from 'vitest'
import { formatObjectLayer, readFiles, formatRows, formatTileLayer, formatTmx } from '../../testing/sample-maps'
import { resolveMapRules, storeMapRules, type MapRules } from '../rules'

const FLOOR_OBJECT = 'x="0" y="64" width="128" height="32"'
const importObjects = async (objects: string[], rules?: MapRules) =>
  (await readFiles({ 'a.tmx': formatTmx(4, 3, formatObjectLayer('Collision', ...objects)) }, { rules })).level

test('a door can be open, with treatedAs set', async () => {
  const objects = [FLOOR_OBJECT, 'type="Door" x="96" y="32" width="32" height="32"']
  expect(formatRows(await importObjects(objects))).toEqual(['....', '...?', '####'])
  const level = await importObjects(objects, { roles: { 'object:Door': 'ignored' } })
  expect(formatRows(level)).toEqual(['....', '....', '####'])
  expect(level.unmodelled).toMatchObject([{ type: 'Door', treatedAs: 'open' }])
})

test('rules override a layer or one kind of tile, and place a start and a goal', async () => {
  const files = {
    'a.tmx': formatTmx(4, 2, formatTileLayer('Ground', ['....', '1121']), formatTileLayer('Mist', ['.1..', '....'])),
  }
  const rules = {
    roles: { 'layer:Mist': 'water', 'tile:Ground/2': 'hazard' },
    places: { '': { start: { x: 0, y: 1 }, goal: { x: 3, y: 0 } } },
  }
  const { level, notes } = await readFiles(files, { rules })
  expect(formatRows(level)).toEqual(['P~.G', '##^#'])
  expect(notes).toContainEqual({ text: 'Water: layer:Mist (1 tile; your rule)' })
})

test('maps inherit the rules of their directories, and store only what differs', () => {
  const directoryRules = storeMapRules(
    {},
    'maps/a.tmx',
    { roles: { 'layer:A': 'solid' }, tileSize: 8, level: 'One' },
    { sharesWithDirectory: true },
  )
  expect(directoryRules).toEqual({
    maps: { roles: { 'layer:A': 'solid' }, tileSize: 8 },
    'maps/a.tmx': { level: 'One' },
  })
  const mapRules = storeMapRules(directoryRules, 'maps/b.tmx', {
    roles: { 'layer:A': 'solid', 'layer:B': 'water' },
    tileSize: 8,
  })
  expect(mapRules['maps/b.tmx']).toEqual({ roles: { 'layer:B': 'water' } })
  expect(resolveMapRules(mapRules, 'maps/b.tmx')).toEqual({
    roles: { 'layer:A': 'solid', 'layer:B': 'water' },
    tileSize: 8,
  })
})
