import { expect, test } from 'vitest'
import { createSettledAnalysis, listFootholds } from '../../analysis/testing/analyse'
import { DEFAULT_EDGES, type Edges, type Level } from '../../level/level'
import { createWorld } from '../../mechanics'
import { findPreset } from '../../physics/presets'
import { Simulation } from '../../physics/simulation'
import { formatLevelFile } from '../foothold/level-file'
import { readLevel } from '../read'
import { createMemorySource } from '../testing/memory-source'
import { parseTextGrid, STANDARD_LEGEND } from '../text/text-level'

interface TestRoom extends Partial<Omit<Level, 'edges'>> {
  rows: string[]
  edges?: Partial<Edges>
  x?: number
  y?: number
}

/** The rooms are the files a, b, c and so on. */
function readRooms(rooms: TestRoom[], fields: object = {}) {
  const files: Record<string, string> = {}
  const entries = rooms.map(({ rows, edges, entities = [], x, y, ...levelFields }, index) => {
    const path = `rooms/${'abcd'[index]}.level.json`
    const level = parseTextGrid(rows.join('\n'), STANDARD_LEGEND)
    level.entities.push(...entities)
    files[`game/${path}`] = formatLevelFile({ ...level, ...levelFields, edges: { ...DEFAULT_EDGES, ...edges } })
    return { path, x, y }
  })
  files['game/test.world.json'] = JSON.stringify({ version: 2, rooms: entries, ...fields })
  return readLevel('game/test.world.json', createMemorySource(files))
}

async function analyseRooms(rooms: TestRoom[]) {
  const simulation = new Simulation(createWorld((await readRooms(rooms)).level), findPreset('asymmetric')!)
  return createSettledAnalysis(simulation, { skipWindows: true }).getReport()
}

const getGoalStatus = async (rooms: TestRoom[]) => (await analyseRooms(rooms)).goal?.status

const WEST: TestRoom = { rows: ['.....', '.P...', '#####'], edges: { right: 'exit' }, x: -5, y: 0 }
const EAST: TestRoom = { rows: ['.....', '.P.G.', '#####'], edges: { left: 'exit' }, x: 0, y: 0 }

test('rooms are placed as one level, which has the start of the first', async () => {
  const { level, rooms, files } = await readRooms([WEST, EAST])
  expect(rooms).toEqual([
    { name: 'a', path: 'game/rooms/a.level.json', region: { x: 1, y: 32, width: 5, height: 3 } },
    { name: 'b', path: 'game/rooms/b.level.json', region: { x: 6, y: 32, width: 5, height: 3 } },
  ])
  expect(level.entities).toEqual([
    { kind: 'start', x: 2, y: 33 },
    { kind: 'goal', x: 9, y: 33 },
  ])
  expect(files).toContain('game/rooms/b.level.json')
})

test('exit edges join rooms, and a wall on either side keeps them apart, even above an open top', async () => {
  expect(await getGoalStatus([WEST, EAST])).toBe('reachable')
  expect(await getGoalStatus([WEST, { ...EAST, edges: {} }])).toBe('unreachable')
  expect(await getGoalStatus([{ ...WEST, edges: {} }, EAST])).toBe('unreachable')
})

test('rooms that do not touch are not joined', async () => {
  const open = { edges: { left: 'open', right: 'open' } } as const
  for (const x of [1, 2])
    expect(
      await getGoalStatus([
        { ...WEST, ...open },
        { ...EAST, ...open, x },
      ]),
    ).toBe('unreachable')
})

test('an exit wins only if no room adjoins it', async () => {
  const lowerRoom = { rows: ['.....', '.....', '#####'], edges: { left: 'exit' }, x: 0, y: 1 } as TestRoom
  expect(await getGoalStatus([WEST, lowerRoom])).toBeUndefined()
  expect(await getGoalStatus([WEST, { ...lowerRoom, edges: { left: 'exit', right: 'exit' } }])).toBe('reachable')
})

