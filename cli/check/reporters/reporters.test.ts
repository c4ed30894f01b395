import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DOMParser } from '@xmldom/xmldom'
import { decode } from 'fast-png'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { Workspace } from '../../../e2e/support/editor'
import { CLI_PATH } from '../../../e2e/support/runtime'
import { formatLevelFile } from '../../../shared/formats/foothold/level-file'
import { createLdtkRoom, formatLdtk } from '../../../shared/formats/testing/sample-maps'
import { parseTextGrid } from '../../../shared/formats/text/text-level'

const SEALED_COIN_ROWS = '....###\nP.G.#o#\n#######\n'
const MARKUP_NOTE = '</li><script>a & b</script> 100%'
const formatLevel = (rows: string, fields = {}) =>
  formatLevelFile({ ...parseTextGrid(rows), profile: 'modern', ...fields })

const OBJECTS = [
  { id: 1, type: 'Player', x: 0, y: 16, width: 16, height: 16 },
  { id: 2, type: 'Coin', x: 16, y: 16, width: 16, height: 16 },
  { id: 3, type: 'Coin', x: 80, y: 16, width: 16, height: 16 },
  { id: 4, type: 'Solid', x: 0, y: 32, width: 112, height: 16 },
  { id: 5, type: 'Solid', x: 64, y: 0, width: 48, height: 16 },
  { id: 6, type: 'Solid', x: 64, y: 16, width: 16, height: 16 },
  { id: 7, type: 'Solid', x: 96, y: 16, width: 16, height: 16 },
]
const TILED_MAP = { orientation: 'orthogonal', width: 7, height: 3, tilewidth: 16, tileheight: 16 }
const formatAttributes = (fields: object) =>
  Object.entries(fields)
    .map(([name, value]) => `${name}="${value}"`)
    .join(' ')
const ldtkRoom = createLdtkRoom(
  'Cave',
  0,
  0,
  ['....111', '....1.1', '1111111'],
  [
    ['Player', 0, 1],
    ['Coin', 5, 1],
  ],
)
const ldtkProject = JSON.parse(formatLdtk({ levels: [ldtkRoom] }))
for (const layer of ldtkProject.levels[0].layerInstances)
  for (const entity of layer.entityInstances ?? []) entity.iid = `iid-${entity.__identifier}`

const files: Record<string, string> = {
  'mixed/a,b.txt': SEALED_COIN_ROWS,
  'mixed/damaged.level.json': '{\n"version": 1,\n!}',
  'mixed/marked.level.json': formatLevel('P.G\n###', {
    marks: [{ x: 2, y: 0, width: 1, height: 1, note: MARKUP_NOTE }],
  }),
  'mixed/passing.txt': 'P.G\n###\n',
  'sealed.level.json': formatLevel(SEALED_COIN_ROWS),
  'sealed.tmx': `<map ${formatAttributes(TILED_MAP)}>\n<objectgroup name="Things">
    ${OBJECTS.map((object) => `<object ${formatAttributes(object)}/>`).join('\n')}</objectgroup></map>`,
  'sealed.tmj': JSON.stringify(
    { ...TILED_MAP, layers: [{ type: 'objectgroup', name: 'Things', objects: OBJECTS }] },
    null,
    1,
  ),
  'sealed.ldtk': JSON.stringify(ldtkProject, null, 1),
  'keep/keep.world.json': JSON.stringify({
    version: 2,
    rooms: [
      { path: 'hall.level.json', x: 0, y: 0 },
      { path: 'cellar.level.json', x: 0, y: 2 },
    ],
  }),
  'keep/hall.level.json': formatLevel('P.G\n###'),
  'keep/cellar.level.json': formatLevel('###\n#o#\n###'),
  'misspelt/foothold.json': '{ "version": 1, "smallestWindowTick": 3 }',
  'misspelt/a.txt': 'P.G\n###\n',
  'index.html': '<!doctype html><title>My game</title>',
}
const workspace = new Workspace({ files })
beforeAll(() => {
  spawnSync(process.execPath, [CLI_PATH, 'convert', 'sealed.level.json', 'sealed.tscn'], {
    cwd: workspace.projectDirectory,
  })
})
afterAll(() => workspace.remove())

const runCheck = (args: string[], repositoryRoot = workspace.projectDirectory) =>
  spawnSync(process.execPath, [CLI_PATH, 'check', ...args], {
    cwd: workspace.projectDirectory,
    encoding: 'utf8',
    env: { ...process.env, GITHUB_WORKSPACE: repositoryRoot },
  })
