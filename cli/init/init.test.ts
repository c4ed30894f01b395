import { spawnSync } from 'node:child_process'
import { afterEach, expect, test } from 'vitest'
import { createGameFiles, createLevelScene, TEMPLATE_SCRIPT } from '@shared/formats/testing/sample-game'
import { createLdtkRoom, formatLdtk } from '@shared/formats/testing/sample-maps'
import { formatBody, formatNode, formatPosition, SCENE_HEADER } from '@shared/formats/testing/sample-scenes'
import { Workspace } from '../../e2e/support/editor'
import { CLI_PATH } from '../../e2e/support/runtime'

const FAST_SCRIPT = TEMPLATE_SCRIPT.replace('130.0', '200.0')
const SLOW_SCRIPT = TEMPLATE_SCRIPT.replace('130.0', '30.0')

let workspace: Workspace
afterEach(() => workspace.remove())

const runCli = (commandLine: string) =>
  spawnSync(process.execPath, [CLI_PATH, ...commandLine.split(' ')], {
    cwd: workspace.projectDirectory,
    encoding: 'utf8',
  })
const readJson = (name: string) => JSON.parse(workspace.readFile(name))
const listGoalStatuses = (path: string): string[] =>
  JSON.parse(runCli(`check ${path} --json`).stdout).levels.map(({ goal }: { goal: { status: string } }) => goal.status)

test("check uses the game's player with no set-up, and checks only the levels", () => {
  workspace = new Workspace({ files: createGameFiles({ 'hero.gd': SLOW_SCRIPT, 'LICENSE.txt': 'Free to use.' }) })
  expect(listGoalStatuses('.')).toEqual(['unreachable'])
})

test('init writes the profile and the guessed roles, overwrites nothing, and the profile follows the script', () => {
  workspace = new Workspace({ files: createGameFiles({ 'hero.gd': FAST_SCRIPT }) })
  expect(runCli('init levels').stderr).toContain('topSpeed = 200 (SPEED in hero.gd:2)')
  expect(readJson('foothold.json').imports).toMatchObject({
    '.': { profile: 'player' },
    'levels/cave.tscn': { roles: { 'object:Goal': 'goal' } },
  })
  expect(listGoalStatuses('levels/cave.tscn')).toEqual(['reachable'])

  workspace.writeFile('hero.gd', SLOW_SCRIPT)
  expect(runCli('init').stderr).toContain('Kept player.profile.json')
  expect(readJson('player.profile.json').values.topSpeed).toBe(200)
  expect(listGoalStatuses('levels/cave.tscn')).toEqual(['unreachable'])
})

test("each level is checked with its own overrides of the player's variables", () => {
  const script = FAST_SCRIPT.replace('const SPEED', '@export var SPEED')
  const files = createGameFiles({ 'hero.gd': script, 'levels/mud.tscn': createLevelScene('SPEED = 30.0') })
  workspace = new Workspace({ files })
  runCli('init')
  expect(listGoalStatuses('.')).toEqual(['reachable', 'unreachable'])
})

test("a converted scene keeps its overrides of the player, and follows the game's other values", () => {
  const script = SLOW_SCRIPT.replace('const SPEED', '@export var SPEED')
  const files = createGameFiles({ 'hero.gd': script, 'levels/rink.tscn': createLevelScene('SPEED = 200.0') })
  workspace = new Workspace({ files })
  runCli('convert levels/rink.tscn rink.level.json')
  runCli('convert levels/cave.tscn cave.level.json')
  expect(readJson('rink.level.json').playerOverrides.topSpeed.value).toBe(200)
  expect(readJson('cave.level.json').playerOverrides).toBeUndefined()
  expect(runCli('convert rink.level.json rink.tmx').stderr).toContain('overrides of the player')
  expect(listGoalStatuses('rink.level.json cave.level.json')).toEqual(['reachable', 'unreachable'])
  workspace.writeFile('hero.gd', script.replace('-300.0', '-20.0'))
  expect(listGoalStatuses('rink.level.json')).toEqual(['unreachable'])
})

test('a converted map rules out nothing until a player is chosen', () => {
  workspace = new Workspace({ files: { 'gap.txt': `P${'.'.repeat(30)}G\n#${'.'.repeat(30)}#\n` } })
  runCli('convert gap.txt gap.tmx')
  runCli('convert gap.tmx gap.level.json')
  expect(listGoalStatuses('gap.level.json')).toEqual(['unknown'])
  expect(listGoalStatuses('gap.level.json --profile modern')).toEqual(['unreachable'])
  runCli('convert gap.level.json chosen.level.json --profile modern')
  expect(readJson('chosen.level.json').needsPlayer).toBeUndefined()
})

test("a scene that is converted inside its game keeps the game's player", () => {
  workspace = new Workspace({ files: createGameFiles({ 'hero.gd': SLOW_SCRIPT }) })
  runCli('convert levels/cave.tscn cave.level.json')
  expect(readJson('cave.level.json').profile).toBe('player')
  expect(listGoalStatuses('cave.level.json')).toEqual(['unreachable'])
})

test('a level of static bodies without tiles is listed and checked', () => {
  const scene =
    SCENE_HEADER +
    formatNode('Yard', 'Node2D', '') +
    formatBody('Player', 'CharacterBody2D', '.', formatPosition(0, 0)) +
    formatBody('Goal', 'Area2D', '.', formatPosition(2, 0)) +
    [0, 1, 2].map((x) => formatBody(`Body${x}`, 'StaticBody2D', '.', formatPosition(x, 1))).join('')
  workspace = new Workspace({ files: createGameFiles({ 'hero.gd': SLOW_SCRIPT, 'levels/yard.tscn': scene }) })
  expect(listGoalStatuses('.')).toEqual(['unreachable', 'reachable'])
})

test('a listed role is a guess until it is edited', () => {
  workspace = new Workspace({ files: createGameFiles({ 'hero.gd': FAST_SCRIPT }) })
  runCli('init')
  expect(runCli('convert levels/cave.tscn a.txt').stderr).not.toContain('your rule')
  const settings = readJson('foothold.json')
  settings.imports['levels/cave.tscn'].roles['object:Goal'] = 'coin'
  workspace.writeFile('foothold.json', JSON.stringify(settings))
  expect(runCli('convert levels/cave.tscn b.txt').stderr).toContain('object:Goal (1 object; your rule)')
})

test('init lists the roles of every level of an LDtk file', () => {
  const levels = ['Coin', 'Exit'].map((name) => createLdtkRoom(name, -1, -1, ['..', '11'], [[name, 1, 0]]))
  workspace = new Workspace({ files: { 'game.ldtk': formatLdtk({ worldLayout: 'LinearHorizontal', levels }) } })
  runCli('init')
  expect(readJson('foothold.json').imports['game.ldtk'].roles).toMatchObject({
    'object:Coin': 'coin',
    'object:Exit': 'goal',
  })
})

test('for a Tiled map, init writes a profile to fill in', () => {
  workspace = new Workspace({ files: { 'room.txt': 'P....G\n#....#\n' } })
  expect(runCli('init')).toMatchObject({ status: 2, stderr: expect.stringContaining('no project.godot and no map') })
  runCli('convert room.txt room.tmx')
  expect(runCli('init').stderr).toMatch(/Enter these in player.profile.json[^]*jumpSpeed \(not found/)
  expect(readJson('player.profile.json')).toMatchObject({ model: 'kinematic', values: { unit: 'pixels' } })
})
