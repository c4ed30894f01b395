import { describe, expect, test } from 'vitest'
import { analyseLevel } from '../../../analysis/diagnosis/level-check'
import { listLedges } from '../../../analysis/diagnosis/ledges'
import { listProblems } from '../../../analysis/diagnosis/problems'
import { markStandIn } from '../../../physics/assumed-player'
import { findPreset } from '../../../physics/presets'
import { runToCompletion } from '../../../slices'
import { createGameProfile } from '../../godot-game/game-profile'
import { getNoteTexts } from '../../read-context'
import {
  formatObjectLayer,
  formatRows,
  formatTileLayer,
  formatTileset,
  formatTmx,
  readFiles,
} from '../../testing/sample-maps'
import { resolveMapRules, type MapRules } from '../rules'

const formatObject = (type: string, column: number, row: number, width = 1, height = 1) =>
  `type="${type}" x="${32 * column}" y="${32 * row}" width="${32 * width}" height="${32 * height}"`
const HIGH_GOAL = formatObject('goal', 9, 0)
const FLOOR_GOAL = formatObject('goal', 9, 8)
/** A shelf with the start, and a pit too deep to leave between it and the goal. */
const PIT = [formatObject('solid', 0, 2, 3, 7), formatObject('solid', 5, 2, 5, 7), formatObject('goal', 9, 1)]

function readRoom(objects: string[], rules: MapRules = {}, startRow = 8) {
  const layer = formatObjectLayer(
    'Things',
    formatObject('solid', 0, 9, 10),
    formatObject('start', 0, startRow),
    ...objects,
  )
  return readFiles({ 'a.tmx': formatTmx(10, 10, layer) }, { rules })
}

async function checkRoom(objects: string[], rules: MapRules = { profile: 'modern' }, startRow?: number) {
  const { level } = await readRoom(objects, rules, startRow)
  const profile = markStandIn(findPreset('modern')!, level)
  const findings = runToCompletion(analyseLevel({ level, profile, effort: 1, smallestWindowTicks: 1 }))
  const problems = listProblems(findings)
  return { ...findings.report, problems, kinds: problems.map(({ kind }) => kind), ledges: listLedges(findings.report) }
}

describe('with no player chosen', () => {
  test('nothing is unreachable, and the player is asked for', async () => {
    const objects = [HIGH_GOAL, formatObject('solid', 8, 1, 2)]
    expect((await checkRoom(objects)).goal?.status).toBe('unreachable')
    const { goal, ledges, kinds } = await checkRoom(objects, {})
    expect(goal).toEqual({ status: 'unknown', reason: 'player' })
    expect(ledges.map(({ status }) => status).sort()).toEqual(['reachable', 'unknown'])
    expect(kinds).toEqual(['goal', 'player'])
  })

  test('nor while values of the game are not found', async () => {
    const { level } = await readRoom([HIGH_GOAL])
    const input = { level, profile: createGameProfile({}), effort: 1, smallestWindowTicks: 1 }
    expect(runToCompletion(analyseLevel(input)).report.goal).toEqual({ status: 'unknown', reason: 'player' })
  })

  test('there is no trap', async () => {
    expect((await checkRoom(PIT, undefined, 1)).kinds).toEqual(['trap'])
    expect((await checkRoom(PIT, {}, 1)).kinds).toEqual(['player'])
  })
})

describe('an unrecognised entity', () => {
  test.each(['Mushroom', 'Gizmo'])(
    'of type %s that the player may touch makes the goal unknown, by name',
    async (type) => {
      const { goal, problems } = await checkRoom([HIGH_GOAL, formatObject(type, 5, 8)])
      expect(goal).toEqual({ status: 'unknown', reason: 'unrecognised' })
      expect(problems).toContainEqual(expect.objectContaining({ kind: 'unrecognised', name: type }))
    },
  )

  test('changes nothing if it is out of reach, is scenery, or has a role', async () => {
    const rules = { profile: 'modern', roles: { 'object:Gizmo': 'ignored' as const } }
    const objects = [formatObject('Widget', 2, 0), formatObject('Tree', 3, 8), formatObject('Gizmo', 5, 8)]
    expect((await checkRoom([HIGH_GOAL, ...objects], rules)).goal?.status).toBe('unreachable')
  })

  test('does not stop a proof', async () => {
    const { goal, kinds } = await checkRoom([FLOOR_GOAL, formatObject('Gizmo', 5, 0, 1, 9)])
    expect([goal?.status, kinds]).toEqual(['reachable', []])
  })

  test('in a pit leaves no firm trap', async () => {
    const { problems } = await checkRoom([...PIT, formatObject('Gizmo', 3, 8)], undefined, 1)
    expect(problems.filter(({ severity }) => severity === 'error')).toEqual([])
  })
})

