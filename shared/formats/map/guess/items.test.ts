import { describe, expect, test } from 'vitest'
import type { Level } from '../../../level/level'
import { getReport } from '../../testing/map-verdicts'
import { formatTileLayer, formatTileset, formatTmx, readFiles } from '../../testing/sample-maps'
import { formatBox, readRoom } from '../../testing/sample-objects'

const DOOR_BOX = [8, 0, 1, 9]
const listItems = ({ entities }: Level) => entities.filter(({ kind }) => kind !== 'start' && kind !== 'object')
const listHatchedTypes = ({ unmodelled }: Level) => unmodelled.flatMap(({ type, treatedAs }) => (treatedAs ? [] : type))

describe('a door', () => {
  test.each([
    ['names', formatBox('BlueKey', [3, 8]), formatBox('Blue door', DOOR_BOX), 'blue'],
    [
      'properties',
      formatBox('Key', [3, 8], { color: 'Green' }),
      formatBox('Gate', DOOR_BOX, { key: 'green' }),
      'green',
    ],
    [
      "Tiled's colours",
      formatBox('Key', [3, 8], { color: '#ff12ab34' }),
      formatBox('Door', DOOR_BOX, { color: '#ff12ab34' }),
      '#12ab34',
    ],
    ['a reference', formatBox('Key', [3, 8]), formatBox('Door', DOOR_BOX, { key: { id: 1 } }), 'yellow'],
    ['being the only ones', formatBox('GoldKey', [3, 8]), formatBox('Door', DOOR_BOX, { locked: true }), 'gold'],
  ])('is linked to its key by %s', async (_, key, door, color) => {
    const level = await readRoom([key, door])
    expect([listItems(level), level.shapes]).toMatchObject([
      [{ kind: 'key', color }],
      [{ role: 'solid', lock: { color } }],
    ])
    expect(level.unmodelled).toEqual([])
  })

  test.each([
    [3, 'reachable'],
    [12, 'unreachable'],
  ])('with its key in column %i leaves the goal %s', async (x, expected) => {
    const roof = formatBox('solid', [0, 0, 16])
    const level = await readRoom([
      formatBox('Key', [x, 8]),
      formatBox('LockedDoor', DOOR_BOX),
      formatBox('Goal', [15, 8]),
      roof,
    ])
    expect(getReport(level, 0.2).goal!.status).toBe(expected)
  })

  test.each([
    ['is locked, and the map has no key', [formatBox('LockedDoor', DOOR_BOX)]],
    ['has another colour than the key', [formatBox('RedDoor', DOOR_BOX), formatBox('BlueKey', [3, 8])]],
    ['is not named as locked', [formatBox('Door', DOOR_BOX), formatBox('Key', [3, 8])]],
  ])('stays hatched if it %s', async (_, objects) => {
    const level = await readRoom(objects)
    expect([level.shapes, listHatchedTypes(level)]).toEqual([[], [expect.stringContaining('Door')]])
  })

  test('takes the default key under a rule', async () => {
    const roles = { 'object:Door': 'door', 'object:Card': 'key' } as const
    const level = await readRoom([formatBox('Door', DOOR_BOX), formatBox('Card', [3, 8])], { roles })
    expect([listItems(level), level.shapes]).toMatchObject([[{ kind: 'key' }], [{ lock: { color: 'red' } }]])
  })

  test('of several tiles is one shape, and crumbling tiles stay apart', async () => {
    const tiles = formatTileset(
      '<tile id="1" type="LockedDoor"/><tile id="2" type="Key"/><tile id="3" type="Crumbling"/>',
    )
    const { level } = await readFiles({
      'a.tmx': formatTmx(4, 3, tiles, formatTileLayer('Ground', ['.2..', '32..', '1144'])),
    })
    expect(level.shapes).toMatchObject([
      { x: 1, height: 2, lock: {} },
      { x: 2, crumble: {} },
      { x: 3, crumble: {} },
    ])
  })
})

