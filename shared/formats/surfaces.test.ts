import { expect, test } from 'vitest'
import type { Level } from '../level/level'
import { mergeUserFields } from './linked-map'
import { formatRows, readFiles } from './testing/sample-maps'
import { parseTextLevel } from './text/text-level'
import { writeLevel } from './write'

const ROWS = ['........', 'P......G', '#<<>>__#']
const createSurfaceLevel = (fields: Partial<Level> = {}): Level => ({
  ...parseTextLevel(ROWS.join('\n')),
  settings: { conveyorSpeed: 4.5, iceTraction: 0.3 },
  ...fields,
})

async function exportAndImport(level: Level, name: string, editText = (text: string) => text) {
  const { files, losses } = await writeLevel(level, `/${name}`)
  const { level: imported } = await readFiles({ [name]: editText(files[0].content as string) })
  return { imported, losses }
}

test.each(['a.tmx', 'a.tmj', 'a.tscn'])('%s keeps conveyors, ice and their settings', async (name) => {
  for (const level of [createSurfaceLevel(), createSurfaceLevel({ settings: {}, cellsPerTile: 2 })]) {
    const { imported, losses } = await exportAndImport(level, name)
    expect(imported).toMatchObject({ cells: level.cells, unmodelled: [] })
    expect(imported.settings).toEqual(level.settings)
    expect(losses).toEqual([])
  }
})

test.each(['a.txt', 'a.csv'])('%s keeps the cells, and reports the settings as lost', async (name) => {
  const { imported, losses } = await exportAndImport(createSurfaceLevel(), name)
  expect(formatRows(imported)).toEqual(ROWS)
  expect(losses).toEqual(['the conveyor speed, the traction on ice'])
})

test('a Godot conveyor whose velocity differs from conveyorSpeed is hatched', async () => {
  const { imported } = await exportAndImport(createSurfaceLevel(), 'a.tscn', (text) =>
    text.replace('linear_velocity = Vector2(72, 0)', 'linear_velocity = Vector2(90, 0)'),
  )
  expect(formatRows(imported)[2]).toBe('#<<??__#')
  expect(imported.unmodelled).toMatchObject([{ x: 3, y: 2, width: 2, treatedAs: null }])
})

test('a Tiled conveyor in a map without conveyorSpeed is hatched', async () => {
  const { imported } = await exportAndImport(createSurfaceLevel(), 'a.tmx', (text) =>
    text.replace('conveyorSpeed', 'other'),
  )
  expect(formatRows(imported)[2]).toBe('#????__#')
  expect(imported.unmodelled).toHaveLength(2)
})

test.each([
  ['`_` as empty space', 'a.txt', '______\n_P__G_\n######', ['......', '.P..G.', '######']],
  ['`<` and `>` as a pipe', 'a.txt', '-P--<>\n----[]\nXXXXXX', ['.P..##', '....##', '######']],
  ['such characters in a CSV grid', 'a.csv', 'P,_,<,>\n#,#,#,#', ['P.##', '####']],
  ["Foothold's legend with mostly ice", 'a.txt', '......\nP....G\n__<>__', ['......', 'P....G', '__<>__']],
])('reads %s', async (_, name, text, expectedRows) => {
  expect(formatRows((await readFiles({ [name]: text })).level)).toEqual(expectedRows)
})

test('a linked level keeps its settings, and takes those of a mechanic that its map adds', () => {
  const previousLevel = parseTextLevel('P.\n>>')
  expect(mergeUserFields(createSurfaceLevel(), previousLevel).settings).toEqual({ iceTraction: 0.3 })
})
