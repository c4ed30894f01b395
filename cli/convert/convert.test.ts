import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { afterAll, expect, test } from 'vitest'
import { Workspace } from '../../e2e/support/editor'
import { createLevelFile } from '../../e2e/support/files'
import { CLI_PATH } from '../../e2e/support/runtime'

const LEVEL_TEXT = '..o.\nP.^G\n####\n'
const workspace = new Workspace({
  files: {
    'room.txt': LEVEL_TEXT,
    'mine.collision.png': 'precious',
    'scaled.level.json': createLevelFile({ profile: 'classic', cellSize: 24 }),
    'walled.txt': '#####\n#P#G#\n#####\n',
    'godot/full.tres':
      '[gd_resource type="Resource" format=3]\n[resource]\njump_height = 4.0\njump_rise_time = 0.4\njump_fall_time = 0.3\n',
    'godot/hero.tres': '[gd_resource type="Resource" format=3]\n[resource]\njump_height = 4.0\n',
    'godot/player_tuning.gd': '@export var jump_rise_time := 0.5\n',
    'game/PlayerController.cs': 'precious',
  },
})
afterAll(() => workspace.remove())

const runCli = (commandLine: string) =>
  spawnSync(process.execPath, [CLI_PATH, ...commandLine.split(' ')], {
    cwd: workspace.projectDirectory,
    encoding: 'utf8',
  })

test('a level round-trips through every readable format', () => {
  const names = ['room.txt', 'a.level.json', 'b.tmx', 'c.tmj', 'd.tscn', 'e.csv', 'f.txt']
  names.slice(1).forEach((name, index) => expect(runCli(`convert ${names[index]} ${name}`).status).toBe(0))
  expect(workspace.readFile('f.txt')).toBe(LEVEL_TEXT)
  expect(runCli('convert b.tmx b.tmx --force')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('read from this file'),
  })
})

test('convert reports the data that the output format omits', () => {
  expect(runCli('convert scaled.level.json scaled.txt')).toMatchObject({
    stdout: 'scaled.txt\n',
    stderr: 'scaled.txt leaves out: the choice of profile; the cell size\n',
  })
})

test.each([
  ['convert room.txt mine.tmx', 'mine.collision.png', 'mine.tmx'],
  ['export unity game', 'game/PlayerController.cs', 'game/PlayerMotion.cs'],
])('%s writes nothing if an output file exists, unless --force is given', (commandLine, conflictingPath, otherPath) => {
  expect(runCli(commandLine)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`${conflictingPath}: it already exists`),
  })
  expect([workspace.readFile(conflictingPath), existsSync(workspace.resolvePath(otherPath))]).toEqual([
    'precious',
    false,
  ])
  expect(runCli(`${commandLine} --force`).status).toBe(0)
  expect(workspace.readFile(conflictingPath)).not.toBe('precious')
})

test("export takes a level's profile and cell size", () => {
  runCli('export godot new/player --for scaled.level.json --set gravity=0.5')
  expect(workspace.readFile('new/player/player_tuning.tres')).toMatch(/^gravity = 0\.5$.*^tile_size = 24$/ms)
})

test('a PlayerTuning becomes a profile, with a note for each assumed value', () => {
  const { stderr } = runCli('convert godot/hero.tres hero.profile.json --set ceilingEndsRise=true')
  expect(stderr).toMatch(/jump_fall_time is left to its script.*\n.*ceiling/)
  expect(JSON.parse(workspace.readFile('hero.profile.json'))).toMatchObject({
    values: { jumpHeight: 4, riseTime: 0.5, ceilingEndsRise: true },
    evidence: { fallTime: { grade: 'undecoded' } },
  })
})

test('convert and simulate reject an unknown --level name', () => {
  for (const commandLine of ['convert room.txt other.csv', 'simulate room.txt --inputs 1R'])
    expect(runCli(`${commandLine} --level Cave`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no level called "Cave"; its only level is "room"'),
    })
  expect(existsSync(workspace.resolvePath('other.csv'))).toBe(false)
})

test.each([
  ['', 'unknown'],
  ['--set ceilingEndsRise=false', 'unreachable'],
])('a PlayerTuning without a ceiling rule, with the options "%s", makes a walled-in goal %s', (options, expected) => {
  const { stdout } = runCli(`check walled.txt --profile godot/full.tres --json ${options}`.trim())
  expect(JSON.parse(stdout).levels[0].goal.status).toBe(expected)
})