test('a map with no goal passes only if a coin is decided', async () => {
  expect((await checkRoom([])).problems).toMatchObject([{ kind: 'unchecked', severity: 'error' }])
  expect((await checkRoom([formatObject('coin', 3, 8)])).kinds).toEqual([])
})

describe('rules', () => {
  const ALL_COINS: MapRules = { profile: 'modern', win: 'allCoins' }
  const [near, far, high] = [formatObject('coin', 3, 8), formatObject('coin', 7, 8), formatObject('coin', 5, 0)]

  test('can make the last coin win', async () => {
    expect(await checkRoom([near, far], ALL_COINS)).toMatchObject({ goal: { status: 'reachable' }, kinds: [] })
    expect((await checkRoom([near, high], ALL_COINS)).goal?.status).toBe('unreachable')
  })

  test('can make a goal need every coin', async () => {
    expect((await checkRoom([FLOOR_GOAL, high], ALL_COINS)).goal?.status).toBe('unreachable')
  })

  test("set edges, over those of the map's directory", async () => {
    const rules = resolveMapRules({ '.': { edges: { left: 'open' } }, 'a.tmx': { edges: { right: 'exit' } } }, 'a.tmx')
    expect((await readRoom([], rules)).level.edges).toMatchObject({ left: 'open', right: 'exit' })
  })
})

describe('names', () => {
  test.each([
    [formatObject('flag', 5, 8), 'goal'],
    [formatObject('boulder_spawner', 5, 8), 'unrecognised'],
    [formatObject('Falling_Spike_Sensor', 5, 8), 'unrecognised'],
    [formatObject('Falling_Spike', 5, 8), 'hazard'],
    ['name="static" gid="1" x="160" y="288" width="32" height="32"', 'ignored'],
    [
      'x="160" y="256" width="32" height="32"><properties><property name="level_unlock" type="int" value="1"/></properties>',
      'ignored',
    ],
  ])('%s is %s', async (object, role) => {
    const layer = formatObjectLayer('Things', formatObject('solid', 0, 9, 10), object)
    const { guessedMap } = await readFiles({ 'a.tmx': formatTmx(10, 10, formatTileset(), layer) })
    expect(guessedMap?.elements.at(-1)?.role).toBe(role)
  })

  test.each([
    ['is art where a collision layer covers it', ['111.', '....'], ['##..', '####']],
    ['collides where none does', ['..11', '....'], ['####', '####']],
  ])('a layer of platforms %s', async (_, rows, expected) => {
    const layers = formatTileLayer('Collision', ['11..', '1111']) + formatTileLayer('Platforms', rows)
    expect(formatRows((await readFiles({ 'a.tmx': formatTmx(4, 2, formatTileset(), layers) })).level)).toEqual(expected)
  })
})

test('the printed guess has the key of every group', async () => {
  const types = [...'ABCDEFGHIJKL'].map((letter) => `Gizmo${letter}`)
  const text = getNoteTexts((await readRoom(types.map((type) => formatObject(type, 5, 8)))).notes).join('\n')
  for (const type of types) expect(text).toContain(`object:${type} `)
})

test('coins in one cell have a verdict each', async () => {
  const formatCoin = (x: number, y: number) => formatObject('coin', x, y, 0.25, 0.25)
  // A wall through the cell shuts off the second coin.
  const { coins } = await checkRoom([
    formatCoin(5, 8.5),
    formatCoin(5.75, 8.5),
    formatObject('solid', 5.375, 0, 0.25, 9),
  ])
  expect(coins.map(({ status }) => status === 'reachable')).toEqual([true, false])
  expect((await checkRoom([formatCoin(5, 8.5), formatCoin(5.75, 8.5)])).coins).toMatchObject([
    { status: 'reachable' },
    { status: 'reachable' },
  ])
})

test('a coin that shares a cell is collected by its own shape, though the cell that lists it is shut off', async () => {
  const coins = [formatObject('coin', 5, 8.5, 0.25, 0.25), formatObject('coin', 5.6, 8.5, 0.25, 0.25)]
  const report = await checkRoom([...coins, formatObject('solid', 5.9, 0, 0.1, 9)])
  expect(report.coins.map(({ status }) => status)).toEqual(['reachable', 'reachable'])
})

test.each([
  ['the only door is the goal', [formatObject('Door', 8, 8)], 1],
  ['one of two doors is no goal', [formatObject('Door', 8, 8), formatObject('Door', 7, 8)], 0],
  ['a door in a map with a key is no goal', [formatObject('Door', 8, 8), formatObject('Key', 6, 8)], 0],
])('in a map without a goal, %s', async (_name, objects, expectedCount) => {
  const { level } = await readRoom(objects)
  expect(level.entities.filter(({ kind }) => kind === 'goal')).toHaveLength(expectedCount)
})
