import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { decode } from 'fast-png'
import { afterAll, expect, test } from 'vitest'
import { Workspace } from '../../e2e/support/editor'
import { createLevelFile } from '../../e2e/support/files'
import { CLI_PATH } from '../../e2e/support/runtime'
import { formatLdtk, createLdtkRoom } from '../../shared/formats/testing/sample-maps'

const EMPTY_ROWS = '.\n'.repeat(4)
const createGapLevel = (width: number) =>
  `${EMPTY_ROWS}.o\nP${'.'.repeat(width + 8)}G\n#####${'.'.repeat(width)}#####\n`
const batchLevels = Array.from({ length: 40 }, (_, index) => [
  `many/level-${index + 1}.txt`,
  createGapLevel(index % 2 ? 12 : 3),
])
const PROFILE_TEXT = JSON.stringify({ version: 1, model: 'kinematic', values: {} })
const workspace = new Workspace({
  files: {
    'easy.txt': createGapLevel(3),
    'wide.txt': createGapLevel(12),
    'open.txt': 'P..\n###\n',
    'mixed/a.txt': createGapLevel(3),
    'mixed/README.txt': 'These are the levels of the first world.\n',
    'broken/a.txt': createGapLevel(3).replace('o', '?'),
    'broken/b.txt': createGapLevel(3),
    'strict/foothold.json': '{ "version": 1, "smallestWindowTicks": 60 }',
    'strict/a.txt': createGapLevel(3),
    'world.ldtk': formatLdtk({
      worldLayout: 'LinearHorizontal',
      levels: [
        createLdtkRoom(
          'Near',
          0,
          0,
          ['...', '111'],
          [
            ['Player', 0, 0],
            ['Exit', 2, 0],
          ],
        ),
        createLdtkRoom('Menu', 0, 0, ['...', '111']),
        createLdtkRoom(
          'Far',
          0,
          0,
          ['.'.repeat(20), `1${'.'.repeat(18)}1`],
          [
            ['Player', 0, 0],
            ['Exit', 19, 0],
          ],
        ),
      ],
    }),
    'lost.level.json': createLevelFile({ profile: 'gone' }),
    'linked/to-nothing.level.json': createLevelFile({ link: { path: 'gone.tmx' } }),
    'linked/to-damage.level.json': createLevelFile({ link: { path: '../damaged.tmx' } }),
    'damaged.tmx': '<map width="3"',
    'game/levels/a.level.json': createLevelFile({ profile: 'hero' }),
    'game/profiles/hero.profile.json': PROFILE_TEXT,
    'shadow/a.level.json': createLevelFile({ profile: 'moon' }),
    'shadow/moon.profile.json': PROFILE_TEXT,
    'twins/a.level.json': createLevelFile({ profile: 'hero' }),
    'twins/hero.profile.json': PROFILE_TEXT,
    'twins/old/hero.profile.json': PROFILE_TEXT,
    ...Object.fromEntries(batchLevels),
  },
})
afterAll(() => workspace.remove())

const runCli = (...args: string[]) =>
  spawnSync(process.execPath, [CLI_PATH, ...args], { cwd: workspace.projectDirectory, encoding: 'utf8' })
const runCheck = (commandLine: string) => runCli('check', ...commandLine.split(' '))
const checkAsJson = (commandLine: string) => JSON.parse(runCheck(`${commandLine} --json`).stdout).levels

test.each([
  ['to-nothing', 'gone.tmx'],
  ['to-damage', 'damaged.tmx'],
])('a level linked %s does not pass on its cached cells', (name, map) => {
  const { status, stdout, stderr } = runCheck(`linked/${name}.level.json`)
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' })
  expect(stderr).toContain(map)
})

test('the text report is a summary, and the exit code reflects the problems', () => {
  expect(runCheck('easy.txt')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /^easy.txt \(modern\)\n {2}goal +reachable: .*\n.*footholds.*\n.*coins +1 reachable\n$/,
    ),
    stderr: 'easy.txt: using the default profile, modern\n',
  })
  expect(runCheck('wide.txt')).toMatchObject({ status: 1, stdout: expect.stringContaining('The goal is unreachable') })
  expect(runCheck('open.txt').status).toBe(0)
  expect(runCheck('strict')).toMatchObject({ status: 1, stdout: expect.stringContaining('the project asks for 60') })
  expect(runCheck('strict --smallest-window 2').status).toBe(0)
  expect(runCheck('wide.txt --goal-only --set topSpeed=24').status).toBe(0)
})

