import { describe, expect, test } from 'vitest'
import { getNoteTexts } from './read-context'
import { formatLevelFile, parseLevelFile } from './foothold/level-file'
import { createLinkedLevel } from './linked-map'
import { fuzzReader } from './testing/mutations'
import { readFiles, formatRows, SAMPLE_MAPS, formatTileLayer, formatTmx } from './testing/sample-maps'

const EXPECTED_ROWS = {
  tmx: ['.....G', '.P..^.', '/###=.'],
  tmj: ['P...', '##.#'],
  ldtk: ['#.P.Ho', '####H.', '#####.'],
  tscn: ['..=.', 'P..G', '##^#'],
  csv: ['....', 'P.#G', '####'],
  legend: ['......', '.P.#..', '######'],
}

describe.each(Object.entries(SAMPLE_MAPS))('%s', (format, files) => {
  const [path] = Object.keys(files)

  test('is read and guessed', async () => {
    const result = await readFiles(files)
    expect(formatRows(result.level)).toEqual(EXPECTED_ROWS[format])
    expect(result.isImported).toBe(true)
    expect(result.files).toEqual(expect.arrayContaining(Object.keys(files)))
    expect(getNoteTexts(result.notes).join('\n')).toMatch(/^Solid: /)
  })

  test('reads the same with CRLF, a byte-order mark, backslashes and an upper-case extension', async () => {
    const variantFiles = Object.entries(files).map(([name, text]) => [
      name === path ? name.replace(/\.\w+$/, (extension) => extension.toUpperCase()) : name,
      `\ufeff${text.replaceAll('\n', '\r\n').replaceAll('../sets/', '..\\sets\\')}`,
    ])
    expect(formatRows((await readFiles(Object.fromEntries(variantFiles))).level)).toEqual(EXPECTED_ROWS[format])
  })

  test('survives 10,000 mutations of its files, and gives only levels that can be saved', async () => {
    const names = Object.keys(files)
    for (const name of names) {
      const readMutated = async (text: string) => {
        const { level } = await readFiles({ ...files, [name]: text })
        expect(() => parseLevelFile(formatLevelFile(level))).not.toThrow()
      }
      const { acceptedCount, rejectedCount } = await fuzzReader(
        [files[name]],
        readMutated,
        Math.ceil(10_000 / names.length),
      )
      expect(Math.min(acceptedCount, rejectedCount)).toBeGreaterThan(0)
    }
  }, 240_000)
})

test.each([
  [{ 'a.txt': 'P.x.\n####\n....' }, /a\.txt, line 1, column 3: "x" is not a cell/],
  [{ 'a.doc': '' }, /a\.doc: Foothold reads levels from/],
  [{ 'a.json': '{"name": "app"}' }, /not a Tiled map/],
  [{ 'a.profile.json': '{}' }, /a profile file, not a level/],
  [{ 'a.csv': 'time,x\n1,2' }, /line 1, column 1: "time" is not a cell/],
  [{ 'a.tscn': '[gd_scene format=2]' }, /Godot 3/],
  [
    { 'a.tscn': '[gd_scene format=3]\n[ext_resource path="a.tscn" id="1"]\n[node name="A" instance=ExtResource("1")]' },
    /nested more than/,
  ],
])('rejects %j', (files, message) => expect(readFiles(files)).rejects.toThrow(message))

test("a directory's character rules do not apply to text in the standard legend", async () => {
  const rules = { roles: { 'char:#': 'solid', 'char:x': 'hazard' } }
  expect((await readFiles({ 'a.txt': 'P.\n##' }, { rules })).isImported).toBe(false)
})

test('a scene without tiles is rejected with the code notALevel and its path', async () => {
  const files = { 'menu.tscn': '[gd_scene format=3]\n[node name="Menu" type="Control"]' }
  await expect(readFiles(files)).rejects.toMatchObject({ code: 'notALevel', location: { file: 'menu.tscn' } })
  await expect(readFiles({ 'a.tscn': '[gd_scene' })).rejects.toMatchObject({ code: 'invalid' })
})

test('a rule for its characters lets any text open', async () => {
  const { level } = await readFiles({ 'a.txt': 'P.x.\n####' }, { rules: { roles: { 'char:x': 'hazard' } } })
  expect(formatRows(level)).toEqual(['P.^.', '####'])
})

test.each([
  ['0;0;1\r\n1;1;1\r\n', ['..#', '###']],
  ['0,0,1,\n1,1,1,\n\n', ['..#', '###']],
  ['-1,-1,0\n0,3,0', ['..#', '###']],
  ['"0"\t 0\t1.0\n1\t1\t1', ['..#', '###']],
  ['0,0,1E+00\n,,\n１,1,1\n,,', ['..#', '...', '###']],
  [',,1\n1,1,1', ['..#', '###']],
])('reads the grid %j', async (text, rows) =>
  expect(formatRows((await readFiles({ 'a.csv': text })).level)).toEqual(rows),
)

describe('a linked level', () => {
  const createMap = (floor: string) => formatTmx(3, 2, formatTileLayer('Ground', ['...', floor]))
  const createLinkedSample = async () =>
    createLinkedLevel((await readFiles({ 'maps/a.tmx': createMap('111') })).level, 'maps/a.tmx', 'a.level.json')

  test('imports the current map, and keeps its own marks and notes', async () => {
    const userFields = {
      marks: [{ x: 0, y: 0, width: 1, height: 1 }],
      entities: [{ kind: 'note' as const, x: 1, y: 0, text: 'Mind' }],
    }
    const { level, isImported } = await readFiles({
      'a.level.json': formatLevelFile({ ...(await createLinkedSample()), ...userFields }),
      'maps/a.tmx': createMap('1.1'),
    })
    expect(formatRows(level)).toEqual(['...', '#.#'])
    expect(level).toMatchObject(userFields)
    expect(isImported).toBe(false)
  })

  test('keeps local edits, and opens without its map', async () => {
    const saved = await createLinkedSample()
    expect((await readFiles({ 'a.level.json': formatLevelFile(saved) })).notes[0].text).toMatch(
      /Not updated from maps\/a\.tmx/,
    )
    saved.cells[0] = 1
    const { level, notes } = await readFiles({ 'a.level.json': formatLevelFile(saved), 'maps/a.tmx': createMap('1.1') })
    expect(formatRows(level)).toEqual(['#..', '###'])
    expect(notes[0]).toEqual({ code: 'staleLink', text: expect.stringMatching(/edited here/) })
  })
})