const readProjectFile = (path: string) => readFileSync(join(workspace.projectDirectory, path), 'utf8')

test('github prints escaped annotations after the text report, in which commands are suspended', () => {
  const { status, stdout } = runCheck(['mixed', '--reporter', 'github'])
  expect(status).toBe(2)
  const [, , textReport, commands] = /^::stop-commands::(\S+)\n(.*)::\1::\n(.*)$/s.exec(stdout)!
  expect(textReport).toContain('4 levels: 1 passed')
  expect(commands.trimEnd().split('\n')).toEqual([
    '::error title=Foothold%3A mixed/a%2Cb.txt,file=mixed/a%2Cb.txt,line=2::The coin at 5, 1 is unreachable',
    expect.stringContaining('file=mixed/damaged.level.json,line=3::'),
    expect.stringMatching(/ 100%25" is meant to be out of reach.* 2, 0/),
  ])
})

test('github gives paths relative to the repository', () => {
  const { stdout } = runCheck(['sealed.level.json', '--reporter', 'github'], dirname(workspace.projectDirectory))
  expect(stdout).toMatch(/,file=[^/,]+\/sealed\.level\.json,/)
})

test.each([
  ['sealed.level.json', 'sealed.level.json', '"....#.#"'],
  ['sealed.tmx', 'sealed.tmx', '<object id="3"'],
  ['sealed.tmj', 'sealed.tmj', '"id": 3'],
  ['sealed.tscn', 'sealed.tscn', '[node name="Coin'],
  ['sealed.ldtk', 'sealed.ldtk', 'iid-Coin'],
  ['keep/keep.world.json', 'keep/cellar.level.json', '"#.#"'],
])('the annotation for the sealed coin of %s has the line that defines it', (path, expectedFile, expectedText) => {
  const { stdout } = runCheck([path, '--reporter', 'github', '--profile', 'modern'])
  const [, file, line] = [...stdout.matchAll(/file=(.*),line=(\d+)::The coin at/g)].at(-1) ?? expect.fail(stdout)
  expect(file).toBe(expectedFile)
  expect(readProjectFile(file).split('\n')[Number(line) - 1]).toContain(expectedText)
})

test('junit has one test case for each level, and keeps names as text', () => {
  const { status, stdout } = runCheck(['mixed', '--reporter', 'junit'])
  expect(status).toBe(2)
  const document = new DOMParser().parseFromString(stdout, 'text/xml')
  const [suite] = document.getElementsByTagName('testsuite')
  expect(['tests', 'failures', 'errors'].map((name) => suite.getAttribute(name))).toEqual(['4', '2', '1'])
  const [testCase] = document.getElementsByTagName('testcase')
  expect([testCase.getAttribute('file'), testCase.getAttribute('line')]).toEqual(['mixed/a,b.txt', '2'])
  const [coinFailure, markFailure] = document.getElementsByTagName('failure')
  expect(coinFailure.textContent).toBe('mixed/a,b.txt:2: The coin at 5, 1 is unreachable')
  expect(markFailure.getAttribute('message')).toContain(MARKUP_NOTE)
})

test('junit reports an error in the settings', () => {
  expect(runCheck(['misspelt', '--reporter', 'junit']).stdout).toMatch(/misspelt\/foothold\.json"><error /)
})

test('the HTML report embeds each overlay, has no script, and replaces an earlier report', () => {
  runCheck(['mixed/passing.txt', '--report', 'report.html'])
  expect(runCheck(['mixed', '--report', 'report.html']).status).toBe(2)
  const page = new DOMParser().parseFromString(readProjectFile('report.html'), 'text/html')
  expect(page.getElementsByTagName('script')).toHaveLength(0)
  expect(page.documentElement!.textContent).toContain(MARKUP_NOTE)
  expect(page.getElementsByTagName('h1')[0].textContent).toContain('1 of 4 levels passed')
  const imageWidths = [...page.getElementsByTagName('img')].map(
    (image) => decode(Buffer.from(image.getAttribute('src')!.split(',')[1], 'base64')).width,
  )
  expect(imageWidths).toEqual([140, 60, 60])
})

test('the HTML report does not replace another page', () => {
  const { status, stderr } = runCheck(['mixed/passing.txt', '--report', 'index.html'])
  expect(status).toBe(2)
  expect(stderr).toContain('index.html: it exists and is not a Foothold report')
  expect(readProjectFile('index.html')).toBe(files['index.html'])
})
