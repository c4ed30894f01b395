import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { decode, encode } from 'fast-png'
import { describe, expect, onTestFinished, test } from 'vitest'
import { Workspace, type LaunchOptions } from '../../e2e/support/editor'
import { createLevelFile } from '../../e2e/support/files'
import { CLI_PATH } from '../../e2e/support/runtime'

const PASSING_LEVEL = '.....\nP...G\n#####\n'
const FAILING_CSV = `100,${'0,'.repeat(28)}101\n1,${'0,'.repeat(28)}1\n`

function createTiledMap(...objectTypes: string[]): string {
  const objects = objectTypes.map((type, index) => `<object type="${type}" x="${index * 32}" width="16" height="16"/>`)
  return `<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
    <layer name="Ground" width="4" height="2"><data encoding="csv">0,0,0,0,1,1,1,1</data></layer>
    <objectgroup name="Objects">${objects.join('')}</objectgroup></map>`
}

function createProject(files: LaunchOptions['files']) {
  const workspace = new Workspace({ files: { 'good.txt': PASSING_LEVEL, ...files } })
  onTestFinished(() => workspace.remove())
  const runCheck = (...args: string[]) =>
    spawnSync(process.execPath, [CLI_PATH, 'check', ...args], { cwd: workspace.projectDirectory, encoding: 'utf8' })
  return { workspace, runCheck }
}

const formatSettings = (fields: object) => JSON.stringify({ version: 1, ...fields })

describe('a directory', () => {
  test.each([
    ['cave.tmx', createTiledMap('strat', 'goal'), 'no start, though it has a goal'],
    ['open.tmx', createTiledMap('strat'), '"strat" may be meant as one'],
    ['codes.csv', '0,0,0,0,0,0\n100,0,0,0,0,101\n1,1,1,111,1,1\n', 'no cell code'],
    ['words.csv', 'start,empty,empty,goal\nsolid,sloid,solid,solid\n', '"sloid" is not a cell'],
    ['letters.csv', 'P,e,e,e,G\nX,X,XXQ,X,X\n', '"XXQ" is not a cell'],
  ])('is refused for the typo in %s', (name, content, expectedCause) => {
    const { status, stderr, stdout } = createProject({ [name]: content }).runCheck('.')
    expect(stderr).toContain(expectedCause)
    expect([status, stdout]).toEqual([2, expect.stringContaining('good.txt')])
  })

  test('passes with scenery, tables and recordings, and names each', () => {
    const rows = Array.from({ length: 8 }, (_, tick) => `${tick / 60},${tick},0`)
    const files = {
      'backdrop.tmx': createTiledMap(),
      'prices.csv': 'name,price\nlongsword,10\nbuckler,5\n',
      'jump-trace.csv': `time,x,y\n${rows.join('\n')}\n`,
      'music.tscn': '[gd_scene format=3]\n\n[node name="Music" type="AudioStreamPlayer"]\n',
    }
    const { status, stderr } = createProject(files).runCheck('.')
    for (const name of Object.keys(files)) expect(stderr).toContain(`${name}: skipped`)
    expect(status).toBe(0)
  })

  test('has a level with `trace` in its name checked', () => {
    const { status, stdout } = createProject({ 'without-a-trace.csv': FAILING_CSV }).runCheck('.')
    expect([status, stdout]).toEqual([1, expect.stringContaining('without-a-trace.csv')])
  })

  test('may hold many unrelated subdirectories, and ignored levels unless they are named', () => {
    const art = Object.fromEntries(Array.from({ length: 600 }, (_, index) => [`art/${index}/a.md`, '']))
    const { runCheck } = createProject({ ...art, '.gitignore': 'build/\n', 'build/a.csv': FAILING_CSV })
    expect(runCheck('.')).toMatchObject({ status: 0, stderr: expect.stringContaining('.footholdignore: build') })
    expect(runCheck('build').status).toBe(1)
  })
})

describe('foothold.json', () => {
  test.each([
    [{ smallestWindow: 3 }, 2, 'unknown setting "smallestWindow"; did you mean "smallestWindowTicks"?'],
    [{ imports: { 'a.tmx': { profle: 'moon' } } }, 2, '"profle" under imports["a.tmx"]; did you mean "profile"?'],
    [{ author: 'Ann' }, 0, 'unknown setting "author" is ignored'],
    [{ imports: { 'b.tmx': {} } }, 0, 'imports["b.tmx"] matches no file'],
    [{ imports: { './a.tmx': {} } }, 0, 'write it as "a.tmx"'],
    [
      { imports: { 'a.tmx': { roles: { 'object:door': 'solid' } } } },
      0,
      '"object:door" under imports["a.tmx"] matches',
    ],
    [{ imports: { 'a.tmx': { places: { Cave: {} } } } }, 0, '"Cave" under imports["a.tmx"] matches no level'],
  ])('%j is reported', (fields, status, expectedText) => {
    const { runCheck } = createProject({
      'a.tmx': createTiledMap('start', 'goal'),
      'foothold.json': formatSettings(fields),
    })
    expect(runCheck('a.tmx')).toMatchObject({ status, stderr: expect.stringContaining(expectedText) })
  })

  test("a directory's rule needs to match in only one of its maps", () => {
    const { runCheck } = createProject({
      'a.tmx': createTiledMap('start'),
      'b.tmx': createTiledMap('start', 'gizmo'),
      'foothold.json': formatSettings({ imports: { '.': { roles: { 'object:gizmo': 'coin', 'object:x': 'coin' } } } }),
    })
    expect(runCheck('.').stderr.match(/.*matches nothing/g)).toEqual([expect.stringContaining('"object:x"')])
    expect(runCheck('a.tmx').stderr).not.toContain('matches nothing')
  })

  test('--goal-only cannot enforce a smallest window', () => {
    const { runCheck } = createProject({ 'foothold.json': formatSettings({ smallestWindowTicks: 3 }) })
    expect(runCheck('good.txt', '--goal-only').stderr).toContain('is not enforced')
    expect(runCheck('good.txt', '--goal-only', '--smallest-window', '3')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('cannot be used with'),
    })
  })
})

describe('--image', () => {
  test('replaces its own overlay, and another file only when forced', () => {
    const tileset = encode({ width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 255) })
    const { workspace, runCheck } = createProject({ 'tiles.png': tileset })
    const readWidth = () => decode(readFileSync(workspace.resolvePath('tiles.png'))).width
    expect([runCheck('good.txt', '--image', 'tiles.png').status, readWidth()]).toEqual([2, 1])
    expect([runCheck('good.txt', '--image', 'tiles.png', '--force').status, readWidth()]).toEqual([0, 100])
    workspace.writeFile('good.txt', 'P.G\n###\n')
    expect([runCheck('good.txt', '--image', 'tiles.png').status, readWidth()]).toEqual([0, 60])
  })

  test('draws stripes over a hatched region', () => {
    const unmodelled = [{ x: 5, y: 1, width: 2, height: 2, type: 'door', treatedAs: null }]
    const { workspace, runCheck } = createProject({ 'a.level.json': createLevelFile({ unmodelled }) })
    runCheck('a.level.json', '--image', 'a.png')
    const { data, width } = decode(readFileSync(workspace.resolvePath('a.png')))
    const countColours = (left: number) =>
      new Set(Array.from({ length: 16 }, (_, index) => data[4 * (40 * width + left + index)])).size
    expect([countColours(110), countColours(200)]).toEqual([2, 1])
  })
})