describe('a switch', () => {
  test('opens the wall that it refers to, and shows a block of its colour', async () => {
    const lever = formatBox('RedLever', [3, 8], { target: { id: 2 } })
    const level = await readRoom([lever, formatBox('Wall', DOOR_BOX), formatBox('RedSwitchBlock', [5, 5])])
    expect(listItems(level)).toMatchObject([{ kind: 'switch', color: 'red' }])
    expect(level.shapes.map((shape) => shape.switch)).toEqual(
      ['off', 'on'].map((presentWhen) => ({ color: 'red', presentWhen })),
    )
  })

  test('starts the platform that it refers to', async () => {
    const track = formatBox('', [6, 6, 0, 0], {}, '<polyline points="0,0 96,0"/>')
    const level = await readRoom([
      formatBox('Button', [3, 8], { target: { id: 2 } }),
      formatBox('Lift', [5, 6, 2], { path: { id: 3 } }),
      track,
    ])
    expect(level.shapes).toMatchObject([{ pathTrigger: { kind: 'switch', color: listItems(level)[0].color } }])
  })

  test('to which nothing responds is ignored', async () => {
    expect(listItems(await readRoom([formatBox('Button', [3, 8])]))).toEqual([])
  })
})

describe('a teleporter', () => {
  test('leads from each of its cells to the object that it refers to', async () => {
    const level = await readRoom([
      formatBox('Portal', [3, 7, 1, 2], { to: { id: 2 } }),
      formatBox('Portal target', [12.5, 3, 0, 0]),
    ])
    expect(listItems(level)).toMatchObject([7, 8].map((y) => ({ kind: 'teleporter', x: 3, y, to: { x: 12, y: 2 } })))
    expect(level.unmodelled).toEqual([])
  })

  test.each([
    ['PortalExit', { to: { id: 2 } }, {}, ['teleporter']],
    ['PortalExit', { to: { id: 2 } }, { to: { id: 1 } }, ['teleporter', 'teleporter']],
    ['PortalExit', {}, {}, ['goal']],
    ['Goal', { to: { id: 2 } }, {}, ['teleporter', 'goal']],
  ])('beside %s, with the properties %j and %j, gives %j', async (name, properties, otherProperties, expectedKinds) => {
    const level = await readRoom([formatBox('Portal', [3, 8], properties), formatBox(name, [12, 8], otherProperties)])
    expect(listItems(level).map(({ kind }) => kind)).toEqual(expectedKinds)
  })

  test('leads to the other one of its colour', async () => {
    const level = await readRoom([formatBox('BlueWarp', [3, 8]), formatBox('BlueWarp', [12, 8])])
    expect(listItems(level).map(({ x, to }) => [x, to?.x])).toEqual([
      [3, 12],
      [12, 3],
    ])
  })

  test('without a destination is hatched, under a rule too', async () => {
    const level = await readRoom([formatBox('Portal', [3, 8])], { roles: { 'object:Portal': 'teleporter' } })
    expect([listItems(level), level.unmodelled]).toMatchObject([[], [{ treatedAs: null, far: true }]])
  })
})

test('an ability is the ready-made one of its name, in any profile', async () => {
  const goal = formatBox('Goal', [6, 3])
  expect(getReport(await readRoom([goal])).goal!.status).toBe('unreachable')
  const level = await readRoom([goal, formatBox('Pickup', [3, 8], { ability: 'double_jump' })])
  expect(listItems(level)).toContainEqual(expect.objectContaining({ kind: 'ability', text: 'Double jump' }))
  expect(getReport(level, 0.2).goal!.status).toBe('reachable')
})

test('a goal needs the coins and the key that it names', async () => {
  const level = await readRoom([
    formatBox('Exit', [15, 8], { coins_required: 3, key: 'blue' }),
    formatBox('BlueKey', [3, 8]),
  ])
  expect(level.entities.find(({ kind }) => kind === 'goal')).toMatchObject({ requiredCoins: 3, requiredKey: 'blue' })
})

test('a breakable block is modelled only beside a power-up', async () => {
  const block = formatBox('Breakable', [5, 5])
  expect(listHatchedTypes(await readRoom([block]))).toEqual(['Breakable'])
  expect((await readRoom([block, formatBox('PowerUp', [3, 8])])).shapes).toMatchObject([{ breakable: true }])
})

test('a crumbling block has its own times, or else assumed ones that verdicts state', async () => {
  const timed = await readRoom([formatBox('CrumblingPlatform', [5, 5], { delay: 0.3, respawn: false })])
  expect([timed.shapes[0].crumble, timed.unmodelled]).toEqual([{ delaySeconds: 0.3, respawnSeconds: null }, []])
  const { unmodelled } = await readRoom([formatBox('CrumblingPlatform', [5, 5])])
  expect(unmodelled).toMatchObject([{ treatedAs: 'crumbling after 0.5 s and returning after 2 s' }])
})
