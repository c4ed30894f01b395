import { expect, test } from 'vitest'
import { createLevel, type Level } from '../level/level'
import { formatLevelFile } from './foothold/level-file'
import { formatLdtk, createLdtkRoom, readFiles, formatRows, formatTileLayer, formatTmx } from './testing/sample-maps'
import { createLinkedLevel } from './linked-map'

const ROWS = ['......', '..11..', '......', '111111']

const createMap = (rows: string[], ...layers: string[]) =>
  formatTmx(rows[0].length, rows.length, formatTileLayer('Ground', rows), ...layers)

/** Annotates the ledge in `before`, and reads the level file again once its map is `after`. */
async function readAfterMapChange(before: string, after: string, mapPath = 'a.tmx'): Promise<Level> {
  const level = createLinkedLevel((await readFiles({ [mapPath]: before })).level, mapPath, 'a.level.json')
  level.marks = [{ x: 2, y: 0, width: 2, height: 1, note: 'Ledge' }]
  level.entities.push({ kind: 'note', x: 3, y: 0, text: 'Secret' })
  level.runs = [{ name: 'Climb', inputs: '1-', outcome: 'playing', end: { x: 2, y: 0 } }]
  return (await readFiles({ 'a.level.json': formatLevelFile(level), [mapPath]: after })).level
}

test.each([
  ['grows right', ROWS.map((row) => row + row[5].repeat(3)), 0, 0],
  ['grows left', ROWS.map((row) => row[0].repeat(3) + row), 3, 0],
  ['grows up and left', ['........', ...ROWS.map((row) => `..${row}`)], 2, 1],
  ['shrinks on the left', ROWS.map((row) => row.slice(1)), -1, 0],
  ['is edited at the same size', ['......', '...11.', '......', '111111'], 0, 0],
])('annotations stay on their terrain when the map %s', async (_, rows, dx, dy) => {
  const level = await readAfterMapChange(createMap(ROWS), createMap(rows))
  expect(level.marks).toEqual([{ x: 2 + dx, y: dy, width: 2, height: 1, note: 'Ledge' }])
  expect(level.entities).toEqual([{ kind: 'note', x: 3 + dx, y: dy, text: 'Secret' }])
  expect(level.runs[0].end).toEqual({ x: 2 + dx, y: dy })
})

test('annotations that version 0.2.0 saved on a finer grid stay on their terrain', async () => {
  const fineLevel = createLevel(12, 8, { cellsPerTile: 2, marks: [{ x: 4, y: 0, width: 4, height: 2 }] })
  fineLevel.entities.push({ kind: 'note', x: 7, y: 1 })
  const file = formatLevelFile(createLinkedLevel(fineLevel, 'a.tmx', 'a.level.json'))
  const { level } = await readFiles({ 'a.level.json': file, 'a.tmx': createMap(ROWS) })
  expect(level.marks).toMatchObject([{ x: 2, y: 0, width: 2, height: 1 }])
  expect(level.entities).toMatchObject([{ x: 3, y: 0 }])
})

test('annotations are scaled when the map is cut into smaller tiles', async () => {
  const doubled = ROWS.flatMap((row) => Array<string>(2).fill(row.replace(/./g, '$&$&')))
  const level = await readAfterMapChange(createMap(ROWS), createMap(doubled).replaceAll('="32"', '="16"'))
  expect(level.marks).toMatchObject([{ x: 4, y: 0, width: 4, height: 2 }])
})

test('annotations stay in an LDtk room that is moved in its world', async () => {
  const createWorld = (worldX: number) => formatLdtk({ levels: [createLdtkRoom('Hall', worldX, 0, ROWS)] })
  expect((await readAfterMapChange(createWorld(0), createWorld(640), 'a.ldtk')).marks).toMatchObject([{ x: 2, y: 0 }])
})

test('a note outside a map that shrank is kept', async () => {
  const level = await readAfterMapChange(createMap(ROWS), createMap(ROWS.map((row) => row.slice(0, 3))))
  expect(level.entities).toEqual([{ kind: 'note', x: 3, y: 0, text: 'Secret' }])
})

const readWithGoal = (rows: string[], x: number, y: number) =>
  readFiles({ 'a.tmx': createMap(rows) }, { rules: { places: { '': { goal: { x, y } } } } })

test.each([
  ['in the air stays there', 1, 1, ['###', '.G#', '..#', '###', '###']],
  ['on a floor tile stands on it', 1, 3, ['###', '..#', '.G#', '###', '###']],
  ['under the surface stands on it', 1, 4, ['###', '..#', '.G#', '###', '###']],
  ['on a wall is beside it', 2, 2, ['###', '..#', '.G#', '###', '###']],
  ['on a ceiling is under it', 1, 0, ['###', '.G#', '..#', '###', '###']],
])('a goal placed %s', async (_, x, y, expected) => {
  const { level } = await readWithGoal(['111', '..1', '..1', '111', '111'], x, y)
  expect(formatRows(level)).toEqual(expected)
})

test('a goal that lies outside the map is reported', async () => {
  const note = expect.objectContaining({ code: 'goalOutside' })
  expect((await readWithGoal(ROWS, 20, 2)).notes).toContainEqual(note)
  expect((await readWithGoal(ROWS, 5, 2)).notes).not.toContainEqual(note)
})
