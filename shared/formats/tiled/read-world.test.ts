import { expect, test } from 'vitest'
import { createSettledAnalysis } from '../../analysis/testing/analyse'
import { findTileImage } from '../../level/art'
import type { Level } from '../../level/level'
import { createWorld } from '../../mechanics'
import { findPreset } from '../../physics/presets'
import { Simulation } from '../../physics/simulation'
import { readLevel } from '../read'
import { createMemorySource } from '../testing/memory-source'

const TILESET =
  '<tileset name="rock" tilewidth="16" tileheight="16" tilecount="4" columns="4"><image source="rock.png" width="64" height="16"/></tileset>'

/** A corridor of 6 × 3 tiles. */
function createMap(objects: string, { firstGid = 1, tileset = '../art/rock.tsx', tileSize = 16 } = {}): string {
  const tiles = [firstGid + 1, 0, firstGid + 1].flatMap((gid) => Array(6).fill(gid))
  return `<map orientation="orthogonal" width="6" height="3" tilewidth="${tileSize}" tileheight="${tileSize}">
    <tileset firstgid="${firstGid}" source="${tileset}"/>
    <layer name="Ground" width="6" height="3"><data encoding="csv">${tiles}</data></layer>
    <objectgroup name="Things">${objects}</objectgroup></map>`
}

const createObject = (type: string, column: number) =>
  `<object id="${column + 1}" type="${type}" x="${16 * column}" y="16" width="16" height="16"/>`
const WEST_MAP = createMap(createObject('Player', 2) + createObject('Key', 0))
const EAST_MAP = createMap(createObject('LockedDoor', 2) + createObject('Goal', 4), { firstGid: 9 })
const MAPS = [
  { fileName: 'maps/west.tmx', x: -96, y: 32 },
  { fileName: 'maps/east.tmx', x: 0, y: 32 },
]

function readWorld(world: object | string, files: Record<string, string> = {}) {
  const text = typeof world === 'string' ? world : JSON.stringify({ type: 'world', ...world })
  const allFiles = { 'art/rock.tsx': TILESET, 'maps/west.tmx': WEST_MAP, 'maps/east.tmx': EAST_MAP, ...files }
  return readLevel('game.world', createMemorySource({ 'game.world': text, ...allFiles }))
}

function getGoalStatus(level: Level) {
  const simulation = new Simulation(createWorld(level), findPreset('asymmetric')!)
  return createSettledAnalysis(simulation, { goalOnly: true }).getReport().goal?.status
}

test('the maps of a world are the rooms of one level, and a key of one opens a door of another', async () => {
  const { level, rooms, files } = await readWorld({ maps: MAPS })
  expect(rooms).toEqual([
    { name: 'west', region: { x: 0, y: 0, width: 6, height: 3 } },
    { name: 'east', region: { x: 6, y: 0, width: 6, height: 3 } },
  ])
  expect(level.shapes).toMatchObject([{ x: 8, y: 1, lock: {} }])
  expect(files).toEqual(expect.arrayContaining(['maps/east.tmx', 'art/rock.tsx']))
  expect(getGoalStatus(level)).toBe('reachable')
  expect(getGoalStatus({ ...level, entities: level.entities.filter(({ kind }) => kind !== 'key') })).toBe('unreachable')
})

test('a tileset that maps number differently is listed once, with its image relative to the world', async () => {
  const { art } = (await readWorld({ maps: MAPS })).level
  expect(art.tilesets).toMatchObject([{ image: 'art/rock.png' }])
  const tiles = art.layers.flatMap((layer) =>
    layer.kind === 'tiles' ? [[layer.offsetX, findTileImage(art.tilesets, layer.tiles[0])?.picture.x]] : [],
  )
  expect(tiles).toEqual([
    [0, 16],
    [96, 16],
  ])
})

test('a pattern places the maps whose names it matches', async () => {
  const tileset = 'art/rock.tsx'
  const files = {
    'room-0-0.tmx': createMap(createObject('Player', 2), { tileset }),
    'room-1-0.tmx': createMap(createObject('Goal', 2), { tileset }),
  }
  const { level, rooms } = await readWorld(
    { patterns: [{ regexp: 'room-(\\d+)-(\\d+)\\.tmx', multiplierX: 96, multiplierY: 48, offsetX: -16 }] },
    files,
  )
  expect(rooms!.map(({ name, region }) => [name, region.x])).toEqual([
    ['room-0-0', 0],
    ['room-1-0', 6],
  ])
  expect(getGoalStatus(level)).toBe('reachable')
})

test.each<[string, object | string, Record<string, string>?]>([
  ['its map "lost.tmx" cannot be read', { maps: [{ fileName: 'lost.tmx' }] }],
  ['this one has 0', { maps: [] }],
  ['"(" is not a valid regular expression', { patterns: [{ regexp: '(' }] }],
  ['this is not a Tiled world', '<sdf/>'],
  ['it is 16 × 16 in west and 8 × 8 in east', { maps: MAPS }, { 'maps/east.tmx': createMap('', { tileSize: 8 }) }],
  ['maps/east.tmx', { maps: MAPS }, { 'maps/east.tmx': '<map' }],
])('is refused with: %s', async (message, world, files) => {
  await expect(readWorld(world, files)).rejects.toThrow(message)
})