test('JSON lists every foothold and coin, and its proofs replay', () => {
  const [wideGapReport, narrowGapReport, goallessReport] = checkAsJson('wide.txt easy.txt open.txt --proofs')
  expect(wideGapReport.goal).toMatchObject({ status: 'unreachable' })
  expect(wideGapReport.footholds.map(({ status }) => status[0]).join('')).toBe('rrrrruuuuu')
  expect(wideGapReport.footholds[0]).toMatchObject({ x: 0, y: 5, trap: null, inputs: expect.any(String) })
  expect(narrowGapReport.coins).toEqual([{ x: 1, y: 4, status: 'reachable', inputs: expect.stringContaining('J') }])
  expect(goallessReport.goal).toBeNull()
  expect(
    JSON.parse(runCli('simulate', 'easy.txt', '--inputs', narrowGapReport.goal.inputs, '--json').stdout).outcome,
  ).toBe('won')
  expect(JSON.stringify(checkAsJson('easy.txt'))).not.toContain('inputs')
  expect(checkAsJson('easy.txt --goal-only')).toEqual([
    { file: 'easy.txt', profile: 'modern', goal: { status: 'reachable', inputs: expect.any(String) } },
  ])
})

test('results are printed in task order, whichever thread produced them', () => {
  const goalStatuses = checkAsJson('many').map(({ file, goal }) => [file, goal.status])
  expect(goalStatuses).toEqual(batchLevels.map(([name], index) => [name, index % 2 ? 'unreachable' : 'reachable']))
  expect(runCheck('many').stdout).toMatch(/\n40 levels: 20 passed, 20 with problems\n$/)
})

test('a directory scan skips a README, and rejects a corrupt level', () => {
  expect(runCheck('mixed')).toMatchObject({ status: 0, stderr: expect.stringContaining('README.txt: skipped') })
  const { status, stdout, stderr } = runCheck('broken --json --profile moon')
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^foothold: broken\/a.txt, line 5, column 2: "\?".*\n$/)])
  expect(JSON.parse(stdout).levels).toMatchObject([{ error: expect.any(String) }, { goal: { status: 'reachable' } }])
})

test('every level of a file is checked, unless one is named', () => {
  const { status, stdout, stderr } = runCheck('world.ldtk --json --profile modern')
  expect(JSON.parse(stdout).levels).toMatchObject([
    { level: 'Near', goal: { status: 'reachable' } },
    { level: 'Far', goal: { status: 'unreachable' } },
  ])
  expect([status, stderr]).toEqual([1, expect.stringContaining('Menu has no start')])
  expect(runCheck('world.ldtk --level Near').status).toBe(0)
})

test('an unknown --level name is an error, also for a single-level file', () => {
  for (const path of ['easy.txt', 'mixed', 'world.ldtk'])
    expect(runCheck(`${path} --level Cave`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no level called "Cave"'),
    })
  expect(runCheck('easy.txt --level easy').status).toBe(0)
  const { levels } = JSON.parse(runCheck('wide.txt world.ldtk --level Near --json').stdout)
  expect(levels).toMatchObject([{ goal: { status: 'unreachable' } }, { level: 'Near' }])
})

test('--set on a preset does not fail its fixtures', () => {
  expect(runCheck('easy.txt --profile asymmetric --set jumpHeight=3').status).toBe(0)
})

test('a directory is a project, as it is in the window, with or without a foothold.json', () => {
  expect(runCheck('game')).toMatchObject({ status: 0, stdout: expect.stringContaining('a.level.json (hero)') })
})

test.each([
  ['shadow', /moon.profile.json: "moon" is the name of a preset/],
  ['twins', /hero.profile.json has the same name/],
  ['nowhere.txt --json', /nowhere.txt: no such file/],
  ['mixed/README.txt', /README.txt, line 1/],
  ['lost.level.json', /lost.level.json: there is no profile "gone"/],
  ['many --profile gone', /no profile "gone"/],
  ['many --set nothing=1', /no parameter "nothing"/],
  ['easy.txt --set jumpHeight=-1', /jumpHeight must be/],
  ['--image easy.txt wide.txt', /must end in .png/],
])('check %s is refused in one line', (commandLine, expectedCause) => {
  const { status, stdout, stderr } = runCheck(commandLine)
  expect([status, stdout, stderr.split('\n').length]).toEqual([2, '', 2])
  expect(stderr).toMatch(expectedCause)
})

test('--image draws each verdict on the map', () => {
  runCheck('easy.txt wide.txt --image map.png')
  const readColourAboveFloor = (name: string) => {
    const { data, width } = decode(readFileSync(workspace.resolvePath(name)))
    const byteOffset = 4 * (118 * width + width - 50)
    return Buffer.from(data.slice(byteOffset, byteOffset + 3)).toString('hex')
  }
  expect(['map-easy.png', 'map-wide.png'].map(readColourAboveFloor)).toEqual(['3ddc97', 'ff6b7a'])
})
