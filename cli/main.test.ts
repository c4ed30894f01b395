import { spawnSync } from 'node:child_process'
import { afterAll, expect, test } from 'vitest'
import { Workspace } from '../e2e/support/editor'
import { createLevelFile } from '../e2e/support/files'
import { CLI_PATH } from '../e2e/support/runtime'

const createProfileText = (values: object) => JSON.stringify({ version: 1, name: 'Hero', model: 'kinematic', values })
const workspace = new Workspace({
  files: {
    'foothold.json': '{ "version": 1 }',
    'profiles/hero.profile.json': createProfileText({ jumpHeight: 6 }),
    'profiles/broken.profile.json': createProfileText({ jumpHeigth: 6 }),
    'world/own.level.json': createLevelFile({ profile: 'hero' }),
    'lost.level.json': createLevelFile({ profile: 'nobody' }),
    'newer.level.json': createLevelFile({ version: 99 }),
    'conflict.level.json': createLevelFile().replace('"width"', '\n<<<<<<< ours\n"width"'),
    '../bare/levels/a.level.json': createLevelFile({ profile: 'hero' }),
    '../bare/profiles/hero.profile.json': createProfileText({}),
    '../game/levels/a.level.json': createLevelFile({ profile: 'hero' }),
    '../game/hero.profile.json': createProfileText({ jumpHeight: 6 }),
    'room.txt': 'P..G\n####\n',
    'none.txt': '...G\n####\n',
    'two.txt': 'P..G\n.P..\n####\n',
  },
})
afterAll(() => workspace.remove())

const runCli = (commandLine: string) =>
  spawnSync(process.execPath, [CLI_PATH, ...commandLine.split(' ')], {
    cwd: workspace.projectDirectory,
    encoding: 'utf8',
  })

test.each([
  ['simulate gone.txt --inputs 1R', /gone\.txt: no such file/],
  ['simulate world --inputs 1R', /world: /],
  ['simulate none.txt --inputs 1R', /none\.txt.*start/],
  ['simulate two.txt --inputs 1R', /two\.txt, line 2, column 2: .*start/],
  ['simulate newer.level.json --inputs 1R', /newer\.level\.json, line 2: .*newer/],
  ['simulate conflict.level.json --inputs 1R', /conflict\.level\.json, line 5.*conflict/],
  ['simulate lost.level.json --inputs 1R', /lost\.level\.json: there is no profile "nobody"; .*hero/],
  ['check ../bare/levels', /no profile "hero".*put a foothold\.json .* above both/],
  ['check level', /level: no such file or directory/],
  ['convert modern moon.profile.json', /"moon" is the name of a preset/],
  ['simulate room.txt --inputs 1R --profile broken', /broken\.profile\.json.*jumpHeigth/],
  ['simulate room.txt --inputs 1R --profile moon --set speed', /--set takes name=value/],
  ['simulate room.txt --inputs 1R --set height=3', /no parameter "height"/],
  ['simulate room.txt --inputs 1R --set jumpHeight=-1', /jumpHeight must be/],
  ['simulate room.txt --inputs 1R --sett a=1', /unknown option '--sett'/],
  ['chekc room.txt', /chekc/],
  ['gone.txt', /gone\.txt: no such file/],
  ['serve gone', /gone: no such file/],
  ['serve --port 70000', /port/],
])('`foothold %s` gives status 2 and a one-line cause', (commandLine, expectedCause) => {
  const { status, stdout, stderr } = runCli(commandLine)
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' })
  expect(stderr).toMatch(/^foothold: .*\n$/)
  expect(stderr).toMatch(expectedCause)
})

test("the profile is --profile's, or else the level's own, or else the default", () => {
  const simulateJump = (commandLine: string) => runCli(`simulate ${commandLine} --inputs 20J --json`)
  const levelProfileResult = simulateJump('world/own.level.json')
  expect(levelProfileResult.stderr).toContain('its own profile, hero')
  expect(simulateJump('room.txt').stderr).toContain('the default profile, modern')
  for (const profile of ['hero', 'profiles/hero.profile.json', 'asymmetric --set jumpHeight=6'])
    expect(simulateJump(`lost.level.json --profile ${profile}`).stdout).toBe(levelProfileResult.stdout)
  expect(simulateJump('../game/levels/a.level.json').stdout).toBe(levelProfileResult.stdout)
  expect(simulateJump('world/own.level.json --profile asymmetric').stdout).not.toBe(levelProfileResult.stdout)
})
