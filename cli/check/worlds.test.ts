import { spawnSync } from 'node:child_process'
import { afterAll, expect, test } from 'vitest'
import { Workspace } from '../../e2e/support/editor'
import { CLI_PATH } from '../../e2e/support/runtime'
import { formatLevelFile } from '../../shared/formats/foothold/level-file'
import { createLdtkRoom, formatLdtk } from '../../shared/formats/testing/sample-maps'
import { parseTextGrid, STANDARD_LEGEND } from '../../shared/formats/text/text-level'

function formatRoom(name: string, rows: string[], runs = []): string {
  const edges = { left: 'exit', right: 'exit', top: 'wall', bottom: 'wall' } as const
  return formatLevelFile({ ...parseTextGrid(rows.join('\n'), STANDARD_LEGEND), name, profile: 'modern', edges, runs })
}

const formatTiledMap = (
  type: string,
) => `<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
  <objectgroup name="Things"><object id="1" type="${type}" x="16" y="0" width="16" height="16"/></objectgroup>
  <objectgroup name="Collision"><object id="2" x="0" y="16" width="48" height="16"/></objectgroup></map>`

const workspace = new Workspace({
  files: {
    'keep/keep.world.json': JSON.stringify({
      version: 2,
      rooms: [
        { path: 'hall.level.json', x: 0, y: 0 },
        { path: 'cellar.level.json', x: 4, y: 0 },
      ],
    }),
    'keep/hall.level.json': formatRoom('Hall', ['#...', '#P..', '####']),
    'keep/cellar.level.json': formatRoom('Cellar', ['...#o#', '.G.#.#', '######']),
    'runs/runs.world.json': JSON.stringify({
      version: 2,
      rooms: [
        { path: 'hall.level.json', x: 0, y: 0 },
        { path: 'cellar.level.json', x: 4, y: 0 },
      ],
    }),
    'runs/hall.level.json': formatRoom(
      'Hall',
      ['#...', '#P..', '####'],
      [{ name: 'Rest', inputs: '9-', outcome: 'playing', end: { x: 1, y: 1 } }],
    ),
    'runs/cellar.level.json': formatRoom(
      'Cellar',
      ['...#', 'P.G#', '####'],
      [{ name: 'Win', inputs: '9-', outcome: 'won', end: { x: 2, y: 1 } }],
    ),
    'tiled/game.world': JSON.stringify({ patterns: [{ regexp: 'room(\\d)(\\d)', multiplierX: 48 }] }),
    'tiled/room00.tmx': formatTiledMap('Player'),
    'tiled/room10.tmx': formatTiledMap('Goal'),
    'tiled/robot.world': '<sdf/>',
    'game.ldtk': formatLdtk({
      worldLayout: 'Free',
      levels: [
        createLdtkRoom('West', 0, 0, ['...', '111'], [['Player', 0, 0]]),
        createLdtkRoom('East', 48, 0, ['...', '111'], [['Exit', 2, 0]]),
      ],
    }),
  },
})
afterAll(() => workspace.remove())

const runCheck = (...args: string[]) =>
  spawnSync(process.execPath, [CLI_PATH, 'check', ...args], { cwd: workspace.projectDirectory, encoding: 'utf8' })

test('a world’s text report gives each problem in the cells of its room', () => {
  const { status, stdout } = runCheck('keep/keep.world.json')
  expect(status).toBe(1)
  expect(stdout).toContain('problem    The coin at 4, 0 in Cellar is unreachable\n')
  expect(stdout).toContain('room       Hall: footholds all 3 reachable\n')
  expect(stdout).toContain('room       Cellar: footholds 2 reachable, 2 unreachable; 1 problem\n')
})

test('a directory’s rooms are checked only as their world', () => {
  expect(JSON.parse(runCheck('keep', '--json').stdout).levels).toMatchObject([
    {
      file: 'keep/keep.world.json',
      goal: { status: 'reachable' },
      rooms: [
        { name: 'Hall', file: 'keep/hall.level.json', x: 1, y: 1, width: 4, height: 3 },
        { name: 'Cellar', x: 5, coins: { unreachable: 1 } },
      ],
      problems: [{ kind: 'coin', room: 'Cellar', region: { x: 9, y: 1 } }],
    },
  ])
})

test('a world replays the saved runs of each room', () => {
  const { status, stdout } = runCheck('runs')
  expect(status).toBe(1)
  expect(stdout).toContain('The saved run "Win" ends at 0, 1 in Cellar, but as saved it wins at 2, 1 in Cellar\n')
  expect(stdout).not.toContain('Rest')
})

test('the maps of a Tiled world are checked only as that world, and a .world file of another program is skipped', () => {
  const { status, stdout, stderr } = runCheck('tiled', '--json')
  expect(JSON.parse(stdout).levels).toMatchObject([
    { file: 'tiled/game.world', goal: { status: 'reachable' }, rooms: [{ name: 'room00' }, { name: 'room10' }] },
  ])
  expect([status, stderr]).toEqual([0, expect.stringContaining('robot.world: skipped')])
})

test('the rooms of an LDtk world are listed', () => {
  expect(JSON.parse(runCheck('game.ldtk', '--json').stdout).levels).toMatchObject([
    {
      level: 'West+',
      goal: { status: 'reachable' },
      rooms: [
        { name: 'West', x: 0 },
        { name: 'East', x: 3 },
      ],
    },
  ])
})