test('a player falls into the room below an open bottom, and dies where there is none', async () => {
  const upper: TestRoom = { rows: ['.P...', '##.##'], x: 0, y: 0 }
  const lower: TestRoom = { rows: ['.....', '.G...', '#####'], x: 0, y: 2 }
  expect(await getGoalStatus([upper, lower])).toBe('reachable')
  expect(await getGoalStatus([upper, { ...lower, y: 6 }])).toBe('unreachable')
  expect(await getGoalStatus([upper, { ...lower, edges: { top: 'wall' } }])).toBe('unreachable')
})

test('nothing outside the rooms is a foothold of a closed world', async () => {
  const report = await analyseRooms([WEST, EAST])
  expect(listFootholds(report).map(({ status }) => status)).toEqual(Array(10).fill('reachable'))
})

test.each(['b', 'b.level.json', 'Vault'])('a key is carried through a teleporter to %s', async (reference) => {
  const teleporter = { kind: 'teleporter', x: 4, y: 1, to: { x: 0, y: 1, level: reference } } as const
  const vault: TestRoom = {
    name: 'Vault',
    rows: ['#####', '....G', '#####'],
    shapes: [{ role: 'solid', x: 2, y: 1, width: 1, height: 1, lock: { color: 'red' } }],
  }
  const hall = { rows: WEST.rows, entities: [teleporter] }
  expect(await getGoalStatus([hall, vault])).toBe('unreachable')
  expect(await getGoalStatus([{ ...hall, entities: [teleporter, { kind: 'key', x: 0, y: 1 }] }, vault])).toBe(
    'reachable',
  )
})

const createTeleporterRoom = (to: { x: number; y: number; level?: string }): TestRoom => ({
  ...WEST,
  entities: [{ kind: 'teleporter', x: 3, y: 1, to }],
})
const BELT_ROWS = ['.P...', '>>>>>']

test.each<[string, TestRoom[]]>([
  ['the rooms a and b overlap', [WEST, { ...EAST, x: -1 }]],
  ['its first room, a, has no start', [{ rows: ['#'] }, EAST]],
  ['expected both x and y, or neither', [{ ...WEST, y: undefined }]],
  ['the right edge of a is deadly, and b adjoins it', [{ ...WEST, edges: { right: 'deadly' } }, EAST]],
  ['3, 1 in a leads to "z", which is no room of this world', [createTeleporterRoom({ x: 0, y: 0, level: 'z' })]],
  ['leads to 7, 0, which is outside b', [createTeleporterRoom({ x: 7, y: 0, level: 'b' }), EAST]],
  [
    'one profile, but it is "modern" in a and "classic" in b',
    [
      { ...WEST, profile: 'modern' },
      { ...EAST, profile: 'classic' },
    ],
  ],
  [
    'one conveyorSpeed, but it is 5 in a and 3 in b',
    [{ rows: BELT_ROWS, settings: { conveyorSpeed: 5 } }, { rows: BELT_ROWS }],
  ],
  ['a level is 1 to 4096 cells each way', [WEST, { ...EAST, x: 5000 }]],
])('is refused with: %s', async (message, rooms) => {
  await expect(readRooms(rooms)).rejects.toThrow(message)
})

test('the world’s own profile replaces those of its rooms', async () => {
  const { level } = await readRooms(
    [
      { ...WEST, profile: 'modern' },
      { ...EAST, profile: 'classic' },
    ],
    { profile: 'climber' },
  )
  expect(level.profile).toBe('climber')
})

test('a room that is missing, or is a world, is named', async () => {
  await expect(readRooms([], { rooms: [{ path: 'lost.level.json' }] })).rejects.toThrow('game/lost.level.json')
  await expect(readRooms([], { rooms: [{ path: '/lost.level.json' }] })).rejects.toThrow(/^\/lost/)
  await expect(readRooms([], { rooms: [{ path: 'test.world.json' }] })).rejects.toThrow('is not a .level.json file')
})
